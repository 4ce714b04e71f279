"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});const e=require("./chunk-core.js"),t=require("./chunk-head.js"),n=require("./chunk-table.js"),r=(t,n)=>`<${t}>${n.split(`
`).map(e.hr).join(`
`).replaceAll(`&`,`&amp;`).replaceAll(`<`,`&lt;`)}</${t}>`,i=e=>e.map(e=>r(`p`,e)).join(`
`);function a({value:e,interval:t},[n,r]){let i=e=>`${(r>n?100*(e-n)/(r-n):50).toFixed(2)}%`;return`<svg aria-hidden="true">${t?`<line x1="${i(t[0])}" x2="${i(t[1])}" y1="10" y2="10"/>`:``}<circle cx="${i(e)}" cy="10" r="3"/></svg>`}function o({name:t,cells:i},o,s,c){let{figures:l,caveat:u,isBold:d,text:f=`\u2013`}=i[o]??{},p=l?.interval?.map(t=>e.rr(t,c)).join(`, `),m=[r(`th`,t),r(`td`,f+(u?n.t[u]:``)),`<td>${p?r(`small`,`[${p}]`):``}</td>`,`<td>${l?a(l,s):``}</td>`];return f===``?``:`<tr${d?` class="best"`:``}>${m.join(``)}</tr>`}function s({output:t,headings:n,rows:i,summary:a},s){let c=i.flatMap(({cells:e})=>{let t=e[s]?.figures;return t?[t.value,...t.interval??[]]:[]}),l=[Math.min(...c),Math.max(...c)],[u,d]=l.map(n=>e.rr(n,t.places)),f=`<text y="14">${u}</text><text x="100%" y="14" text-anchor="end">${d}</text>`,{utterances:p}=t.testSets.at(s)??{};return`<figure>
<figcaption>${r(`span`,n[s])} ${p?r(`small`,e.Ca(p,`utterance`)):``}</figcaption>
<table><tbody>
${[...i,...a].map(e=>o(e,s,l,t.places)).join(`
`)}
</tbody><tfoot><tr><td colspan="3"></td><td><svg aria-hidden="true">${f}</svg></td></tr></tfoot></table>
</figure>`}exports.renderTablePage=function(a){let o=n.i(a),c=n.r(a),l=e.Ca(a.systems.length,a.reruns?`rerun`:`system`),u=n.s(o),d=a.reruns?`It does not show how runs vary.`:`Two systems may differ although their lines overlap, since the test pairs them on the same speech.`,f=[...n.a(o,`Bold:`),...u?[`A line is a value's 95% interval, ${u}. ${d}`]:[],...a.warnings.map(e=>`Warning: ${e}`),n.n(a)];return`${t.t(l,`
:root { color-scheme: light dark; }
body {
  max-width: 1320px; margin: auto; padding: 16px clamp(10px, 2.5vw, 28px) 48px;
  background: Canvas; color: CanvasText; font: 14px / 1.45 system-ui, sans-serif; overflow-wrap: anywhere;
}
h1 { font-size: 20px; }
h2 { margin: 32px 0 8px; font-size: 17px; }
p { margin: 8px 0; }
pre { overflow-x: auto; }
.columns { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 400px), 1fr)); gap: 12px; }
figure { margin: 0; padding: 10px 14px; border: 1px solid #8885; border-radius: 8px; }
figcaption { margin-bottom: 4px; font-weight: 600; }
small { opacity: 0.7; font-size: 12px; font-weight: 400; }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { width: 34%; font-weight: inherit; text-align: left; }
th, td { padding: 2px 0; }
td { padding-left: 8px; text-align: right; white-space: nowrap; }
td:last-child { width: 34%; padding: 0 6px 0 14px; }
tbody tr { border-top: 1px solid #8883; }
svg { display: block; width: 100%; height: 20px; overflow: visible; fill: #7d8795; stroke: #7d8795; stroke-width: 2; }
text { fill: CanvasText; stroke: none; opacity: 0.7; font-size: 11px; }
.best { font-weight: 700; }
.best svg { fill: #2f78e0; stroke: #2f78e0; }
`)}
<body>
<h1>${l}</h1>
${i(f)}
${c?r(`p`,c.advice)+r(`pre`,c.yaml.join(`
`)):``}
${o.map(e=>((e,t)=>`${r(`h2`,e.title.slice(0,-1))}
<div class="columns">
${e.headings.map((t,n)=>s(e,n)).join(`
`)}
</div>
${i(n.o(e,t))}`)(e,a)).join(`
`)}
</body>
</html>
`};
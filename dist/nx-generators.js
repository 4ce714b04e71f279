"use strict";Object.defineProperty(exports,Symbol.toStringTag,{value:`Module`});const e=require("./chunk-core.js"),t=require("./chunk-nx22-daemon.js");async function n(e,{targetName:n=`measure`,dependsOn:r}){let{readJson:i,writeJson:a}=await t.r(),o=e.exists(`nx.json`)?i(e,`nx.json`):{},s=o.plugins??[];if(s.some(e=>(typeof e==`string`?e:e.plugin)===`speech-measure/plugin`))return;let c={plugin:`speech-measure/plugin`,options:{targetName:n,dependsOn:r}};return a(e,`nx.json`,{...o,plugins:[...s,c]}),()=>t.n(e.root)}require("./chunk-options.js"),exports.config=async function(r,{directory:i,maxWer:a,inferenceDir:o}){let{joinPathFragments:s}=await t.r(),c=t=>s(e.Vo(i),`conf`,t),l=c(`metrics.yaml`);if(r.exists(l))throw Error(`${l} exists already. Add a "gates:" list to it, or remove it first.`);let u=o??(r.exists(c(`inference.yaml`))?void 0:`exp/inference`),d=u?`# A subfolder for each test set, with ref.scp and hyp.scp.
inference_dir: ${JSON.stringify(e.Vo(u))}

`:``;return r.write(l,d+(e=>`# WER and CER are scored by default. To choose the metrics:
# metrics:
#   - metric:
#       _target_: WER
#       clean_types: [whisper_en]
#     inputs: { ref: ref, hyp: hyp }

gates:
  - metric: WER
    max: ${e} # percent, on each test set
`)(a)),n(r,{})},exports.init=n;
export const TABLE_STYLE = `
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
`;

// The library as a training loop would use it: strings in, 16 rows at a time.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { CER, WER } from "../dist/index.js";

const [folder, out] = process.argv.slice(2);
const textsIn = (name) =>
  readFileSync(`${folder}/${name}`, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => line.slice(line.indexOf(" ") + 1));
const [refs, hyps] = [textsIn("ref.scp"), textsIn("hyp.scp")];
const metrics = { WER: new WER(), CER: new CER() };
for (let row = 0; row < refs.length; row += 16) {
  const batch = { ref: refs.slice(row, row + 16), hyp: hyps.slice(row, row + 16) };
  for (const metric of Object.values(metrics)) metric.update(batch);
}
const results = Object.entries(metrics).map(([output, metric]) => ({ output, counts: metric.state() }));
mkdirSync(out, { recursive: true });
writeFileSync(`${out}/report.json`, JSON.stringify({ results }));

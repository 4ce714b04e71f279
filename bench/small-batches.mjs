// The library as a training loop would use it: strings in, 16 rows at a time.
import { createReadStream, mkdirSync, writeFileSync } from "node:fs";
import { CER, WER } from "../dist/index.js";

const [folder, out] = process.argv.slice(2);

/** Streams the file, as the peer does. The function gives the next texts, or none at the end. */
function textsIn(name) {
  const chunks = createReadStream(`${folder}/${name}`, { encoding: "utf8", highWaterMark: 120_000 })[
    Symbol.asyncIterator
  ]();
  let lines = [""];
  return async (count) => {
    while (lines.length <= count) {
      const { value, done } = await chunks.next();
      if (done) break;
      const [first, ...others] = value.split("\n");
      lines = [...lines.slice(0, -1), lines.at(-1) + first, ...others];
    }
    return lines.splice(0, Math.min(count, lines.length - 1)).map((line) => line.slice(line.indexOf(" ") + 1));
  };
}

const [refs, hyps] = [textsIn("ref.scp"), textsIn("hyp.scp")];
const metrics = { WER: new WER(), CER: new CER() };
for (let ref = await refs(16); ref.length > 0; ref = await refs(16)) {
  const batch = { ref, hyp: await hyps(16) };
  for (const metric of Object.values(metrics)) metric.update(batch);
}
const results = Object.entries(metrics).map(([output, metric]) => ({ output, counts: metric.state() }));
mkdirSync(out, { recursive: true });
writeFileSync(`${out}/report.json`, JSON.stringify({ results }));

// Calls wer() a million times on one pair. Usage: one-pair.mjs REF HYP OUT
import { mkdirSync, writeFileSync } from "node:fs";
import { wer } from "../dist/index.js";

const [ref, hyp, out] = process.argv.slice(2);
const CALLS = 1_000_000;
let sum = 0;
for (let call = 0; call < CALLS; call++) sum += wer(ref, hyp);
mkdirSync(out, { recursive: true });
const results = [{ output: "WER", value: Number((sum / CALLS).toFixed(2)) }];
writeFileSync(`${out}/report.json`, JSON.stringify({ results }));

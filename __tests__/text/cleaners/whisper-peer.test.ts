import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { expect, it } from "vitest";
import { loadCleaner } from "../../../src/text/cleaners/index.js";
import { peer } from "../../support/shared.js";
import { phrases } from "./phrases.js";

const python = peer("python");
const script = fileURLToPath(new URL("whisper-original.py", import.meta.url));
const count = Number(process.env.FUZZ_PHRASES ?? 4000);

it.skipIf(!python)("equals Whisper's normalisers on generated phrases", async () => {
  const texts = fc.sample(phrases, { seed: 1, numRuns: count });
  const printed = execFileSync(python as string, [script], { input: JSON.stringify(texts), maxBuffer: 2 ** 30 });
  const originals = JSON.parse(printed.toString());
  for (const name of ["whisper_en", "whisper_basic"] as const) {
    const clean = await loadCleaner([name]);
    const rows = texts.map((text, i) => ({ name, text, ours: clean(text), original: originals[name][i] }));
    expect(rows.filter((row) => row.ours !== row.original).slice(0, 5)).toEqual([]);
  }
});

import { expect, it } from "vitest";
import { CLEANER_NAMES, loadCleaner } from "../../../src/text/cleaners/index.js";
import { hasShared, sharedLines } from "../../support/shared.js";

it.skipIf(!hasShared).each(CLEANER_NAMES.filter((name) => !/^(basic|tags)/.test(name)))(
  "%s gives the recorded output of its original",
  async (name) => {
    const clean = await loadCleaner([name]);
    const lines = sharedLines("cleaners", `${name}.jsonl`);
    expect(lines.length).toBeGreaterThan(40);
    expect(lines.map((line) => ({ in: line.in, out: clean(line.in) }))).toEqual(lines);
  },
);

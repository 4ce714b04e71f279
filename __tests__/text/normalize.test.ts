import fc from "fast-check";
import { expect, it } from "vitest";
import { normalize } from "../../src/text/normalize.js";

it("normalises long runs of marks as String.normalize does", () => {
  // Several classes, two marks of one class, marks of class 0, and marks that decompose.
  const mark = fc.constantFrom(..."\u0301\u0300\u0323\u0334\u0345\u05b0\u3099\u093e\u034f\u0344\u0f73\uff9e\u{1d165}");
  const run = fc.uniqueArray(mark, { minLength: 1 }).chain((marks) => {
    return fc.string({ unit: fc.constantFrom(...marks), minLength: 600, maxLength: 700 });
  });
  const form = fc.constantFrom("NFC", "NFD", "NFKC", "NFKD");
  fc.assert(
    fc.property(run, run, form, (first, second, form) => {
      const text = `ê${first}か${second}`;
      expect(normalize(text, form)).toBe(text.normalize(form));
    }),
    { seed: 1, numRuns: 100 },
  );
});

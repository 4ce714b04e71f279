import fc from "fast-check";
import { expect, it } from "vitest";
import { align, CER, cer, cleaner, InputError, WER, wer } from "../../src/index.js";

it("gives unrounded percentages, pooled over lists", () => {
  expect([wer("a b c", "a x c"), wer(["a b c", "", "d"], ["a b c", "x", "d"]), wer("a", "")]).toEqual([
    100 / 3,
    25,
    100,
  ]);
  expect([cer("ab c", "abc"), cer("ab c", "abc", { spaces: false })]).toEqual([25, 0]);
  expect(wer(Array(2500).fill("a b"), Array(2500).fill("a"))).toBe(50);
  expect(wer("a ".repeat(5000), "a ".repeat(4000))).toBe(20);
});

it("takes a cleaner and other scoring rules", async () => {
  expect(wer("Go, [cough] left", "go left", { clean: await cleaner(["tags", "basic"]) })).toBe(0);
  expect(wer("Go left", "go left", { clean: (text) => text })).toBe(50);
  expect((await cleaner("basic_tr"))("IŞIK")).toBe("ışık");
  expect([wer("{ a / b } C", "b c", { scoring: "sclite" }), wer("", "a b", { scoring: "espnet" })]).toEqual([0, 200]);
});

it("lists the steps of an alignment", () => {
  expect(align("please turn the lights off", "turn the light off now").map(Object.values)).toEqual([
    ["deletion", "please", null],
    ["hit", "turn", "turn"],
    ["hit", "the", "the"],
    ["substitution", "lights", "light"],
    ["hit", "off", "off"],
    ["insertion", null, "now"],
  ]);
  expect([align(" a ", "a"), align("", "")]).toEqual([[{ op: "hit", ref: "a", hyp: "a" }], []]);
});

it("counts what the metrics count", () => {
  const piece = fc.constantFrom(
    "a",
    "b",
    "abcdefghi",
    " ",
    " ",
    "\t",
    "\n",
    "\u00a0",
    "é",
    "e\u0301",
    "中",
    "😀",
    "\ufb2c",
  );
  const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(text, text, (start, hyp) => {
      const ref = `${start}b`;
      for (const [rate, metric] of [
        [wer, new WER()],
        [cer, new CER()],
      ] as const) {
        metric.update({ ref: [ref], hyp: [hyp] });
        const [expected] = Object.values(metric.score(metric.columnTotals()));
        expect([rate(ref, hyp), rate([ref], [hyp])]).toEqual([expected, expected]);
      }
      const steps = align(ref, hyp);
      const errors = steps.filter(({ op }) => op !== "hit").length;
      expect((100 * errors) / steps.filter((step) => step.ref !== null).length).toBe(wer(ref, hyp));
    }),
    { seed: 2, numRuns: 500 },
  );
});

it.each([
  [() => wer("", "a"), "references hold no words"],
  [() => cer("IGNORE_TIME_SEGMENT_IN_SCORING", "a"), "references hold no characters"],
  [() => wer(["a", "b"], "a"), "has 1 for 2"],
  [() => wer(["a", "b"], ["a", null] as any), "hyp[1] is not a string"],
  [() => wer("a", "a", { cleanTypes: ["basic"] } as any), "await cleaner("],
  [() => wer("a", "a", { clean: cleaner("basic") } as any), "clean must be a function"],
  [() => wer("a", "a", { clean: async (text) => text } as any), "must return a string"],
  [() => wer("a", "a", { spaces: false } as any), 'no option "spaces"'],
  [() => align(["a"] as any, "a"), "two strings"],
  [() => wer([...Array(1500).fill("a"), "{ a"], Array(1501).fill("a"), { scoring: "sclite" }), "Row 1501 of ref"],
])("refuses a wrong call (%#)", (call, message) => {
  expect(call).toThrow(InputError);
  expect(call).toThrow(message);
});

it("refuses an unknown cleaner", () => expect(cleaner("basik" as any)).rejects.toThrow('Did you mean "basic"?'));

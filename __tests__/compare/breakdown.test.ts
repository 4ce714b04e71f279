import { expect, it } from "vitest";
import { breakdownOf } from "../../src/compare/explain/breakdown.js";
import { breakdownLines } from "../../src/report/breakdown-lines.js";
import { resultOf } from "../../src/report/build.js";
import { unpainted } from "../../src/report/text-layout.js";
import { pair } from "../gate/runs.js";
import { alone, rowMetric } from "./runs.js";

const set = (...texts: [string, string][]) => texts.map(([ref, hyp], at) => ({ id: `u${at}`, speaker: "s", ref, hyp }));
const ROWS = set(["go on", "go on"], ["a cat ran", "a hat ran"], ["the cat sat", "the hat sat down"]);

function linesOf(comparison, showsText = true) {
  const breakdown: any = breakdownOf(comparison.score, showsText);
  return breakdownLines(
    resultOf(comparison),
    breakdown,
    { utterances: 2, listLines: 1, showsText },
    { columns: 80, paint: unpainted },
  );
}

it("shows one system's confusions and worst utterances", async () => {
  expect(linesOf((await alone(pair([], ROWS)))[0])).toEqual([
    "WER on test: errors in 2 of 3 utterances",
    "  Confusions  cat → hat (2), down inserted (1)",
    "  u2  2 errors in 3 tokens",
    "    ref  the cat sat ****",
    "    hyp  the hat sat down",
    "             S       I",
    "  u1  1 error in 3 tokens",
    "    ref  a cat ran",
    "    hyp  a hat ran",
    "           S",
  ]);
});

it("holds no text where transcripts are hidden", async () => {
  const [{ score }] = await alone(pair([], ROWS));
  expect(breakdownOf(score, false)).toEqual({
    unit: "word",
    faulty: 2,
    worst: [
      { id: "u2", tokens: 3, errors: 2 },
      { id: "u1", tokens: 3, errors: 1 },
    ],
    confusions: [],
  });
});

it("cuts a whole call to its worst stretch", async () => {
  const words = Array.from({ length: 1000 }, (_, at) => `w${at}`);
  const [comparison] = await alone(
    pair([], set([words.join(" "), words.with(10, "X").toSpliced(700, 3, "X", "Y", "Z").join(" ")])),
  );
  expect(linesOf(comparison)[4]).toMatch(/^ {4}hyp {2}… .*w699 X +Y +Z +w703.* …$/);
});

it("gives the texts of a metric that does not align, only where they may be shown", async () => {
  const [comparison] = await alone(pair([], ROWS, rowMetric("same / said")));
  expect(linesOf(comparison).slice(0, 4)).toEqual([
    "v on test: 2 of 3 utterances worse than the whole",
    "  u1  0",
    "    ref  a cat ran",
    "    hyp  a hat ran",
  ]);
  expect(JSON.stringify(breakdownOf(comparison.score, false))).not.toContain("cat");
});

it("says nothing of a system with no errors", async () => {
  expect(linesOf((await alone(pair([], ROWS.slice(0, 1))))[0])).toEqual([]);
});

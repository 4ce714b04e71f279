import { expect, it } from "vitest";
import { rateFormula } from "../../src/compare/formula.js";
import { sizesOf } from "../../src/compare/sample.js";
import { significantByHolm } from "../../src/compare/statistics/holm.js";
import { Random } from "../../src/compare/statistics/random.js";
import { pairedTest, spreadOf } from "../../src/compare/statistics/spread.js";
import { twoSidedTail } from "../../src/compare/statistics/student.js";
import { falseAlarmRate, variationOf } from "../../src/compare/systems/reruns.js";
import { standingsOf } from "../../src/compare/systems/ties.js";
import { countsTable, editRate } from "../../src/metrics/rate.js";
import { totalOf } from "../../src/metrics/table.js";
import { base } from "./tables.js";

/** A system's error rate, from each unit's errors and words. */
function estimate(units: number[][]): any {
  const rate = editRate();
  const table = countsTable(rate, Uint32Array.from(units.flatMap(([errors, words]) => [words - errors, errors, 0, 0])));
  const sample = { table, totals: totalOf(table), formula: rateFormula(rate), rate };
  const groups = { by: "speaker", count: units.length, ofRow: undefined, nameAt: String };
  return { exact: sample.formula.of(sample.totals), spread: spreadOf(sample, { ...groups, sizes: sizesOf(sample) }) };
}

it.each([
  [1, 1, 0.5],
  [2.12, 2, 0.168109156818514],
  [-2.5, 3, 0.0877066470080656],
  [3.3, 19, 0.00376535087651225],
  [4.5, 32, 8.44259322409369e-5],
  [1.96, 1000, 0.0502731849557487],
  [Number.POSITIVE_INFINITY, 25, 0],
])("gives SciPy's tail beyond %d with %d degrees of freedom", (t, freedom, tail) => {
  expect(twoSidedTail(t, freedom)).toBeCloseTo(tail, 12);
});

it("gives the p-value of SciPy's ttest_rel where utterances are equally long", () => {
  const shift = (row) => (row % 6 === 0 ? 1 : row % 15 === 1 ? -1 : 0);
  const [one, other] = [0, 1].map((times) =>
    estimate(Array.from({ length: 60 }, (_, row) => [base(row) + times * shift(row), 10])),
  );
  expect(pairedTest(one.exact - other.exact, one.spread, other.spread)).toBeCloseTo(0.109416635955896, 10);
});

it("steps down as Holm does, and stops at the first test that fails", () => {
  expect(significantByHolm([0.04, 0.012, 0.016, 0.024], 0.05)).toEqual([true, true, true, true]);
  expect(significantByHolm([0.04, 0.01, 0.03, 0.005], 0.05)).toEqual([false, true, false, true]);
});

it.each([
  [2, 40],
  [6, 40],
  [20, 20],
])("rarely leaves any of %d equally good systems out of the bold, with %d speakers", (systems, speakers) => {
  const random = new Random(systems);
  const TRIALS = 1000;
  let alarms = 0;
  for (let trial = 0; trial < TRIALS; trial++) {
    const people = Array.from({ length: speakers }, () => [
      0.05 * Math.exp(0.5 * random.normal()),
      500 + Math.floor(1500 * random.uniform()),
    ]);
    const errorsOf = ([rate, words]) => [Math.round(words * rate * Math.exp(0.15 * random.normal())), words];
    const estimates = Array.from({ length: systems }, () => estimate(people.map(errorsOf as any)));
    if (standingsOf(estimates, false).some((standing) => !standing?.isTiedWithBest)) alarms++;
  }
  console.info(`${systems} systems, ${speakers} speakers: ${(100 * alarms) / TRIALS}%`);
  expect(alarms / TRIALS).toBeGreaterThan(0);
  expect(alarms / TRIALS).toBeLessThan(0.065);
});

it("states how often a tolerance from five reruns fails an unchanged model", () => {
  const random = new Random(5);
  const score = () => 10 + 0.1 * random.normal();
  const failed = Array.from({ length: 20_000 }).filter(
    () => score() - score() > variationOf(Array.from({ length: 5 }, score)).tolerance,
  );
  expect(failed.length / 20_000).toBeCloseTo(falseAlarmRate(5), 2);
});

import { sumOf } from "../../support/arrays.js";
import { Comparison } from "../comparison.js";
import { sampleOf } from "../sample.js";
import type { Score } from "../score.js";
import type { Interval } from "../statistics/interval.js";
import { intervalOf, studentT } from "../statistics/interval.js";
import type { Spread } from "../statistics/spread.js";
import { meanSpreads, spreadOf, standardError } from "../statistics/spread.js";
import type { Units } from "../statistics/units.js";
import { independentUnits } from "../statistics/units.js";
import { anchorOf } from "./lineup.js";

/** One system's value on a test set, or its mean over several. */
export interface Estimate {
  /** Unrounded, where that is known. */
  exact: number;
  /** At 95%. */
  interval: Interval | undefined;
  /** Undefined without numbers for enough utterances. */
  spread: Spread | undefined;
  /** Whether it looks too good for a known reason. */
  isTooGood: boolean;
  /** Whether its settings and references are known, and so have been checked against the others'. */
  isChecked: boolean;
}

/** Every system on one test set. */
export interface TestSetEstimates {
  estimates: (Estimate | undefined)[];
  units: Units | undefined;
  /** Whether the spreads are draws of a bootstrap. */
  areDrawn: boolean;
}

/** The scores must be on one yardstick. All are resampled by the same units. */
export function estimatesOf(scores: readonly (Score | undefined)[]): TestSetEstimates {
  const anchor = anchorOf(scores);
  const [anchored, utterances] = [sampleOf(anchor), anchor.measurement.rows?.utterances];
  const units = anchored && utterances && independentUnits(anchored, utterances);
  const estimateOf = (score: Score): Estimate => {
    const sample = units && new Comparison(anchor, score).paired?.before;
    return {
      exact: score.exact ?? score.value,
      interval: sample && intervalOf(sample, units),
      spread: sample && spreadOf(sample, units),
      isTooGood: score.measurement.doubts.some(({ tooGood }) => tooGood),
      isChecked: score.metric.settings !== undefined,
    };
  };
  return {
    estimates: scores.map((score) => score && estimateOf(score)),
    units,
    areDrawn: anchored !== undefined && !("of" in anchored.formula),
  };
}

export const meanOf = (values: readonly number[]): number => sumOf(values) / values.length;

const areAllKnown = <T>(items: (T | undefined)[]): items is T[] => !items.includes(undefined);

/** It is never wider than the mean of the test sets' intervals, which keeps it within the range of the score. */
function meanInterval(parts: readonly Estimate[], mean: number, spread: Spread): Interval | undefined {
  const intervals = parts.map(({ interval }) => interval);
  if (!areAllKnown(intervals)) return undefined;
  const [low, high] = [0, 1].map((end) => meanOf(intervals.map((interval) => interval[end])));
  const margin = studentT(spread.freedom) * standardError(spread);
  // With no errors there is no variance, and only the test sets' own bounds say anything.
  return margin === 0 ? [low, high] : [Math.max(low, mean - margin), Math.min(high, mean + margin)];
}

/** Each system's plain mean over test sets: a small one counts as much as a large one. */
export function meansOver(testSets: readonly TestSetEstimates[]): (Estimate | undefined)[] {
  const units = testSets.map((testSet) => testSet.units);
  const spreadOfMean = areAllKnown(units) ? meanSpreads(units, testSets[0].areDrawn) : undefined;
  return testSets[0].estimates.map((_, system) => {
    const parts = testSets.map(({ estimates }) => estimates[system]);
    if (!areAllKnown(parts)) return undefined;
    const exact = meanOf(parts.map((part) => part.exact));
    const spreads = parts.map((part) => part.spread);
    const spread = areAllKnown(spreads) ? spreadOfMean?.(spreads) : undefined;
    return {
      exact,
      interval: spread && meanInterval(parts, exact, spread),
      spread,
      isTooGood: parts.some(({ isTooGood }) => isTooGood),
      isChecked: parts.every(({ isChecked }) => isChecked),
    };
  });
}

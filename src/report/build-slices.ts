import type { Comparison } from "../compare/comparison.js";
import type { Score } from "../compare/score.js";
import type { SliceComparison } from "../compare/slices.js";
import { compareSlices } from "../compare/slices.js";
import type { Interval } from "../compare/statistics/interval.js";
import type { Detail, SliceResult } from "../run/stored/detail.js";
import { roundHalfEven, tidied } from "../support/numbers.js";

/** Each listed slice costs a bootstrap. A gate judges them all. */
const MOST_SLICES = 200;

/** Rounds changes and bounds as the whole result's are. */
type Rounder = (figure: number) => number;

/** Those that got worse by most come first, and among equals the worst. */
function worstFirst(slices: readonly SliceComparison[], { higherIsBetter }: Comparison): SliceComparison[] {
  const sign = higherIsBetter ? -1 : 1;
  const ranked = slices.map((slice) => ({
    slice,
    rise: slice.hasLostValue ? Number.POSITIVE_INFINITY : sign * (slice.change?.delta ?? 0),
    badness: Number.isNaN(slice.now.value) ? Number.NEGATIVE_INFINITY : sign * slice.now.value,
  }));
  return ranked
    .sort((a, b) => b.rise - a.rise || b.badness - a.badness || (a.slice.name < b.slice.name ? -1 : 1))
    .map(({ slice }) => slice);
}

function sliceResult(slice: SliceComparison, score: Score, round: Rounder): SliceResult {
  const { name, utterances, now, paired, change } = slice;
  const places = score.output.places ?? (score.rate && 2);
  const reported = (value: number): number => (places === undefined ? tidied(value) : roundHalfEven(value, places));
  const rounded = (bounds: Interval | undefined): Interval | undefined =>
    bounds && [round(bounds[0]), round(bounds[1])];
  const { by, interval } = slice.valueInterval() ?? {};
  return {
    name,
    value: Number.isFinite(now.value) ? reported(now.value) : undefined,
    utterances,
    ...(now.errors !== undefined && { tokens: tidied(now.size), errors: tidied(now.errors) }),
    interval: rounded(interval),
    intervalBy: by,
    baseline:
      change && Number.isFinite(paired?.before.value)
        ? {
            value: reported(change.before),
            delta: round(change.delta),
            interval: rounded(change.noise?.interval(0.95)),
            by: change.noise?.by,
          }
        : undefined,
  };
}

/** A result's slices by each of these attributes that its test set has. */
export function slicesOf(
  comparison: Comparison,
  attributes: readonly string[],
  round: Rounder,
): Pick<Detail, "slices" | "slicesLeftOut"> {
  const found = [...new Set(attributes)].flatMap((by) => {
    const { slices, areRanges } = compareSlices(comparison, by) ?? {};
    return slices ? { by, all: areRanges ? slices : worstFirst(slices, comparison) } : [];
  });
  const listed = found.map(({ by, all }) => [
    by,
    all.slice(0, MOST_SLICES).map((it) => sliceResult(it, comparison.score, round)),
  ]);
  const leftOut = found.flatMap(({ by, all }) => (all.length > MOST_SLICES ? [[by, all.length - MOST_SLICES]] : []));
  return {
    ...(listed.length > 0 && { slices: Object.fromEntries(listed) }),
    ...(leftOut.length > 0 && { slicesLeftOut: Object.fromEntries(leftOut) }),
  };
}

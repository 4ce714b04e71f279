import { weightsOf } from "../metrics/rate.js";
import { project } from "../metrics/table.js";
import { formatCount } from "../support/numbers.js";
import { oncePer } from "../support/once.js";
import type { Comparison } from "./comparison.js";
import type { Groups } from "./sample.js";
import type { Score } from "./score.js";

const LENGTH_RANGES = 10;

/** 1 to 20 stay as they are; then come multiples of 5, of 10 from 100, of 500 from 1,000, and so on. */
function rounded(length: number): number {
  const step = length <= 20 ? 1 : length < 100 ? 5 : length < 1000 ? 10 : 5 * 10 ** Math.floor(Math.log10(length) - 1);
  return step * Math.round(length / step);
}

/** Each row's whole reference, also where each of a metric's outputs counts only some of it. Undefined for no error rate. */
export const referenceLengths = oncePer(({ rate, measurement: { rates, rows } }: Score): Float64Array | undefined => {
  const weights = Object.assign({}, ...Object.values(rates).map((each) => weightsOf(each, "size")));
  const lengths = rate && rows?.table && project(rows.table, weights);
  for (let row = 0; lengths && row < lengths.length; row++) lengths[row] = Math.ceil(lengths[row]);
  return lengths;
});

/** Ranges of reference length with about as many utterances in each, for a comparison's `slices`. */
export function lengthGroups({ score, samples }: Comparison): Groups | undefined {
  const all = referenceLengths(score);
  if (!all?.length || !samples) return undefined;
  const sorted = new Uint32Array(all).sort();
  const [shortest, longest] = [sorted[0], sorted[all.length - 1]];
  const ranges = Math.min(LENGTH_RANGES, Math.ceil(all.length / 6));
  const cuts = Array.from({ length: ranges - 1 }, (_, index) =>
    rounded(sorted[Math.floor(((index + 1) * all.length) / ranges)]),
  );
  // Empty references have no rate of their own, so they never make up a range.
  const ends = [...new Set(cuts.filter((cut) => cut >= Math.max(1, shortest) && cut < longest)), longest];
  const nameAt = (index: number): string => {
    const [start, end] = [index === 0 ? shortest : ends[index - 1] + 1, ends[index]];
    return start === end ? formatCount(end) : `${formatCount(start)}–${formatCount(end)}`;
  };
  const { rows } = samples;
  const ofRow = new Uint32Array(rows?.length ?? all.length);
  for (let at = 0; at < ofRow.length; at++) while (all[rows ? rows[at] : at] > ends[ofRow[at]]) ofRow[at]++;
  return { by: "length", count: ends.length, ofRow, nameAt };
}

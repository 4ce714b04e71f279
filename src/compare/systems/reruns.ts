import { sumOf } from "../../support/arrays.js";
import { tidied } from "../../support/numbers.js";
import { twoSidedTail } from "../statistics/student.js";
import { meanOf } from "./estimates.js";

/** The tolerance, in standard deviations of one run. */
export const DEVIATIONS = 3;

/** How the runs of one model vary on one test set. */
export interface Variation {
  mean: number;
  /** The sample standard deviation. */
  deviation: number;
  /** A `max_regression` that such runs rarely break, rounded up to two digits. */
  tolerance: number;
}

/** It takes two values or more. */
export function variationOf(values: readonly number[]): Variation {
  // Measured from the first, so that equal values give exactly 0.
  const offsets = values.map((value) => value - values[0]);
  const shift = meanOf(offsets);
  const deviation = Math.sqrt(sumOf(offsets.map((offset) => (offset - shift) ** 2)) / (values.length - 1));
  const step = deviation > 0 ? 10 ** (Math.floor(Math.log10(DEVIATIONS * deviation)) - 1) : 1;
  const tolerance = tidied(step * Math.ceil(tidied((DEVIATIONS * deviation) / step)));
  return { mean: values[0] + shift, deviation, tolerance };
}

/** How often one new run is worse than another by more than the tolerance, if scores vary normally and it came from so many runs. */
export const falseAlarmRate = (runs: number): number => twoSidedTail(DEVIATIONS / Math.SQRT2, runs - 1) / 2;

import type { Units } from "./units.js";

export type Interval = [low: number, high: number];

const Z = 1.959964;

/** Student's t at 97.5%, by Fisher's expansion: within 0.001 from 19 degrees of freedom. */
const studentT = (freedom: number): number =>
  Z + (Z ** 3 + Z) / (4 * freedom) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * freedom ** 2);

/**
 * The 95% interval of a pooled rate, from the variance of a ratio over clusters (Cochran, Sampling Techniques).
 * All the sums are of integers, so the order of the rows cannot change it.
 */
export function rateInterval({ errors, tokens }: Units): Interval {
  let count = 0;
  let errorSum = 0;
  let tokenSum = 0;
  let errorSquares = 0;
  let tokenSquares = 0;
  let products = 0;
  for (let unit = 0; unit < errors.length; unit++) {
    const wrong = errors[unit];
    const length = tokens[unit];
    if (wrong + length > 0) count++;
    errorSum += wrong;
    tokenSum += length;
    errorSquares += wrong * wrong;
    tokenSquares += length * length;
    products += wrong * length;
  }
  // No errors show no variance. Poisson's bound for a count of zero stands in.
  if (errorSum === 0) return [0, (100 * -Math.log(0.025)) / tokenSum];
  const rate = errorSum / tokenSum;
  const residuals = Math.max(0, errorSquares - 2 * rate * products + rate * rate * tokenSquares);
  const margin = (studentT(count - 1) * Math.sqrt((residuals * count) / (count - 1))) / tokenSum;
  return [100 * Math.max(0, rate - margin), 100 * (rate + margin)];
}

import { rateFrom } from "../../metrics/rate.js";
import { type RowTable, totalOf } from "../../metrics/table.js";
import { sumOf } from "../../support/arrays.js";
import type { SumFormula } from "../formula.js";
import type { Sample } from "../sample.js";
import { percentiles } from "./draws.js";
import { reweigh } from "./reweigh.js";
import type { Linearised, Units } from "./units.js";
import { linearise } from "./units.js";

export type Interval = [low: number, high: number];

const Z = 1.959964;

/** Student's t at 97.5%, by Fisher's expansion: within 0.001 from 19 degrees of freedom. */
export const studentT = (freedom: number): number =>
  Z + (Z ** 3 + Z) / (4 * freedom) + (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / (96 * freedom ** 2);

function countUnits(influences: Float64Array, sizes: Float64Array): number {
  let count = 0;
  for (let unit = 0; unit < sizes.length; unit++) if (sizes[unit] > 0 || influences[unit] !== 0) count++;
  return count;
}

function sumOfSquares(values: Float64Array): number {
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += values[at] * values[at];
  return squares;
}

function marginOf(influences: Float64Array, sizes: Float64Array): number {
  const count = countUnits(influences, sizes);
  return studentT(count - 1) * Math.sqrt((sumOfSquares(influences) * count) / (count - 1));
}

/** No resample scores beyond its best unit or its worst. This keeps an accuracy's interval within 100. */
function reachOf({ value, influences }: Linearised, sizes: Float64Array): Interval {
  const total = sumOf(sizes);
  let [low, high] = [value, value];
  for (let unit = 0; unit < sizes.length; unit++) {
    const alone = sizes[unit] > 0 ? value + (influences[unit] * total) / sizes[unit] : value;
    [low, high] = [Math.min(low, alone), Math.max(high, alone)];
  }
  return [low, high];
}

/**
 * Where a score levels off on one side, as a penalty does at 1, which no straight line shows. The sign of it is that all
 * the units that pull that way score together exactly what the strongest of them does alone.
 */
function plateauOf(
  table: RowTable,
  formula: SumFormula,
  { value, influences }: Linearised,
  { ofRow }: Units,
  side: 1 | -1,
): number {
  const unitOf = (row: number): number => (ofRow ? ofRow[row] : row);
  const strongest = influences.reduce((best, pull, unit) => (side * pull > side * influences[best] ? unit : best), 0);
  const pulling = new Int32Array(table.size).map((_, row) => row).filter((row) => side * influences[unitOf(row)] > 0);
  const alone = pulling.filter((row) => unitOf(row) === strongest);
  const level = alone.length < pulling.length ? formula.of(totalOf(table, alone)) : Number.NaN;
  return side * level >= side * value && level === formula.of(totalOf(table, pulling)) ? level : side * Infinity;
}

/** The 95% interval of a score, from its variance over units (the delta method; Cochran, Sampling Techniques). */
export function intervalOf(sample: Sample, units: Units): Interval | undefined {
  const { table, totals, formula, rate } = sample;
  if (!("of" in formula)) return percentiles(reweigh(formula.weigh(table), table, units), 0.95);
  const linear = linearise(sample, formula, units);
  if (!linear) return undefined;
  const { value, influences } = linear;
  const isErrorRate = rate !== undefined && rateFrom(rate, totals) === value;
  // No errors show no variance. Poisson's bound for a count of zero stands in.
  if (isErrorRate && value === 0) return [0, (100 * -Math.log(0.025)) / sumOf(units.sizes)];
  const margin = marginOf(influences, units.sizes);
  if (isErrorRate) return [Math.max(0, value - margin), value + margin];
  // Rows that are all alike say nothing of how others would differ.
  if (margin <= 1e-7 * Math.abs(value)) return undefined;
  const [least, most] = reachOf(linear, units.sizes);
  const [floor, ceiling] = ([-1, 1] as const).map((side) => plateauOf(table, formula, linear, units, side));
  return [Math.max(least, floor, value - margin), Math.min(most, ceiling, value + margin)];
}

import type { Scoring } from "../metrics/metric.js";
import type { Rate } from "../metrics/rate.js";
import { amountOf, rateFrom, weightsOf } from "../metrics/rate.js";
import type { RowList, RowTable, Totals } from "../metrics/table.js";
import { addTotals, numberIn, totalOf } from "../metrics/table.js";
import { pickRows } from "../metrics/table-parts.js";
import type { Measurement, OutputInfo } from "../run/run.js";
import { sumOf } from "../support/arrays.js";
import { oncePer } from "../support/once.js";
import { mapValues, own } from "../support/records.js";

/** An output that is a function of the sums of the columns. */
export interface SumFormula {
  of(totals: Totals): number;
  /** How fast it changes with each column, at these sums. */
  slopes(totals: Totals): Totals;
}

/** An output that is no function of sums, so that it has to see the rows. */
export interface WeightedFormula {
  weigh(table: RowTable): (weights: Float64Array) => number;
}

/** How one output follows from any set of rows. It gives NaN where they give it no value. */
export type Formula = SumFormula | WeightedFormula;

/** The share of a sum by which it is moved to find its slope. */
const STEP = 1e-5;

/** A metric may throw on rows that give it no value, as when a slice has only one class. */
function orNaN(compute: () => number | undefined): number {
  try {
    return compute() ?? Number.NaN;
  } catch {
    return Number.NaN;
  }
}

/** Central differences. Every row has 0 in a column of counts that sums to 0, so its slope does not matter. */
function numericSlopes(of: SumFormula["of"], totals: Totals): Totals {
  const moved = structuredClone(totals);
  const slopeAlong = (within: Record<string, unknown>, key: string, sum: number): number => {
    const step = STEP * Math.abs(sum);
    const [above, below] = [step, -step].map((shift) => {
      within[key] = sum + shift;
      return of(moved);
    });
    within[key] = sum;
    return step === 0 ? 0 : (above - below) / (2 * step);
  };
  return mapValues(moved, (value, name) =>
    typeof value === "number"
      ? slopeAlong(moved, name, value)
      : mapValues(value, (sum, key) => slopeAlong(value, key, sum)),
  );
}

/** With fewer keys than this, moving each sum within all the others is quick enough. */
const MANY_KEYS = 100;

/**
 * The slopes of a mean over keys, such as a mean recall over classes, from each key's sums by themselves.
 * That takes time with the number of keys and not its square. Undefined for a score that is no such mean.
 */
function slopesByKey(of: SumFormula["of"], totals: Totals): Totals | undefined {
  const keys = new Set(Object.values(totals).flatMap((value) => Object.keys(value)));
  if (keys.size < MANY_KEYS) return undefined;
  const alone = (key: string): Totals =>
    mapValues(totals, (sums) =>
      typeof sums === "number" ? sums : Object.hasOwn(sums, key) ? { [key]: sums[key] } : {},
    );
  const parts = [...keys].map(alone).filter((part) => Number.isFinite(of(part)));
  const mean = sumOf(parts.map(of)) / parts.length;
  if (!(Math.abs(mean - of(totals)) <= 1e-12 * Math.abs(mean))) return undefined;
  const slopes = addTotals(parts.map((part) => numericSlopes(of, part)));
  const shared = (slope: number): number => slope / parts.length;
  return mapValues(slopes, (value) => (typeof value === "number" ? shared(value) : mapValues(value, shared)));
}

export function rateFormula(rate: Rate): SumFormula {
  return {
    of: (totals) => rateFrom(rate, totals),
    slopes(totals: Totals): Totals {
      const size = amountOf(rate, "size", totals);
      const [errors, sizes] = [weightsOf(rate, "errors"), weightsOf(rate, "size")];
      const slope = (name: string): number =>
        (100 * numberIn(errors, name) - rateFrom(rate, totals) * numberIn(sizes, name)) / size;
      return mapValues({ ...errors, ...sizes }, (_, name) => slope(name));
    },
  };
}

function sumFormula(of: SumFormula["of"]): SumFormula {
  return { of, slopes: (totals) => slopesByKey(of, totals) ?? numericSlopes(of, totals) };
}

function ownFormula(scoring: Scoring, output: string): Formula {
  if ("score" in scoring) return sumFormula((totals) => orNaN(() => scoring.score(totals)[output]));
  const prepared = oncePer((table: RowTable) => scoring.weigh(table));
  return { weigh: (table) => (weights) => orNaN(() => prepared(table)(weights)[output]) };
}

/** Counts of errors describe an error rate or, where higher is better, the accuracy that is 100 minus it. */
function readingsOf(rate: Rate, { higherIsBetter }: OutputInfo): Formula[] {
  const [errorRate, accuracy] = [rateFormula(rate), sumFormula((totals) => 100 - rateFrom(rate, totals))];
  return higherIsBetter === undefined ? [errorRate, accuracy] : [higherIsBetter ? accuracy : errorRate];
}

/** The value of a table's rows, or of some of them. */
export function valueOver(formula: Formula, table: RowTable, rows?: RowList): number {
  if ("of" in formula) return formula.of(totalOf(table, rows));
  const picked = rows ? pickRows(table, rows) : table;
  return formula.weigh(picked)(new Float64Array(picked.size).fill(1));
}

/** An output's formula and its unrounded value. A subclass may compute something else, so a formula must give what was reported. */
export function formulaOf(
  output: OutputInfo,
  { scores, rates, totals, rows }: Measurement,
  scoring: Scoring | undefined,
): { formula: Formula; exact: number } | undefined {
  const rounding = 0.5 * 10 ** -(output.places ?? 2) + 1e-9;
  const fitting = (formulas: Formula[]) =>
    formulas.flatMap((formula) => {
      const exact = "of" in formula ? totals && formula.of(totals) : rows?.table && valueOver(formula, rows.table);
      return exact !== undefined && Math.abs(exact - scores[output.name]) <= rounding ? { formula, exact } : [];
    });
  const rate = own(rates, output.name);
  const readings = rate ? fitting(readingsOf(rate, output)) : [];
  if (readings.length === 1) return readings[0];
  return scoring && fitting([ownFormula(scoring, output.name)])[0];
}

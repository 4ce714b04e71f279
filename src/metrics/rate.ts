import { oncePer } from "../support/once.js";
import { mapValues } from "../support/records.js";
import type { KeyedColumns, RowTable, Totals } from "./table.js";
import { numberIn, project } from "./table.js";
import { joinColumns } from "./table-parts.js";

/** An output that is 100 times the sum of some columns over the sum of others. */
export interface Rate {
  /** The columns that are errors. A gate's `of:` names one of them. */
  errors: readonly string[];
  /** The columns that add up to the size of the reference. */
  size: readonly string[];
  /** What stands before those names in the table, where several outputs have the same. */
  prefix?: string;
  /** What the size counts, in the singular. The default is `token`. */
  unit?: string;
}

/** An error rate's counts, as reports and `countsOf` give them. */
export interface Counts {
  hits: number;
  substitutions: number;
  deletions: number;
  insertions: number;
}

/** The order of a row's four counts. */
export const COUNT_NAMES = ["hits", "substitutions", "deletions", "insertions"] as const;

/** The rate of edits. With `output`, its columns are named apart from those of the metric's other outputs. */
export const editRate = (output?: string): Rate => ({
  errors: ["substitutions", "deletions", "insertions"],
  size: ["hits", "substitutions", "deletions"],
  ...(output !== undefined && { prefix: `${output}_` }),
});

/** Four counts a row, as the columns of an `editRate`. */
export const countsTable = ({ prefix = "" }: Rate, values: Uint32Array, keyed?: KeyedColumns): RowTable => ({
  size: values.length / 4,
  names: COUNT_NAMES.map((name) => prefix + name),
  values,
  keyed,
});

/** One table from each output's four counts a row, beside the metric's own columns if it has any. */
export function tableOfCounts(
  counts: Readonly<Record<string, Uint32Array>>,
  beside?: RowTable,
): { table: RowTable | undefined; rates: Record<string, Rate> } {
  const isAlone = !beside && Object.keys(counts).length === 1;
  const rates = mapValues(counts, (_, output) => editRate(isAlone ? undefined : output));
  const parts = Object.entries(counts).map(([output, values]) => countsTable(rates[output], values));
  const all = beside ? [beside, ...parts] : parts;
  return { table: all.length > 0 ? joinColumns(all) : undefined, rates };
}

/** The weights that sum a rate's errors, or its size. */
export const weightsOf = (rate: Rate, part: "errors" | "size"): Totals =>
  Object.fromEntries(rate[part].map((name) => [(rate.prefix ?? "") + name, 1]));

/** Causes, worst rows and confusions all start from the same sums. */
const knownErrors = oncePer((_table: RowTable) => new Map<string, Float64Array>());

/** Each row's errors under these rates together. The array is shared, and must not be changed. */
export function errorsByRow(table: RowTable, ...rates: Rate[]): Float64Array {
  const weights = Object.assign({}, ...rates.map((rate) => weightsOf(rate, "errors")));
  const key = JSON.stringify(weights);
  const known = knownErrors(table);
  const errors = known.get(key) ?? project(table, weights);
  known.set(key, errors);
  return errors;
}

export function amountOf(rate: Rate, part: "errors" | "size", totals: Totals): number {
  let sum = 0;
  for (const name of rate[part]) sum += numberIn(totals, rate.prefix ? rate.prefix + name : name);
  return sum;
}

/** Unrounded. Multiplying first is what ESPnet3 does, and decides ties such as 23/160. */
export const rateFrom = (rate: Rate, totals: Totals): number =>
  (100 * amountOf(rate, "errors", totals)) / amountOf(rate, "size", totals);

/** The sums of a rate's columns, under their plain names. */
export const countsFrom = (rate: Rate, totals: Totals): Record<string, number> =>
  Object.fromEntries(
    [...new Set([...rate.size, ...rate.errors])].map((name) => [name, numberIn(totals, (rate.prefix ?? "") + name)]),
  );

import type { Attribute, Utterances } from "../inputs/utterances.js";
import type { Rate } from "../metrics/rate.js";
import { amountOf, weightsOf } from "../metrics/rate.js";
import type { RowGroups, RowList, RowTable, Totals } from "../metrics/table.js";
import { project, totalOf } from "../metrics/table.js";
import { pickRows } from "../metrics/table-parts.js";
import { UTTERANCE } from "../plan/attributes.js";
import type { Formula } from "./formula.js";
import { valueOver } from "./formula.js";
import { inRanges, type SlicedAttribute } from "./ranges.js";
import type { Score } from "./score.js";

/** Some rows of one output, with the formula that scores them. */
export interface Sample {
  table: RowTable;
  totals: Totals;
  formula: Formula;
  rate: Rate | undefined;
}

/** The rows of a sample, divided among speakers or the like. */
export interface Groups extends RowGroups {
  by: string;
  nameAt(group: number): string;
  /** Whether they are in an order of their own, as ranges of numbers are. */
  areRanges?: boolean;
}

/** Undefined without numbers for each row, or without a formula for them. */
export function sampleOf({ measurement, formula, rate }: Score, rows?: RowList): Sample | undefined {
  const { totals } = measurement;
  const table = measurement.rows?.table;
  if (!table || !totals || !formula) return undefined;
  const whole = { table, totals, formula, rate };
  return rows ? partOfSample(whole, rows) : whole;
}

export function partOfSample(sample: Sample, rows: RowList): Sample {
  const table = pickRows(sample.table, rows);
  return { ...sample, table, totals: totalOf(table) };
}

/** Every output of a test set groups by the same attributes. */
const sliced = new WeakMap<Attribute, SlicedAttribute>();

/**
 * Groups a test set's rows, or those listed, by an attribute or by `UTTERANCE`. Numbers with many values fall into
 * ranges. Undefined if there is no such attribute.
 */
export function groupsOf({ ids, attributes }: Utterances, by: string, rows?: RowList): Groups | undefined {
  if (by === UTTERANCE)
    return { by, count: rows?.length ?? ids.size, ofRow: undefined, nameAt: (at) => ids.at(rows ? rows[at] : at) };
  const attribute = attributes.get(by);
  if (!attribute) return undefined;
  const known = sliced.get(attribute) ?? inRanges(by, attribute);
  sliced.set(attribute, known);
  const { names, ofRow, areRanges } = known;
  return {
    by,
    areRanges,
    count: names.length,
    ofRow: rows ? Uint32Array.from(rows, (row) => ofRow[row]) : ofRow,
    nameAt: (at) => names[at],
  };
}

/** How much each group weighs: its reference for an error rate, else its number of rows. */
export function sizesOf({ table, rate }: Pick<Sample, "table" | "rate">, groups?: RowGroups): Float64Array {
  if (rate) return project(table, weightsOf(rate, "size"), groups);
  const ones = { size: table.size, names: ["rows"], values: new Uint32Array(table.size).fill(1) };
  return project(ones, { rows: 1 }, groups);
}

/** Each group that has rows, with those rows. */
export function* membersOf({ count, ofRow }: Groups): Generator<[group: number, rows: RowList]> {
  if (!ofRow) {
    for (let row = 0; row < count; row++) yield [row, Int32Array.of(row)];
    return;
  }
  const starts = new Int32Array(count + 1);
  for (const group of ofRow) starts[group + 1]++;
  for (let group = 0; group < count; group++) starts[group + 1] += starts[group];
  const [sorted, next] = [new Int32Array(ofRow.length), starts.slice()];
  for (let row = 0; row < ofRow.length; row++) sorted[next[ofRow[row]]++] = row;
  for (let group = 0; group < count; group++) {
    if (starts[group] < starts[group + 1]) yield [group, sorted.subarray(starts[group], starts[group + 1])];
  }
}

/** What some rows score by themselves. */
export interface GroupFigures {
  /** Unrounded. It is infinite for errors with no reference, and NaN where the rows give no value. */
  value: number;
  /** The reference of an error rate, or else the number of rows. */
  size: number;
  errors: number | undefined;
}

export function figuresOver({ table, formula, rate }: Sample, rows: RowList): GroupFigures {
  if (!rate || !("of" in formula))
    return { value: valueOver(formula, table, rows), size: rows.length, errors: undefined };
  const totals = totalOf(table, rows);
  return { value: formula.of(totals), size: amountOf(rate, "size", totals), errors: amountOf(rate, "errors", totals) };
}

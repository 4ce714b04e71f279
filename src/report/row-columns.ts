import type { Comparison } from "../compare/comparison.js";
import { sizesOf } from "../compare/sample.js";
import type { Score } from "../compare/score.js";
import type { Utterances } from "../inputs/utterances.js";
import { hasCauses, withoutCauses } from "../metrics/causes.js";
import { errorsByRow } from "../metrics/rate.js";
import { totalOf } from "../metrics/table.js";
import { tidied } from "../support/numbers.js";
import type { CsvCell } from "./csv.js";

/** A column of the rows file, on one test set. */
export interface RowColumn {
  heading: string;
  /** What its rows are numbered by. */
  utterances: Utterances;
  at(row: number): CsvCell;
}

type Numbers = (row: number) => number;

const finite = (value: number): number | undefined => {
  if (Number.isInteger(value)) return value;
  return Number.isFinite(value) ? tidied(value) : undefined;
};

/** Each row's score by itself, and for an error rate its errors and the size of its reference. */
function figuresOf({ formula, rate, measurement }: Score): Partial<Record<"value" | "errors" | "size", Numbers>> {
  const table = measurement.rows?.table;
  if (!table) return {};
  const byRow = (all: Float64Array | undefined): Numbers | undefined => all && ((row) => all[row]);
  // No score depends on causes, and summing them for each row would take longer than all else here.
  const scored = hasCauses(table) ? withoutCauses(table) : table;
  const one = new Int32Array(1);
  const value =
    formula && "of" in formula
      ? (row: number): number => Number(formula.of(totalOf(scored, one.fill(row))).toPrecision(6))
      : undefined;
  return { value, errors: byRow(rate && errorsByRow(table, rate)), size: byRow(rate && sizesOf({ table, rate })) };
}

function outputColumns({ score, earlier, paired, pairing }: Comparison): [string, Numbers | undefined][] {
  const { label } = score;
  const [now, before] = [figuresOf(score), paired && earlier ? figuresOf(earlier) : {}];
  const inBaseline = (numbers: Numbers | undefined): Numbers | undefined =>
    numbers && pairing && ((row) => (pairing.oldRowOf[row] < 0 ? Number.NaN : numbers(pairing.oldRowOf[row])));
  return [
    [label, now.value],
    [`${label}_before`, inBaseline(before.value)],
    [`${label}_errors`, now.errors],
    [`${label}_errors_before`, inBaseline(before.errors)],
    [`${label}_size`, now.size],
  ];
}

/** The columns of one metric on one test set: each output's figures, then the numbers that the metric gave for the row. */
export function metricColumns(comparisons: readonly Comparison[]): RowColumn[] {
  const { metric, measurement } = comparisons[0].score;
  const { table, utterances } = measurement.rows ?? {};
  if (!table || !utterances) return [];
  const { names, values } = table;
  const counts = names.map((name, column): [string, Numbers] => [
    `${metric.name}_${name}`,
    (row) => values[row * names.length + column],
  ]);
  return [...comparisons.flatMap(outputColumns), ...counts].flatMap(([heading, numbers]) =>
    numbers ? { heading, utterances, at: (row: number) => finite(numbers(row)) } : [],
  );
}

export const attributeColumns = (utterances: Utterances): RowColumn[] =>
  [...utterances.attributes].map(([heading, { names, ofRow }]) => ({
    heading,
    utterances,
    at: (row) => names[ofRow[row]],
  }));

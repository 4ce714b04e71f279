import type { Sink } from "../sink.js";
import { eachSide, type Pair } from "./preparation.js";
import type { Scorer } from "./scorer.js";
import { tallyRows } from "./signs.js";

const errorsAt = (table: Uint32Array, row: number): number =>
  table[4 * row + 1] + table[4 * row + 2] + table[4 * row + 3];
const sizeAt = (table: Uint32Array, row: number): number => table[4 * row] + table[4 * row + 1] + table[4 * row + 2];

/** Scores a few rows again by other rules, and tallies what that would add to the counts in `table`. */
export function tallyOtherRules(
  pair: Pair,
  table: Uint32Array,
  rows: readonly number[],
  other: Scorer,
  sink: Sink,
): void {
  const again = other.score(eachSide(pair, (column) => column.pick(rows))).table;
  const moved: number[] = [];
  for (const [at, row] of rows.entries()) {
    const [errors, size] = [errorsAt(again, at) - errorsAt(table, row), sizeAt(again, at) - sizeAt(table, row)];
    if (errors !== 0 || size !== 0) moved.push(row);
    sink.tally("otherRulesErrors", errors);
    sink.tally("otherRulesSize", size);
  }
  tallyRows(sink, "otherRulesRows", moved);
}

import type { TextColumn } from "../../text/column.js";
import { tidy } from "../../text/tidy.js";
import { eachSide, type Pair } from "./preparation.js";

/** NIST's reference for a stretch of audio that nobody transcribed. */
const MARKER = "ignore_time_segment_in_scoring";
const UNDERSCORE = 95;

export const isIgnored = (tidyReference: string): boolean =>
  tidyReference.length === MARKER.length && tidyReference.toLowerCase() === MARKER;

function findIgnored(ref: TextColumn): number[] {
  const { column } = tidy(ref);
  const { bytes, starts, ends } = column;
  const rows: number[] = [];
  for (let row = 0; row < starts.length; row++) {
    const mayBe = ends[row] - starts[row] === MARKER.length && bytes[starts[row] + MARKER.indexOf("_")] === UNDERSCORE;
    if (mayBe && isIgnored(column.at(row))) rows.push(row);
  }
  return rows;
}

export const ignoredRows = (ref: TextColumn): readonly number[] => ref.derive(findIgnored, findIgnored);

/** Empties both sides of the rows that are to be ignored. */
export function withoutIgnored(pair: Pair): Pair {
  const rows = ignoredRows(pair.ref);
  if (rows.length === 0) return pair;
  return eachSide(pair, (column) => column.derive(rows, () => column.with(new Map(rows.map((row) => [row, ""])))));
}

import type { RowDetail } from "../../metrics/details-file.js";
import { readDetails } from "../../metrics/details-file.js";
import { pairsOf, readEdits, rowFinder } from "../../metrics/edits-file.js";
import type { Rate } from "../../metrics/rate.js";
import { errorsByRow } from "../../metrics/rate.js";
import type { RowTable } from "../../metrics/table.js";
import type { Measurement } from "../../run/run.js";
import type { AlignedPair } from "../../run/stored/report.js";
import { oncePer } from "../../support/once.js";
import { countLeftOut, type Pairing } from "../pairing.js";
import type { Score } from "../score.js";
import { Confusions } from "./confusions.js";

/** What an explanation takes from one run's edits file. */
export interface Side {
  confusions: Confusions;
  /** By row. */
  alignments: Map<number, AlignedPair[]>;
}

const ALL_KINDS = -1;

/** Gives the kinds of edit that a row has, a bit for each. An aligning metric lists its errors in the order of their numbers. */
function kindsReader({ names, values }: RowTable, { errors, prefix = "" }: Rate): (row: number) => number {
  const columns = errors.map((name) => names.indexOf(prefix + name));
  return (row) =>
    columns.reduce((kinds, column, at) => (values[row * names.length + column] > 0 ? kinds | (2 << at) : kinds), 0);
}

/** Each row's errors under all of a metric's outputs together, which is how many its alignment has. */
export function allErrorsOf({ rates, rows }: Measurement): Float64Array | undefined {
  return rows?.table && errorsByRow(rows.table, ...Object.values(rates));
}

/** Some of a measurement's rows, as a mark for each. Undefined stands for all. */
export type Marks = Uint8Array | undefined;

/** The explanation and the page ask for the same. */
const tallied = oncePer((_score: Score) => new Map<Marks, Confusions>());

export const confusionsIn = (score: Score, counted: Marks): Confusions | undefined =>
  tallied(score).get(counted) ?? readSide(score, counted, [])?.confusions;

/** Tallies the errors of the `counted` rows, and keeps the alignments of `kept`. Undefined where the text is gone. */
export function readSide(score: Score, counted: Marks, kept: readonly number[]): Side | undefined {
  const { measurement, rate } = score;
  const { editsPath, table, utterances } = measurement.rows ?? {};
  if (editsPath === undefined || !table || !utterances) return undefined;
  const side: Side = { confusions: new Confusions(), alignments: new Map() };
  const allErrors = rate && allErrorsOf(measurement);
  // A metric's outputs may share their records, and each have some of the errors.
  const ofOthers = Object.values(measurement.rates).flatMap((other) =>
    other === rate ? [] : kindsReader(table, other),
  );
  const ofThis = rate && ofOthers.length > 0 ? kindsReader(table, rate) : undefined;
  const rowOf = rowFinder(utterances.ids);
  for (const alignment of readEdits(editsPath)) {
    const { id, edits } = alignment;
    const row = rowOf(id);
    if (row < 0 || counted?.[row] === 0 || (allErrors && allErrors[row] !== edits.count)) continue;
    if (kept.includes(row)) side.alignments.set(row, pairsOf(alignment));
    let certain = ALL_KINDS;
    if (ofThis) for (const ofOther of ofOthers) certain &= ~ofOther(row);
    side.confusions.add(alignment, ofThis ? ofThis(row) : ALL_KINDS, certain);
  }
  tallied(score).set(counted, side.confusions);
  return side;
}

/** The rows that are compared, of today's and of the baseline's. */
export const comparedRows = oncePer(({ oldRowOf, size, leftOut }: Pairing): Record<"now" | "before", Marks> => {
  if (countLeftOut(leftOut) === 0) return { now: undefined, before: undefined };
  const before = new Uint8Array(size + leftOut.removed + leftOut.edited);
  for (const old of oldRowOf) if (old >= 0) before[old] = 1;
  return { now: Uint8Array.from(oldRowOf, (old) => Number(old >= 0)), before };
});

/** The details of some rows, for a metric that does not align. None where the text is gone. */
export function detailsOf({ measurement: { rows } }: Score, wanted: Iterable<number>): Map<number, RowDetail> {
  const details = new Map<number, RowDetail>();
  if (!rows?.detailsPath) return details;
  const rowOfId = new Map([...wanted].flatMap((row) => (row < 0 ? [] : [[rows.utterances.ids.at(row), row] as const])));
  for (const [id, detail] of readDetails(rows.detailsPath)) {
    const row = rowOfId.get(id);
    if (row !== undefined) details.set(row, detail);
  }
  return details;
}

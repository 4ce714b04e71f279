import { REVISED } from "../metrics/revised.js";
import type { RowList } from "../metrics/table.js";
import { inputsWithRole } from "../run/measurement.js";
import type { MeasuredRows, Measurement } from "../run/run.js";
import { sumOf } from "../support/arrays.js";
import { oncePer } from "../support/once.js";
import { own } from "../support/records.js";
import type { StringTable } from "../text/string-table.js";
import { sizesOf } from "./sample.js";
import type { Score } from "./score.js";

/** How many rows were not compared, by what happened to their references. */
export interface LeftOut {
  added: number;
  removed: number;
  edited: number;
}

/** How a measurement's rows meet those of its baseline. */
export interface Pairing {
  /** The rows that both have with the same references, and the baseline's row for each. Undefined stands for all, in order. */
  rows: RowList | undefined;
  baselineRows: RowList | undefined;
  size: number;
  /** For each row, the baseline's to compare it with, or -1. */
  oldRowOf: Int32Array;
  leftOut: LeftOut;
}

function matchIds(ids: StringTable, other: StringTable): Int32Array {
  const inStep = Buffer.compare(ids.lines, other.lines) === 0;
  const rows = new Int32Array(ids.size);
  for (let row = 0; row < rows.length; row++) rows[row] = inStep ? row : other.findFrom(ids, row);
  return rows;
}

type RowMarks = [now: ArrayLike<number> | undefined, before: ArrayLike<number> | undefined];

/** For each reference input, a number for each row that changes when the input does. */
function referenceMarks(now: Score, earlier: Score, after: MeasuredRows, before: MeasuredRows): RowMarks[] {
  const inputs = new Set([now, earlier].flatMap(({ metric }) => inputsWithRole(metric, "reference")));
  const sizes = ({ rate }: Score, { table }: MeasuredRows): Float64Array | undefined =>
    rate && table && sizesOf({ rate, table });
  return [...inputs].flatMap((input): RowMarks[] => {
    const digests: RowMarks = [own(after.digests, input), own(before.digests, input)];
    if (digests[1]) return [digests];
    // Format 1 kept no digest of a keyword list, but the size of an error rate's reference shows most edits to one.
    const counted: RowMarks = [sizes(now, after), sizes(earlier, before)];
    return counted.every(Boolean) ? [counted] : [];
  });
}

function dropEdited(oldRowOf: Int32Array, [now, before]: RowMarks): number {
  let edited = 0;
  for (let row = 0; row < oldRowOf.length; row++) {
    if (oldRowOf[row] < 0 || (now?.[row] ?? 0) === (before?.[oldRowOf[row]] ?? 0)) continue;
    oldRowOf[row] = -1;
    edited++;
  }
  return edited;
}

function pair(now: Score, earlier: Score, after: MeasuredRows, before: MeasuredRows): Pairing {
  const oldRowOf = matchIds(after.utterances.ids, before.utterances.ids);
  const revised: RowMarks = [after.digests[REVISED], before.digests[REVISED]];
  const allMarks = [...referenceMarks(now, earlier, after, before), ...(revised.some(Boolean) ? [revised] : [])];
  const edited = sumOf(allMarks.map((marks) => dropEdited(oldRowOf, marks)));
  let size = 0;
  let inOrder = oldRowOf.length === before.utterances.ids.size;
  for (let row = 0; row < oldRowOf.length; row++) {
    if (oldRowOf[row] >= 0) size++;
    inOrder &&= oldRowOf[row] === row;
  }
  const rows = size === oldRowOf.length ? undefined : oldRowOf.map((_, row) => row).filter((row) => oldRowOf[row] >= 0);
  const baselineRows = inOrder ? undefined : (rows?.map((row) => oldRowOf[row]) ?? oldRowOf);
  const leftOut = {
    added: oldRowOf.length - size - edited,
    removed: before.utterances.ids.size - size - edited,
    edited,
  };
  return { rows, baselineRows, size, oldRowOf, leftOut };
}

/** A metric's outputs, and the gates on them, ask for the same pairing. */
const known = oncePer((_measurement: Measurement) => new Map<Measurement, Pairing>());

/** Undefined unless both sides have rows. */
export function pairRows(now: Score, earlier: Score): Pairing | undefined {
  const [after, before] = [now.measurement.rows, earlier.measurement.rows];
  if (!after || !before) return undefined;
  const pairings = known(now.measurement);
  const pairing = pairings.get(earlier.measurement) ?? pair(now, earlier, after, before);
  pairings.set(earlier.measurement, pairing);
  return pairing;
}

export const countLeftOut = ({ added, removed, edited }: LeftOut): number => added + removed + edited;

/** For two measurements that cannot be paired: whether their references are known to differ. */
export function haveOtherReferences({ measurement: now }: Score, { measurement: earlier }: Score): boolean {
  if (now.size !== undefined && earlier.size !== undefined && now.size !== earlier.size) return true;
  const { hypotheses: _, ...references } = earlier.fingerprint ?? {};
  return (
    now.size !== undefined && Object.entries(references).some(([name, digest]) => now.fingerprint?.[name] !== digest)
  );
}

/** Whether the system's inputs are the baseline's. Undefined where that cannot be told. */
export function haveSameHypotheses(now: Score, earlier: Score): boolean | undefined {
  const pairing = pairRows(now, earlier);
  if (!pairing) {
    const [after, before] = [now, earlier].map(({ measurement }) => measurement.fingerprint?.hypotheses);
    return after === undefined || before === undefined ? undefined : after === before;
  }
  const digests = inputsWithRole(now.metric, "system").map((input) =>
    [now, earlier].map(({ measurement }) => measurement.rows?.digests[input]),
  );
  if (pairing.size === 0 || digests.length === 0 || !digests.flat().every(Boolean)) return undefined;
  return digests.every(([after, before]) =>
    pairing.oldRowOf.every((old, row) => old < 0 || after?.[row] === before?.[old]),
  );
}

/** How many of the paired rows have another value of an attribute. All do if it is gone. */
export function countRegrouped(now: Score, earlier: Score, name: string): number {
  const [after, before] = [now, earlier].map(({ measurement }) => measurement.rows?.utterances.attributes.get(name));
  const differs = (old: number, row: number): boolean =>
    old >= 0 && after?.names[after.ofRow[row]] !== before?.names[before.ofRow[old]];
  return before ? (pairRows(now, earlier)?.oldRowOf.filter(differs).length ?? 0) : 0;
}

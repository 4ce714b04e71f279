import { BUILT_IN_TARGETS } from "../plan/targets.js";
import type { Measurement, MetricRun } from "../run/run.js";
import type { StringTable } from "../text/string-table.js";

export interface LeftOut {
  added: number;
  removed: number;
  edited: number;
}

/** How a measurement's rows meet those of its baseline. Both arrays have an entry for each of the candidate's rows. */
export interface Pairing {
  /** The baseline's row with the same id, or -1. */
  baselineRows: Int32Array;
  /** 1 where the baseline has the row, with the same reference. */
  compared: Uint8Array;
  leftOut: LeftOut;
}

/** The entry of another run that has this key. ESPnet has had two paths for each of its classes. */
export function counterpartOf<T extends Pick<MetricRun, "key">>(key: string, others: readonly T[]): T | undefined {
  const classOf = (path: string): string => BUILT_IN_TARGETS.get(path)?.name ?? path;
  return others.find((other) => other.key === key) ?? others.find((other) => classOf(other.key) === classOf(key));
}

/** Metrics on the same files share their ids. */
const matches = new WeakMap<StringTable, { other: StringTable; rows: Int32Array }>();

function matchIds(ids: StringTable, other: StringTable): Int32Array {
  const known = matches.get(ids);
  if (known?.other === other) return known.rows;
  const inStep = Buffer.compare(ids.lines, other.lines) === 0;
  const rows = new Int32Array(ids.size);
  for (let row = 0; row < rows.length; row++) rows[row] = inStep ? row : other.findFrom(ids, row);
  matches.set(ids, { other, rows });
  return rows;
}

export const tokensAt = (table: Uint32Array, row: number): number =>
  table[4 * row] + table[4 * row + 1] + table[4 * row + 2];

export const errorsAt = (table: Uint32Array, row: number): number =>
  table[4 * row + 1] + table[4 * row + 2] + table[4 * row + 3];

export function pairRows(candidate: Measurement, baseline: Measurement): Pairing {
  const baselineRows = matchIds(candidate.utterances.ids, baseline.utterances.ids);
  const [now, before] = [candidate.referenceDigests, baseline.referenceDigests];
  // Which of its words are keywords is part of a reference.
  const [listedNow, listedBefore] = [candidate.counts.B_WER, baseline.counts.B_WER];
  const compared = new Uint8Array(baselineRows.length);
  let added = 0;
  let edited = 0;
  for (let row = 0; row < baselineRows.length; row++) {
    const old = baselineRows[row];
    if (old < 0) added++;
    else if (now?.[row] !== before?.[old]) edited++;
    else if (listedNow && listedBefore && tokensAt(listedNow, row) !== tokensAt(listedBefore, old)) edited++;
    else compared[row] = 1;
  }
  const removed = baseline.utterances.ids.size - (baselineRows.length - added);
  return { baselineRows, compared, leftOut: { added, removed, edited } };
}

export const countLeftOut = ({ added, removed, edited }: LeftOut): number => added + removed + edited;

import type { Utterances } from "../../inputs/join.js";
import { COUNT_NAMES } from "../../metrics/counts.js";
import type { Gate } from "../../plan/gates.js";
import { errorsAt, tokensAt } from "../pairing.js";

export type UnitKind = "speaker" | "utterance";

/** With fewer independent units than this, an interval covers much less than it claims. */
const ENOUGH_UNITS = 20;

/** Errors and reference tokens for each speaker, or for each utterance. */
export interface Units {
  errors: Uint32Array;
  tokens: Uint32Array;
  nameAt(unit: number): string;
}

export interface Grouping {
  by: UnitKind;
  /** Counts one kind of error only. */
  of?: Gate["of"];
  /** Counts only the rows that have a 1 here. */
  included?: Uint8Array;
  /** Where each row stands in the table, if that is another run's. */
  rows?: Int32Array;
}

export function unitsOf(table: Uint32Array, utterances: Utterances, { by, of, included, rows }: Grouping): Units {
  const { ids } = utterances;
  const speakers = by === "speaker" ? utterances.speakers : undefined;
  const unitOfRow = speakers?.ofRow;
  const errors = new Uint32Array(speakers?.names.length ?? ids.size);
  const tokens = new Uint32Array(errors.length);
  const kind = of ? COUNT_NAMES.indexOf(of) : 0;
  for (let row = 0, end = ids.size; row < end; row++) {
    if (included && !included[row]) continue;
    const unit = unitOfRow ? unitOfRow[row] : row;
    const at = rows ? rows[row] : row;
    errors[unit] += kind ? table[4 * at + kind] : errorsAt(table, at);
    tokens[unit] += tokensAt(table, at);
  }
  return { errors, tokens, nameAt: (unit) => speakers?.names[unit] ?? ids.at(unit) };
}

function areEnough({ tokens }: Units): boolean {
  let found = 0;
  for (let unit = 0; unit < tokens.length && found < ENOUGH_UNITS; unit++) if (tokens[unit] > 0) found++;
  return found === ENOUGH_UNITS;
}

/** One speaker's errors go together, so speakers are the units wherever there are enough. Undefined for too little data. */
export function independentUnits(
  table: Uint32Array,
  utterances: Utterances,
  grouping: Omit<Grouping, "by"> = {},
): (Units & { by: UnitKind }) | undefined {
  const hasSpeakers = (utterances.speakers?.names.length ?? 0) >= ENOUGH_UNITS;
  for (const by of hasSpeakers ? (["speaker", "utterance"] as const) : (["utterance"] as const)) {
    const units = unitsOf(table, utterances, { ...grouping, by });
    if (areEnough(units)) return { ...units, by };
  }
  return undefined;
}

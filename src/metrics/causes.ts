import type { Json } from "../support/json.js";
import { amountOf, type Rate, weightsOf } from "./rate.js";
import { keysIn, project, type RowTable, type Totals, totalOf } from "./table.js";

// A metric may say why it counted its errors. Its table then has a keyed column with each row's errors by cause.
// Most errors have no particular cause. Those are not stored: they are what the others leave of the row's errors.

/** The name of the keyed column. */
export const CAUSES_COLUMN = "causes";

/** The causes that are stored, in the order in which they claim errors. */
export const NAMED_CAUSES = ["empty", "hallucination", "loop", "dropped", "formatting", "spacing", "numbers"] as const;
export const CAUSES = [...NAMED_CAUSES, "other"] as const;

export type Cause = (typeof CAUSES)[number];

/** What each cause is, as a phrase that can follow "2.1 is". */
export const CAUSE_MEANINGS: Record<Cause, string> = {
  empty: "empty hypotheses",
  hallucination: "words where the reference has none",
  loop: "repeated phrases",
  dropped: "dropped speech",
  formatting: "case and punctuation",
  spacing: "words joined or split",
  numbers: "digits against number words",
  other: "other errors",
};

/** A cleaner that would remove a cause. */
export interface Remedy {
  cleaner: string;
  /** Set where it suits the text of one language only. */
  language?: string;
}

/** The remedy for a cause, unless the metric's settings have it already. */
export function remedyFor(cause: Cause, settings: Readonly<Record<string, Json | undefined>> = {}): Remedy | undefined {
  const has = (prefix: string): boolean =>
    [settings.clean_types].flat().some((name) => String(name).startsWith(prefix));
  if (cause === "formatting" && !has("basic")) return { cleaner: "basic" };
  if (cause === "numbers" && !has("whisper_en")) return { cleaner: "whisper_en", language: "English" };
  return undefined;
}

/** False for other metrics, and for results from before causes were stored. */
export const hasCauses = ({ keyed }: RowTable): boolean =>
  keyed?.names.includes(CAUSES_COLUMN) === true &&
  keyed.keys.every(([column, key]) => column !== CAUSES_COLUMN || (NAMED_CAUSES as readonly string[]).includes(key));

export const withoutCauses = ({ size, names, values }: RowTable): RowTable => ({
  size,
  names,
  values,
  keyed: undefined,
});

/** Each row's errors of one cause. */
export function errorsOfCause(table: RowTable, rate: Rate, cause: Cause): Float64Array {
  if (cause !== "other") return project(table, { [CAUSES_COLUMN]: { [cause]: 1 } });
  const others = Object.fromEntries(NAMED_CAUSES.map((name) => [name, -1]));
  return project(table, { ...weightsOf(rate, "errors"), [CAUSES_COLUMN]: others });
}

/** The errors in the totals of any rows, by cause. They add up to the rate's errors. */
export function causesIn(totals: Totals, rate: Rate): Record<Cause, number> {
  const stored = keysIn(totals, CAUSES_COLUMN);
  const named = NAMED_CAUSES.map((cause) => [cause, stored[cause] ?? 0] as const);
  const other = named.reduce((left, [, errors]) => left - errors, amountOf(rate, "errors", totals));
  return { ...Object.fromEntries(named), other } as Record<Cause, number>;
}

/** The cause of most of a row's errors, the earlier of equals. Undefined for a row with none. */
export function mainCauseOf(table: RowTable, rate: Rate, row: number): Cause | undefined {
  const errors = causesIn(totalOf(table, Int32Array.of(row)), rate);
  const main = CAUSES.reduce((most, cause) => (errors[cause] > errors[most] ? cause : most));
  return errors[main] > 0 ? main : undefined;
}

import type { Json } from "../support/json.js";
import { type Rate, weightsOf } from "./rate.js";
import { project, type RowTable } from "./table.js";

// A metric may say why it counted its errors. Its table then has a keyed column with each row's errors by cause.
// Most errors have no particular cause. Those are not stored: they are what the others leave of the row's errors.

/** The name of the keyed column. */
export const CAUSES_COLUMN = "causes";

/** The causes that are stored, in the order in which they claim errors. */
export const NAMED_CAUSES = ["empty", "hallucination", "loop", "dropped", "formatting", "spacing", "numbers"] as const;
export const CAUSES = [...NAMED_CAUSES, "other"] as const;

export type Cause = (typeof CAUSES)[number];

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

/** What a reader gives for every row without errors. */
export const NO_ERRORS = new Float64Array(CAUSES.length);

/** Reads a row's errors by cause, in the order of `CAUSES`. They add up to its errors. The next call overwrites them. */
export function causeReader(table: RowTable, rate: Rate): (row: number) => Float64Array {
  const errors = project(table, weightsOf(rate, "errors"));
  const { keys = [], starts = [], slots = [], values = [] } = table.keyed ?? {};
  const placeOf = keys.map(([column, key]) => (column === CAUSES_COLUMN ? CAUSES.indexOf(key as Cause) : -1));
  const found = new Float64Array(CAUSES.length);
  return (row) => {
    let other = errors[row];
    if (other === 0) return NO_ERRORS;
    for (let place = 0; place < NAMED_CAUSES.length; place++) found[place] = 0;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      const place = placeOf[slots[entry]];
      if (place < 0) continue;
      found[place] = values[entry];
      other -= values[entry];
    }
    found[NAMED_CAUSES.length] = other;
    return found;
  };
}

/** The cause of most of a row's errors, the earlier of equals. Undefined for a row with none. */
export function mainCauseOf(errors: Float64Array): Cause | undefined {
  const most = Math.max(...errors);
  return most > 0 ? CAUSES[errors.indexOf(most)] : undefined;
}

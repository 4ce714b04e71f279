import type { Json } from "../support/json.js";
import { errorsByRow, type Rate } from "./rate.js";
import type { KeyedColumns, RowTable } from "./table.js";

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

/** Reads each row's errors by cause. */
export class CauseReader {
  readonly errors: Float64Array;
  private readonly keyed: KeyedColumns;
  private readonly placeOf: number[];
  private readonly found = new Float64Array(CAUSES.length);

  /** The table must have causes. */
  constructor(table: RowTable, rate: Rate) {
    this.errors = errorsByRow(table, rate);
    this.keyed = table.keyed as KeyedColumns;
    this.placeOf = this.keyed.keys.map(([column, key]) =>
      column === CAUSES_COLUMN ? CAUSES.indexOf(key as Cause) : -1,
    );
  }

  /** Whether all of a row's errors are `other`, as those of most are. */
  isPlain(row: number): boolean {
    return this.keyed.starts[row] === this.keyed.starts[row + 1];
  }

  /** In the order of `CAUSES`. They add up to the row's errors. The next call overwrites them. */
  at(row: number): Float64Array {
    const { found, placeOf } = this;
    const { starts, slots, values } = this.keyed;
    let other = this.errors[row];
    for (let place = 0; place < NAMED_CAUSES.length; place++) found[place] = 0;
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) {
      const place = placeOf[slots[entry]];
      if (place < 0) continue;
      found[place] = values[entry];
      other -= values[entry];
    }
    found[NAMED_CAUSES.length] = other;
    return found;
  }
}

/** The cause of most of a row's errors, the earlier of equals. Undefined for a row with none. */
export function mainCauseOf(errors: Float64Array): Cause | undefined {
  const most = Math.max(...errors);
  return most > 0 ? CAUSES[errors.indexOf(most)] : undefined;
}

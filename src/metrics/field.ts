import { didYouMean } from "../support/nearest.js";
import { contractError } from "./errors.js";
import type { Rate } from "./rate.js";

/** One stretch of a recording, in seconds. An input of the kind `segments` has a list of them for each row. */
export interface Segment {
  start: number;
  end: number;
  speaker?: string;
  words?: string;
  [more: string]: unknown;
}

/** What a metric gets for an input of each kind. Audio is a path. */
export interface KindValues {
  text: string;
  audio: string;
  number: number;
  segments: Segment[];
}

export type FieldKind = keyof KindValues;

export const KINDS: Record<FieldKind, (value: unknown) => boolean> = {
  text: (value) => typeof value === "string",
  audio: (value) => typeof value === "string",
  number: (value) => Number.isFinite(value),
  segments: (value) => Array.isArray(value),
};

export const ROLES = ["system", "reference"] as const;

/** Whether an input is what is being judged, or part of the yardstick that it is judged by. */
export type Role = (typeof ROLES)[number];

export interface FieldOptions<Optional extends boolean = boolean> {
  /** For people. The default is the name with spaces and a capital. */
  label?: string;
  /** An input that need not be bound. */
  optional?: Optional;
  /** For audio. */
  channels?: number;
  /** For an input. The default is `system` for one named `hyp`, and `reference` for any other. */
  role?: Role;
  /** For an output: which way is an improvement. Without it, a regression gate counts a change either way. */
  higherIsBetter?: boolean;
  /** For a `RowMetric`'s output: the decimal places that it is rounded to, as Python rounds. By default it is not rounded. */
  places?: number;
  /** For a `RowMetric`'s output that is an error rate: its columns. They give it counts, `of:` and `min_tokens`. */
  rate?: Rate;
  /** For an output that only adds detail to another, as BLEU's precisions do. */
  secondary?: boolean;
}

export const defaultRole = (name: string): Role => (name === "hyp" ? "system" : "reference");

/** A metric's declaration of one input or output. */
export class Field<
  Name extends string = string,
  Kind extends FieldKind = FieldKind,
  Optional extends boolean = boolean,
> {
  readonly name: Name;
  readonly kind: Kind;
  readonly label: string;
  readonly optional: Optional;
  readonly channels: number | undefined;
  readonly role: Role;
  readonly higherIsBetter: boolean | undefined;
  readonly places: number | undefined;
  readonly rate: Rate | undefined;
  readonly secondary: boolean;

  constructor(name: Name, kind: Kind, options: FieldOptions<Optional> = {}) {
    const { label, optional, channels, role = defaultRole(name), higherIsBetter, places, rate, secondary } = options;
    // ESPnet has outputs such as "Macro F1".
    const pattern = kind === "number" ? /^[A-Za-z_]\w*(?: \w+)*$/ : /^[A-Za-z_]\w*$/;
    if (typeof name !== "string" || !pattern.test(name) || name === "__proto__") {
      throw contractError(`A field's name must be an identifier, such as ref or B_WER, not ${JSON.stringify(name)}.`);
    }
    if (!Object.hasOwn(KINDS, kind)) {
      const kinds = Object.keys(KINDS);
      throw contractError(
        `The field ${name} has the unknown kind "${kind}".${didYouMean(String(kind), kinds)} The kinds are ${kinds.join(", ")}.`,
      );
    }
    if (channels !== undefined && !(Number.isInteger(channels) && channels >= 1)) {
      throw contractError(`The field ${name} needs a whole number of channels, 1 or more.`);
    }
    if (!ROLES.includes(role)) throw contractError(`The role of the field ${name} must be "system" or "reference".`);
    if (places !== undefined && !(Number.isInteger(places) && places >= 0 && places <= 15)) {
      throw contractError(`The field ${name} needs a whole number of places, from 0 to 15.`);
    }
    this.name = name;
    this.kind = kind;
    this.label = label || name[0].toUpperCase() + name.slice(1).toLowerCase().replaceAll("_", " ");
    this.optional = (optional ?? false) as Optional;
    this.channels = channels;
    this.role = role;
    this.higherIsBetter = higherIsBetter;
    this.places = places;
    this.rate = rate;
    this.secondary = secondary ?? false;
    Object.freeze(this);
  }
}

/** A built-in output. Unless `options` say otherwise, it has two places and higher is better. */
export const scoreField = (name: string, options: FieldOptions = {}): Field =>
  new Field(name, "number", { label: name, higherIsBetter: true, places: 2, ...options });

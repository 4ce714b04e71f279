import { didYouMean } from "../support/nearest.js";
import { contractError } from "./errors.js";

/** What an element of a column must be, by kind. Audio is a path. */
export const KINDS = {
  text: (value: unknown): boolean => typeof value === "string",
  audio: (value: unknown): boolean => typeof value === "string",
  number: (value: unknown): boolean => Number.isFinite(value),
  segments: (value: unknown): boolean => Array.isArray(value),
} as const;

export type FieldKind = keyof typeof KINDS;

export interface FieldOptions {
  /** For people. The default is the name with spaces and a capital. */
  label?: string;
  /** An input that need not be bound. */
  optional?: boolean;
  /** For audio. */
  channels?: number;
  /** For an output: which way is an improvement. Without it, a regression gate counts a change either way. */
  higherIsBetter?: boolean;
}

/** A metric's declaration of one input or output. */
export class Field {
  readonly name: string;
  readonly kind: FieldKind;
  readonly label: string;
  readonly optional: boolean;
  readonly channels: number | undefined;
  readonly higherIsBetter: boolean | undefined;

  constructor(name: string, kind: FieldKind, { label, optional, channels, higherIsBetter }: FieldOptions = {}) {
    if (typeof name !== "string" || !/^[A-Za-z_]\w*$/.test(name) || name === "__proto__") {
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
    this.name = name;
    this.kind = kind;
    this.label = label || name[0].toUpperCase() + name.slice(1).toLowerCase().replaceAll("_", " ");
    this.optional = optional ?? false;
    this.channels = channels;
    this.higherIsBetter = higherIsBetter;
    Object.freeze(this);
  }
}

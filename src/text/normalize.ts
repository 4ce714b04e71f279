import { InputError } from "../support/errors.js";

/** No writing stacks this many marks on a letter, and `String.normalize` takes quadratic time to sort them. */
const MOST_MARKS = 1000;
// The half-width voicing signs are letters that decompose into marks.
const MARK = "[\\p{M}\\uff9e\\uff9f]";
let tooManyMarks: RegExp | undefined;

export const TOO_MANY_MARKS = "the text has more than the limit of 1,000 combining marks in a row. Remove them.";

export function hasTooManyMarks(text: string): boolean {
  if (text.length <= MOST_MARKS) return false;
  tooManyMarks ??= new RegExp(`(?<!${MARK})${MARK}{${MOST_MARKS + 1}}`, "u");
  return tooManyMarks.test(text);
}

export class TooManyMarksError extends InputError {}

export function normalize(text: string, form: "NFC" | "NFD" | "NFKC" | "NFKD"): string {
  if (hasTooManyMarks(text)) throw new TooManyMarksError(`In one row, ${TOO_MANY_MARKS}`);
  return text.normalize(form);
}

import { InputError } from "../support/errors.js";
import { unicodePattern } from "../support/pattern.js";

/** No writing stacks this many marks on a letter, and `String.normalize` takes quadratic time to sort them. */
const MOST_MARKS = 1000;
// The half-width voicing signs are letters that decompose into marks.
const MARK = "[\\p{M}\\uff9e\\uff9f]";
const LONG_RUN = unicodePattern(`(?<!${MARK})${MARK}{${MOST_MARKS + 1}}`);
const ANY_MARK = unicodePattern(String.raw`\p{M}`);

export const hasMark = (text: string): boolean => ANY_MARK().test(text);

export const TOO_MANY_MARKS = "the text has more than the limit of 1,000 combining marks in a row. Remove them.";

export const hasTooManyMarks = (text: string): boolean => text.length > MOST_MARKS && LONG_RUN().test(text);

export class TooManyMarksError extends InputError {}

export function normalize(text: string, form: "NFC" | "NFD" | "NFKC" | "NFKD"): string {
  if (hasTooManyMarks(text)) throw new TooManyMarksError(`In one row, ${TOO_MANY_MARKS}`);
  return text.normalize(form);
}

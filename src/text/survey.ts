import { continuationsIn, countHigh, firstBytes, HIGH_BITS, mix, spacesIn } from "./bytes.js";
import type { TextColumn } from "./column.js";
import { isSurelyComposed } from "./composition.js";
import { overlapOf, SAME } from "./overlap.js";

/** The row has a control character, a space that is doubled or at an end, or characters that may not be in NFC. */
export const MAY_BE_UNTIDY = 1;
export const BEYOND_ASCII = 2;

const SPACE = 32;

/** What one pass over a column's bytes tells about each row. */
export interface Survey {
  column: TextColumn;
  /** Right for rows whose words are set apart by single spaces. */
  words: Int32Array;
  characters: Int32Array;
  /** Stored in baselines: to change the hash is to change their format. */
  digests: Uint32Array;
  flags: Uint8Array;
  /** Has every flag that any row has. */
  anyFlags: number;
}

/** Fills in all but the flags, which it returns as far as the spacing tells them. */
function surveyRow(found: Survey, row: number): number {
  const { view, bytes, starts, ends } = found.column;
  const start = starts[row];
  const end = ends[row];
  let hash = end - start;
  let spaces = 0;
  let continuations = 0;
  let odd = 0;
  // A space at the start is as odd as one after another.
  let afterSpace = 0x80;
  for (let at = start, left = hash; left > 0; at = (at + 4) | 0, left = (left - 4) | 0) {
    let word = view.getInt32(at, true);
    // Pads the last word with letters, which no test minds.
    if (left < 4) word = (word & firstBytes(left)) | (0x61616161 << (left << 3));
    const gaps = spacesIn(word);
    odd |= ~(((word & 0x7f7f7f7f) + 0x60606060) | 0 | word) | (gaps & ((gaps << 8) | afterSpace));
    afterSpace = gaps >>> 24;
    spaces = (spaces + countHigh(gaps)) | 0;
    if ((word & HIGH_BITS) !== 0) continuations = (continuations + countHigh(continuationsIn(word))) | 0;
    hash = mix(hash, word);
  }
  const isEmpty = end === start;
  found.words[row] = isEmpty ? 0 : spaces + 1;
  found.characters[row] = end - start - continuations;
  found.digests[row] = hash;
  const isOdd = (odd & HIGH_BITS) !== 0 || (!isEmpty && bytes[end - 1] === SPACE);
  return (isOdd ? MAY_BE_UNTIDY : 0) | (continuations > 0 ? BEYOND_ASCII : 0);
}

/** Checks the bytes of a row but for those at its ends that are known to be composed, and two characters of each. */
function isComposed({ view, bytes, starts, ends }: TextColumn, row: number, prefix: number, suffix: number): boolean {
  let from = starts[row] + prefix;
  for (let characters = 0; characters < 3 && from > starts[row]; ) if ((bytes[--from] & 0xc0) !== 0x80) characters++;
  return isSurelyComposed(view, from, Math.min(ends[row], Math.max(starts[row] + prefix, ends[row] - suffix) + 8));
}

function surveyRows(column: TextColumn, like?: TextColumn): Survey {
  const { length } = column;
  const known = like && survey(like);
  const overlap = like && overlapOf(like, column);
  const found: Survey = {
    column,
    words: known?.words.slice() ?? new Int32Array(length),
    characters: known?.characters.slice() ?? new Int32Array(length),
    digests: known?.digests.slice() ?? new Uint32Array(length),
    flags: known?.flags.slice() ?? new Uint8Array(length),
    anyFlags: known?.anyFlags ?? 0,
  };
  for (let row = 0; row < length; row++) {
    if (overlap !== undefined && overlap.prefixes[row] === SAME) continue;
    let flags = surveyRow(found, row);
    if (flags === BEYOND_ASCII) {
      const isLikeTidy = overlap !== undefined && (found.flags[row] & MAY_BE_UNTIDY) === 0;
      const prefix = isLikeTidy ? overlap.prefixes[row] : 0;
      if (!isComposed(column, row, prefix, isLikeTidy ? overlap.suffixes[row] : 0)) flags |= MAY_BE_UNTIDY;
    }
    found.flags[row] = flags;
    found.anyFlags |= flags;
  }
  return found;
}

/** Rows that are the same in `like` are not scanned again. */
export function survey(column: TextColumn, like?: TextColumn): Survey {
  return column.derive(surveyRows, () => surveyRows(column, like === column ? undefined : like));
}

/** A copy of a surveyed column in which some rows have another text. */
export function edited(column: TextColumn, replacements: ReadonlyMap<number, string>): TextColumn {
  return survey(column.with(replacements), column).column;
}

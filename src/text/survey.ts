import { firstBytes, mix } from "./bytes.js";
import type { TextColumn } from "./column.js";

/** The row has a control character, or a space that is doubled or at an end. */
export const ODD_SPACING = 1;
export const BEYOND_ASCII = 2;

const HIGH_BITS = 0x80808080 | 0;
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
  /** The union of `flags`. */
  anyFlags: number;
}

/** Counts the bytes of a word whose high bit is set, given that no other bit is. */
const countHigh = (bits: number): number => Math.imul(bits >>> 7, 0x01010101) >>> 24;

// Each test runs on four bytes at once and leaves its answer in their high bits (Warren, Hacker's Delight, 6-1).
function surveyRow(found: Survey, row: number): void {
  const { view, bytes, starts, ends } = found.column;
  const start = starts[row];
  const end = ends[row];
  let hash = end - start;
  let spaces = 0;
  let continuations = 0;
  let odd = 0;
  let afterSpace = 0x80;
  for (let at = start; at < end; at += 4) {
    let word = view.getInt32(at, true);
    // Pads the last word with letters, which no test minds.
    if (end - at < 4) word = (word & firstBytes(end - at)) | (0x61616161 << ((end - at) << 3));
    const low = word & 0x7f7f7f7f;
    const space = ~(((low ^ 0x20202020) + 0x7f7f7f7f) | word) & HIGH_BITS;
    odd |= ~((low + 0x60606060) | word) | (space & ((space << 8) | afterSpace));
    afterSpace = space >>> 24;
    spaces += countHigh(space);
    if ((word & HIGH_BITS) !== 0) continuations += countHigh(word & ~(word << 1) & HIGH_BITS);
    hash = mix(hash, word);
  }
  const isEmpty = end === start;
  const isOdd = (odd & HIGH_BITS) !== 0 || (!isEmpty && bytes[end - 1] === SPACE);
  const flags = (isOdd ? ODD_SPACING : 0) | (continuations > 0 ? BEYOND_ASCII : 0);
  found.words[row] = isEmpty ? 0 : spaces + 1;
  found.characters[row] = end - start - continuations;
  found.digests[row] = hash;
  found.flags[row] = flags;
  found.anyFlags |= flags;
}

function surveyRows(column: TextColumn): Survey {
  const { length } = column;
  const found: Survey = {
    column,
    words: new Int32Array(length),
    characters: new Int32Array(length),
    digests: new Uint32Array(length),
    flags: new Uint8Array(length),
    anyFlags: 0,
  };
  for (let row = 0; row < length; row++) surveyRow(found, row);
  return found;
}

export function survey(column: TextColumn): Survey {
  return column.derive(surveyRows, surveyRows);
}

import { firstBytes, mix } from "./bytes.js";
import type { TextColumn } from "./column.js";
import { overlapOf, SAME } from "./overlap.js";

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
  /** Has every flag that any row has. */
  anyFlags: number;
}

/** Counts the bytes of a word whose high bit is set. */
const countHigh = (bits: number): number => Math.imul((bits >>> 7) & 0x01010101, 0x01010101) >>> 24;

// Each test runs on four bytes at once and leaves its answer in their high bits (Warren, Hacker's Delight, 6-1).
function surveyRow(found: Survey, row: number): void {
  const { view, bytes, starts, ends } = found.column;
  const start = starts[row];
  const end = ends[row];
  let hash = end - start;
  let others = 0;
  let continuations = 0;
  let regular = -1;
  let afterOther = 0;
  for (let at = start; at < end; at += 4) {
    let word = view.getInt32(at, true);
    // Pads the last word with letters, which no test minds.
    if (end - at < 4) word = (word & firstBytes(end - at)) | (0x61616161 << ((end - at) << 3));
    const low = word & 0x7f7f7f7f;
    const notSpace = ((low ^ 0x20202020) + 0x7f7f7f7f) | 0 | word;
    regular &= ((low + 0x60606060) | 0 | word) & (notSpace | (notSpace << 8) | afterOther);
    afterOther = notSpace >>> 24;
    others = (others + countHigh(notSpace)) | 0;
    if ((word & HIGH_BITS) !== 0) continuations += countHigh(word & ~(word << 1));
    hash = mix(hash, word);
  }
  const isEmpty = end === start;
  const isOdd = (~regular & HIGH_BITS) !== 0 || (!isEmpty && bytes[end - 1] === SPACE);
  const flags = (isOdd ? ODD_SPACING : 0) | (continuations > 0 ? BEYOND_ASCII : 0);
  found.words[row] = isEmpty ? 0 : ((end - start + 3) & ~3) - others + 1;
  found.characters[row] = end - start - continuations;
  found.digests[row] = hash;
  found.flags[row] = flags;
  found.anyFlags |= flags;
}

function surveyRows(column: TextColumn, like?: TextColumn): Survey {
  const { length } = column;
  const known = like && survey(like);
  const prefixes = like && overlapOf(like, column).prefixes;
  const found: Survey = {
    column,
    words: known?.words.slice() ?? new Int32Array(length),
    characters: known?.characters.slice() ?? new Int32Array(length),
    digests: known?.digests.slice() ?? new Uint32Array(length),
    flags: known?.flags.slice() ?? new Uint8Array(length),
    anyFlags: known?.anyFlags ?? 0,
  };
  for (let row = 0; row < length; row++) if (prefixes === undefined || prefixes[row] !== SAME) surveyRow(found, row);
  return found;
}

/** Rows that are the same in `like` are not scanned again. */
export function survey(column: TextColumn, like?: TextColumn): Survey {
  return column.derive(surveyRows, () => surveyRows(column, like === column ? undefined : like));
}

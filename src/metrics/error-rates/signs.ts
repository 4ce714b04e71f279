import { codePointAt } from "../../text/bytes.js";
import type { TextColumn } from "../../text/column.js";
import { hasMark, normalize } from "../../text/normalize.js";
import { BEYOND_ASCII, survey } from "../../text/survey.js";
import { tidy } from "../../text/tidy.js";
import type { Sink } from "../sink.js";
import type { Pair, Spacing } from "./preparation.js";

// Signs that a score may mislead. Each is a sum over rows, so that shards and threads agree on it.

const SPACE = 32;

const isHanOrKana = (point: number): boolean => point >= 0x3040 && point < 0xa000;
/** Also the main blocks of Thai, Lao, Tibetan, Myanmar and Khmer. */
const isUnspacedScript = (point: number): boolean =>
  (point >= 0xe00 && point < 0x10a0) || (point >= 0x1780 && point < 0x1800) || isHanOrKana(point);

export const tallyRows = (sink: Sink, name: string, rows: readonly number[]): void =>
  sink.tally(name, rows.length, rows);

/** Whether the first characters in which a row's sides differ are one letter in two cases. */
export function startsWithCaseError(ref: TextColumn, hyp: TextColumn, row: number, sharedBytes: number): boolean {
  let inRef = ref.starts[row] + sharedBytes;
  let inHyp = hyp.starts[row] + sharedBytes;
  if (inRef >= ref.ends[row] || inHyp >= hyp.ends[row]) return false;
  const byte = ref.bytes[inRef];
  if (byte < 0x80) return (byte ^ hyp.bytes[inHyp]) === 32 && (byte | 32) >= 97 && (byte | 32) <= 122;
  for (; (ref.bytes[inRef] & 0xc0) === 0x80; inRef--) inHyp--;
  // The alphabets with cases take two bytes a letter.
  if (ref.bytes[inRef] >= 0xe0) return false;
  const [left, right] = [codePointAt(ref.bytes, inRef), codePointAt(hyp.bytes, inHyp)];
  return left !== right && String.fromCodePoint(left).toLowerCase() === String.fromCodePoint(right).toLowerCase();
}

export function tallyUnspaced(ref: TextColumn, sink: Sink): void {
  const { anyFlags, words, characters } = survey(ref);
  const rows: number[] = [];
  for (let row = 0; anyFlags & BEYOND_ASCII && row < ref.length; row++) {
    const hasLongWords = words[row] > 0 && characters[row] >= 5 * words[row];
    if (hasLongWords && isUnspacedScript(codePointAt(ref.bytes, ref.starts[row]))) rows.push(row);
  }
  tallyRows(sink, "unspacedRows", rows);
}

/** The spaces between two Han or kana characters, which take three bytes each. */
function countHanSpaces({ bytes, starts, ends }: TextColumn, row: number): number {
  const isAt = (at: number): boolean => bytes[at] >= 0xe3 && isHanOrKana(codePointAt(bytes, at));
  let count = 0;
  for (let at = starts[row] + 3; at + 3 < ends[row]; at++)
    count += +(bytes[at] === SPACE && isAt(at - 3) && isAt(at + 1));
  return count;
}

/** What spaces within Chinese or Japanese add to the characters of the references, and at least add to the errors. */
export function tallyHanSpaces({ ref, hyp }: Pair, sink: Sink): void {
  const [ofRef, ofHyp] = [survey(ref), survey(hyp)];
  const rows: number[] = [];
  let size = 0;
  let errors = 0;
  for (let row = 0; (ofRef.anyFlags | ofHyp.anyFlags) & BEYOND_ASCII && row < ref.length; row++) {
    const hasSpaces = ofRef.words[row] > 1 || ofHyp.words[row] > 1;
    if (!hasSpaces || !seemsHanOrKana(ref, row)) continue;
    const inRef = countHanSpaces(ref, row);
    const inHyp = countHanSpaces(hyp, row);
    if (inRef + inHyp > 0) rows.push(row);
    size += inRef;
    errors += Math.abs(inRef - inHyp);
  }
  tallyRows(sink, "hanSpaceRows", rows);
  sink.tally("hanSpaceSize", size);
  sink.tally("hanSpaceErrors", errors);
}

/** Tells Chinese and Japanese from other text without reading it: by the first character, or one in the middle. */
function seemsHanOrKana({ bytes, starts, ends }: TextColumn, row: number): boolean {
  let middle = (starts[row] + ends[row]) >> 1;
  while (middle > starts[row] && (bytes[middle] & 0xc0) === 0x80) middle--;
  return isHanOrKana(codePointAt(bytes, starts[row])) || isHanOrKana(codePointAt(bytes, middle));
}

/** Counts the references with a combining mark that no composed letter takes in. */
export function tallyMarks(ref: TextColumn, sink: Sink): void {
  const { flags } = survey(ref);
  const isMarked = (row: number): boolean =>
    (flags[row] & BEYOND_ASCII) !== 0 && hasMark(normalize(ref.strings()[row], "NFC"));
  tallyRows(sink, "markedRows", [...flags.keys()].filter(isMarked));
}

function addEmptyRows({ starts, ends }: TextColumn, rows: Set<number>): void {
  for (let row = 0; row < starts.length; row++) if (starts[row] === ends[row]) rows.add(row);
}

/** The rows that `standard` and `espnet` scoring may count differently. `spacing` is ESPnet's for the metric's tokens. */
export function disputedRows({ ref, hyp }: Pair, spacing: Spacing): Set<number> {
  const rows = new Set<number>();
  for (const column of [ref, hyp]) {
    addEmptyRows(column, rows);
    for (const [row, text] of tidy(column).changed) if (text === "" || text !== spacing(column.at(row))) rows.add(row);
  }
  return rows;
}

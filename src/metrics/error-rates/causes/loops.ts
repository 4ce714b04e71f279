import type { TextColumn } from "../../../text/column.js";
import type { Tokens } from "../../../text/tokens.js";

const LONGEST_UNIT = 8;
const FEWEST_REPEATS = 4;
const FEWEST_WORDS = 10;
/** In any loop, at least this many words in a row equal the word one unit later. So one word in so many is tried. */
const STRIDE = 8;

/** A stretch of words that repeats a few of them. */
export interface Loop {
  start: number;
  end: number;
  unit: number;
}

/** Equal for loops of the same words. */
export const keyOf = ({ ids }: Tokens, { start, unit }: Loop): string =>
  [...new Set(ids.slice(start, start + unit).sort())].join();

function loopAround({ ids, length }: Tokens, at: number, unit: number): Loop | undefined {
  let start = at;
  let end = at + unit;
  while (start > 0 && ids[start - 1] === ids[start - 1 + unit]) start--;
  while (end < length && ids[end] === ids[end - unit]) end++;
  if (end - start < Math.max(FEWEST_WORDS, FEWEST_REPEATS * unit)) return undefined;
  return { start, end, unit };
}

/** The loops in a text, if it has any. They may overlap. */
export function loopsIn(tokens: Tokens): Loop[] | undefined {
  const { ids, length } = tokens;
  if (length < FEWEST_WORDS) return undefined;
  let loops: Loop[] | undefined;
  for (let unit = 1; unit <= LONGEST_UNIT && FEWEST_REPEATS * unit <= length; unit++) {
    for (let at = STRIDE - 1; at + unit < length; at += STRIDE) {
      const loop = ids[at] === ids[at + unit] && loopAround(tokens, at, unit);
      if (!loop) continue;
      loops ??= [];
      loops.push(loop);
      at = loop.end - unit;
    }
  }
  return loops;
}

const ONES = 0x01010101;
const CASE_BITS = 0x20202020;
const isLetter = (byte: number): boolean => ((byte | 32) - 97) >>> 0 < 26;
/** A space, or a sign that may follow a word. */
const isGap = (byte: number): boolean => byte === 32 || byte === 44 || byte === 46;

/**
 * Whether the bytes of a row from `start` to `end` have enough other words for a loop that start like the one at
 * `from`, in any case. It may err towards yes.
 */
function recurs(
  { bytes, view, starts, ends }: TextColumn,
  row: number,
  from: number,
  start: number,
  end: number,
): boolean {
  if (!isLetter(bytes[from])) return true;
  const rowStart = starts[row];
  const rowEnd = ends[row];
  let letters = 1;
  while (letters < 3 && from + letters < rowEnd && isLetter(bytes[from + letters])) letters++;
  const isWhole = bytes[from + letters] === 32 && from + letters < rowEnd;
  const first = Math.imul(bytes[from], ONES);
  const last = Math.imul(bytes[from + letters - 1], ONES);
  const middle = bytes[from + (letters >> 1)] | 32;
  let others = 0;
  for (let at = start; at < end; at += 4) {
    // Tries four places at once, and leaves the answers in their high bits (Warren, Hacker's Delight, 6-1).
    const unlike = ((view.getInt32(at, true) ^ first) | (view.getInt32(at + letters - 1, true) ^ last)) & ~CASE_BITS;
    for (let alike = (unlike - ONES) & ~unlike & 0x80808080; alike !== 0; alike &= alike - 1) {
      const place = at + ((31 - Math.clz32(alike & -alike)) >> 3);
      if (place === from || (place > rowStart && isLetter(bytes[place - 1]))) continue;
      if (isWhole && place + letters < rowEnd && isLetter(bytes[place + letters])) continue;
      others += +((bytes[place + (letters >> 1)] | 32) === middle);
    }
  }
  return others >= FEWEST_REPEATS - 1;
}

/** Whether the word at one end of a stretch comes again within a loop's unit of it. */
function recursWithin({ ids, length }: Tokens, at: number, direction: number): boolean {
  const reach = Math.min(length - 1, LONGEST_UNIT);
  for (let gap = 1; gap <= reach; gap++) if (ids[at + gap * direction] === ids[at]) return true;
  return false;
}

/**
 * A loop that reaches across an end of a stretch takes in the stretch's first or last word, so that word recurs.
 * Testing this on the bytes is faster than reading all the words of the row, and rules out most rows.
 * `words` are those of the stretch, without case and punctuation.
 */
export function mayLoopAcross(text: TextColumn, row: number, start: number, end: number, words: Tokens): boolean {
  const { bytes } = text;
  const rowStart = text.starts[row];
  const rowEnd = text.ends[row];
  const hasBefore = start > rowStart;
  const hasAfter = end < rowEnd;
  const first = start + +(bytes[start] === 32);
  let last = Math.max(first, end - 1);
  while (last > first && isGap(bytes[last])) last--;
  while (last > first && isLetter(bytes[last]) && isLetter(bytes[last - 1])) last--;
  // Across an empty stretch, it takes in the word that follows.
  if (first >= end && !(hasBefore && hasAfter)) return false;
  // Where the word does not recur in the stretch, its repeats lie on the near side, unless the loop spans the stretch.
  if (hasAfter) {
    const isCutOff = words.length > LONGEST_UNIT && !recursWithin(words, words.length - 1, -1);
    if (recurs(text, row, last, isCutOff ? end : rowStart, rowEnd)) return true;
  }
  if (!hasBefore || (hasAfter && last === first)) return false;
  return recurs(text, row, first, rowStart, recursWithin(words, 0, 1) ? rowEnd : start);
}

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
  /** Equal for loops of the same words. */
  key: string;
}

function loopAround({ ids, length }: Tokens, at: number, unit: number): Loop | undefined {
  let start = at;
  let end = at + unit;
  while (start > 0 && ids[start - 1] === ids[start - 1 + unit]) start--;
  while (end < length && ids[end] === ids[end - unit]) end++;
  if (end - start < Math.max(FEWEST_WORDS, FEWEST_REPEATS * unit)) return undefined;
  return { start, end, key: [...new Set(ids.slice(start, start + unit).sort())].join() };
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

/** Whether enough words of a row for a loop start with the letters at `from`, in any case. It may err towards yes. */
function recurs({ bytes, view, starts, ends }: TextColumn, row: number, from: number): boolean {
  const start = starts[row];
  const end = ends[row];
  if (!isLetter(bytes[from])) return true;
  // Three letters are compared. Those of a shorter word are compared more than once.
  const second = +(from + 1 < end && isLetter(bytes[from + 1]));
  const third = second + (second & +(from + 2 < end && isLetter(bytes[from + 2])));
  const a = Math.imul(bytes[from], ONES);
  const b = Math.imul(bytes[from + second], ONES);
  const c = Math.imul(bytes[from + third], ONES);
  let found = +((bytes[start] | 32) === (bytes[from] | 32));
  // Each test runs on four bytes at once, and leaves its answer in their high bits (Warren, Hacker's Delight, 6-1).
  for (let at = start + 1; at < end; at += 4) {
    const unlike =
      ((view.getInt32(at, true) ^ a) | (view.getInt32(at + second, true) ^ b) | (view.getInt32(at + third, true) ^ c)) &
      ~CASE_BITS;
    const before = view.getInt32(at - 1, true);
    const low = (before & 0x7f7f7f7f) | CASE_BITS;
    const afterLetter = (low + 0x1f1f1f1f) & ~(low + 0x05050505) & ~before;
    found += Math.imul((((unlike - ONES) & ~unlike & ~afterLetter) >>> 7) & ONES, ONES) >>> 24;
  }
  return found >= FEWEST_REPEATS;
}

/**
 * A loop that reaches across an end of a stretch takes in the stretch's first or last word, so that word recurs.
 * Testing this on the bytes is faster than reading all the words of the row, and rules out most rows.
 */
export function mayLoopAcross(text: TextColumn, row: number, start: number, end: number): boolean {
  const { bytes } = text;
  const hasBefore = start > text.starts[row];
  const hasAfter = end < text.ends[row];
  const first = start + +(bytes[start] === 32);
  // Across an empty stretch, it takes in the word that follows.
  if (first >= end) return hasBefore && hasAfter && recurs(text, row, first);
  if (hasBefore && recurs(text, row, first)) return true;
  let last = end - 1;
  while (last > first && isGap(bytes[last])) last--;
  while (last > first && isLetter(bytes[last]) && isLetter(bytes[last - 1])) last--;
  return hasAfter && !(hasBefore && last === first) && recurs(text, row, last);
}

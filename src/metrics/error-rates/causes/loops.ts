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

const CASE_BITS = 0x20202020;
const isLetter = (byte: number): boolean => ((byte | 32) - 97) >>> 0 < 26;
/** A space, or a sign that may follow a word. */
const isGap = (byte: number): boolean => byte === 32 || byte === 44 || byte === 46;

/** Whether up to three ASCII letters occur in a row as often as a loop's would, in any case. It may err towards yes. */
function recurs({ bytes, view, starts, ends }: TextColumn, row: number, from: number, count: number): boolean {
  if (count === 0) return true;
  // Fewer letters than three are tested more than once.
  const second = count >> 1;
  const third = count - 1;
  const a = Math.imul(bytes[from], 0x01010101);
  const b = Math.imul(bytes[from + second], 0x01010101);
  const c = Math.imul(bytes[from + third], 0x01010101);
  let found = 0;
  for (let at = starts[row], end = ends[row] - third; at < end; at += 4) {
    const unlike =
      ((view.getInt32(at, true) ^ a) | (view.getInt32(at + second, true) ^ b) | (view.getInt32(at + third, true) ^ c)) &
      ~CASE_BITS;
    // Counts the bytes that are zero, four at a time (Warren, Hacker's Delight, 6-1).
    found += Math.imul((((unlike - 0x01010101) & ~unlike) >>> 7) & 0x01010101, 0x01010101) >>> 24;
  }
  return found >= FEWEST_REPEATS;
}

/**
 * A loop that reaches past a stretch of a row takes in the word before it or the word after it, so that word's letters
 * recur. Testing this on the bytes is several times faster than reading all the words, and rules out most rows.
 */
export function mayLoopAcross(text: TextColumn, row: number, start: number, end: number): boolean {
  const { bytes } = text;
  const rowStart = text.starts[row];
  const rowEnd = text.ends[row];
  let before = start;
  let after = end;
  let count = 0;
  while (before > rowStart && isGap(bytes[before - 1])) before--;
  while (count < 3 && before - count > rowStart && isLetter(bytes[before - count - 1])) count++;
  if (before > rowStart && recurs(text, row, before - count, count)) return true;
  while (after < rowEnd && bytes[after] === 32) after++;
  for (count = 0; count < 3 && after + count < rowEnd && isLetter(bytes[after + count]); ) count++;
  return after < rowEnd && recurs(text, row, after, count);
}

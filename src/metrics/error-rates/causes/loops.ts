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

function loopAround({ ids, length }: Tokens, at: number, unit: number): Loop {
  let start = at;
  let end = at + unit;
  while (start > 0 && ids[start - 1] === ids[start - 1 + unit]) start--;
  while (end < length && ids[end] === ids[end - unit]) end++;
  const isLoop = end - start >= Math.max(FEWEST_WORDS, FEWEST_REPEATS * unit);
  return { start, end, key: isLoop ? [...new Set(ids.slice(start, start + unit).sort())].join() : "" };
}

/** The loops in a text, if it has any. They may overlap. */
export function loopsIn(tokens: Tokens): Loop[] | undefined {
  const { ids, length } = tokens;
  let loops: Loop[] | undefined;
  for (let unit = 1; unit <= LONGEST_UNIT && FEWEST_REPEATS * unit <= length; unit++) {
    for (let at = STRIDE - 1; at + unit < length; at += STRIDE) {
      if (ids[at] !== ids[at + unit]) continue;
      const loop = loopAround(tokens, at, unit);
      if (loop.key === "") continue;
      loops ??= [];
      loops.push(loop);
      at = loop.end - unit;
    }
  }
  return loops;
}

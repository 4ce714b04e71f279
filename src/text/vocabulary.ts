import { firstBytes, spacesIn } from "./bytes.js";
import type { TextColumn } from "./column.js";
import { StringTable } from "./string-table.js";

const CACHE_BITS = 15;
const LONGEST_CACHED = 11;
/** By a word's length, in entries of four: which of its first four bytes belong to it, which of the next, and so on. */
const MASKS = Int32Array.from({ length: 4 * (LONGEST_CACHED + 1) }, (_, at) => {
  const bytes = Math.max(0, (at >> 2) - 4 * (at & 3));
  return bytes < 4 ? firstBytes(bytes) : -1;
});

/** How many of the four bytes from `at` come before a space. */
const beforeSpace = (view: DataView, at: number): number => Math.clz32(spacesIn(view.getInt32(at))) >> 3;

/** Numbers words. Most are short, and are found by their bytes in a cache, with no loop over them. */
export class Vocabulary {
  readonly words = new StringTable();
  /** Entries of four: three for a word's bytes and its length, and its id. */
  private readonly cache = new Int32Array(4 << CACHE_BITS);

  /** Writes the ids of the words in a stretch of text, from `from` on, and returns the index after the last. */
  read({ view }: TextColumn, start: number, end: number, ids: Int32Array, from = 0): number {
    const { cache } = this;
    let count = from;
    for (let at = start | 0, toSpace = 0; at < end; at = (at + toSpace + 1) | 0) {
      toSpace = beforeSpace(view, at);
      toSpace = (toSpace + (beforeSpace(view, (at + 4) | 0) & ((3 - toSpace) >> 31))) | 0;
      toSpace = (toSpace + (beforeSpace(view, (at + 8) | 0) & ((7 - toSpace) >> 31))) | 0;
      for (let more = toSpace - 8; more === 4 && at + toSpace < end; toSpace += more)
        more = beforeSpace(view, at + toSpace);
      const length = Math.min(end - at, toSpace);
      if (length > LONGEST_CACHED) ids[count++] = this.words.add(view, at, at + length);
      else if (length > 0) {
        const first = view.getInt32(at, true) & MASKS[length << 2];
        const second = view.getInt32((at + 4) | 0, true) & MASKS[(length << 2) | 1];
        const third = (view.getInt32((at + 8) | 0, true) & MASKS[(length << 2) | 2]) | (length << 24);
        const hash = Math.imul(first ^ Math.imul(second ^ Math.imul(third, 0xc2b2ae35), 0x85ebca6b), 0x9e3779b1);
        const entry = (hash >>> (32 - CACHE_BITS)) << 2;
        if (((cache[entry] ^ first) | (cache[entry | 1] ^ second) | (cache[entry | 2] ^ third)) !== 0) {
          cache[entry] = first;
          cache[entry | 1] = second;
          cache[entry | 2] = third;
          cache[entry | 3] = this.words.add(view, at, at + length);
        }
        ids[count++] = cache[entry | 3];
      }
    }
    return count;
  }
}

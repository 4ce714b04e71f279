import { firstBytes } from "./bytes.js";
import type { TextColumn } from "./column.js";
import { StringTable } from "./string-table.js";

const SPACE = 32;
const CACHE_BITS = 14;
/** By a word's length: which of its first four bytes, and of its next four, belong to it. */
const LOW_MASKS = Int32Array.from({ length: 8 }, (_, length) => (length < 4 ? firstBytes(length) : -1));
const HIGH_MASKS = Int32Array.from({ length: 8 }, (_, length) => (length < 4 ? 0 : firstBytes(length - 4)));

/** How many bytes of a little-endian word come before its first space: 0 to 4. */
function beforeSpace(word: number): number {
  const others = word ^ 0x20202020;
  const spaces = (others - 0x01010101) & ~others & 0x80808080;
  return (32 - Math.clz32((spaces - 1) & ~spaces)) >> 3;
}

/** Numbers words. Most have under eight bytes, and are found by those bytes in a cache, with no loop over them. */
export class Vocabulary {
  readonly words = new StringTable();
  /** Entries of four: a word's low bytes, its high bytes with its length, its id, and a spare. */
  private readonly cache = new Int32Array(4 << CACHE_BITS);

  /** Writes the ids of the words in a stretch of text, from `from` on, and returns the index after the last. */
  read({ bytes, view }: TextColumn, start: number, end: number, ids: Int32Array, from = 0): number {
    const { cache } = this;
    let count = from;
    for (let at = start; at < end; ) {
      const first = view.getInt32(at, true);
      const second = view.getInt32(at + 4, true);
      const inFirst = beforeSpace(first);
      let length = Math.min(end - at, inFirst + (beforeSpace(second) & -(inFirst >> 2)));
      if (length === 8) {
        while (at + length < end && bytes[at + length] !== SPACE) length++;
        ids[count++] = this.words.add(view, at, at + length);
      } else if (length > 0) {
        const low = first & LOW_MASKS[length];
        const high = (second & HIGH_MASKS[length]) | (length << 24);
        const entry = (Math.imul(low ^ Math.imul(high, 0x85ebca6b), 0x9e3779b1) >>> (32 - CACHE_BITS)) << 2;
        if (cache[entry] !== low || cache[entry + 1] !== high) {
          cache[entry] = low;
          cache[entry + 1] = high;
          cache[entry + 2] = this.words.add(view, at, at + length);
        }
        ids[count++] = cache[entry + 2];
      }
      at += length + 1;
    }
    return count;
  }
}

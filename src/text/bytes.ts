/** Scans go four bytes at a time and may read or write this far past the end of a text. */
export const SLACK = 12;

/** Selects the first 0 to 3 bytes of a little-endian word. */
export const firstBytes = (count: number): number => ~(-1 << (count << 3));

// These test four bytes at once, and leave the answers in their high bits (Warren, Hacker's Delight, 6-1).
export const HIGH_BITS = 0x80808080 | 0;
export const spacesIn = (word: number): number =>
  ~((((word & 0x7f7f7f7f) ^ 0x20202020) + 0x7f7f7f7f) | word) & HIGH_BITS;
/** The bytes that do not start a character. */
export const continuationsIn = (word: number): number => word & ~(word << 1) & HIGH_BITS;
export const countHigh = (bits: number): number => Math.imul(bits >>> 7, 0x01010101) >>> 24;
/** How many bytes come before the first that is marked: 0 to 4. */
export const beforeHigh = (bits: number): number => (32 - Math.clz32((bits - 1) & ~bits)) >> 3;

export const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** A buffer that crosses to another thread arrives as a plain array. */
export const asBuffer = (bytes: Uint8Array): Uint8Array =>
  bytes instanceof Buffer ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

export function decode(bytes: Uint8Array, start: number, end: number): string {
  return (asBuffer(bytes) as Buffer).toString("utf8", start, end);
}

/** The length of the UTF-8 sequence that starts with this byte. */
export const sequenceLength = (lead: number): number => (lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4);

/** Most scripts of Asia take three bytes a character. */
export const startsWithThreeBytes = (word: number): boolean => (word & 0xf0) === 0xe0;
export const threeBytePoint = (word: number): number =>
  ((word & 15) << 12) | ((word >> 2) & 0xfc0) | ((word >> 16) & 63);

/** The code point whose UTF-8 starts a little-endian word. */
export function codePointIn(word: number): number {
  if ((word & 0x80) === 0) return word & 0x7f;
  if (startsWithThreeBytes(word)) return threeBytePoint(word);
  if ((word & 0x20) === 0) return ((word & 31) << 6) | ((word >> 8) & 63);
  return ((word & 7) << 18) | ((word & 0x3f00) << 4) | ((word >> 10) & 0xfc0) | ((word >> 24) & 63);
}

export const codePointAt = (bytes: Uint8Array, at: number): number =>
  codePointIn(bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24));

/** Copies a range to `at`, and returns where the copy ends. */
export function copyBytes(source: DataView, start: number, end: number, target: DataView, at: number): number {
  const count = end - start;
  for (let from = start | 0, to = at | 0; from < end; from = (from + 4) | 0, to = (to + 4) | 0)
    target.setInt32(to, source.getInt32(from, true), true);
  return at + count;
}

/** How many of the first `limit` bytes from `a` and `b` agree. */
export function commonPrefix(left: DataView, a: number, right: DataView, b: number, limit: number): number {
  for (let same = 0; same < limit; same += 4) {
    const difference = left.getInt32(a + same, true) ^ right.getInt32(b + same, true);
    if (difference !== 0) return Math.min(limit, same + ((31 - Math.clz32(difference & -difference)) >> 3));
  }
  return limit;
}

/** How many of the last `limit` bytes before `a` and `b` agree. */
export function commonSuffix(left: DataView, a: number, right: DataView, b: number, limit: number): number {
  let same = 0;
  for (; same + 4 <= limit; same += 4) {
    const difference = left.getInt32(a - same - 4, true) ^ right.getInt32(b - same - 4, true);
    if (difference !== 0) return same + (Math.clz32(difference) >> 3);
  }
  while (same < limit && left.getUint8(a - same - 1) === right.getUint8(b - same - 1)) same++;
  return same;
}

/** One step of a 32-bit hash. For a fixed `hash` it is one-to-one in `word`, and the other way round. */
export function mix(hash: number, word: number): number {
  const product = Math.imul(hash ^ word, 0x9e3779b1);
  return product ^ (product >>> 15);
}

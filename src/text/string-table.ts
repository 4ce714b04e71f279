import { ByteWriter } from "./byte-writer.js";
import { commonPrefix, decode, firstBytes, mix } from "./bytes.js";
import type { TextColumn } from "./column.js";

const NEWLINE = 10;
const BY_BYTES = 1;
/** As numbers sort. */
const BY_LENGTH_FIRST = 2;

function hashOf(view: DataView, start: number, end: number): number {
  let hash = end - start;
  let at = start;
  for (; at + 4 <= end; at += 4) hash = mix(hash, view.getInt32(at, true));
  return mix(mix(hash, view.getInt32(at, true) & firstBytes(end - at)), 0);
}

function freeSlot(slots: Int32Array, hash: number): number {
  const mask = slots.length - 1;
  let slot = (hash << 1) & mask;
  while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
  return slot;
}

/**
 * Numbers distinct strings from 0, in order of arrival, without decoding them.
 * The hash only finds candidates: two strings are one only if all their bytes agree.
 */
export class StringTable {
  size = 0;
  private readonly pool = new ByteWriter();
  private starts = new Int32Array(64);
  /** Pairs of hash and index + 1, probed linearly. */
  private slots = new Int32Array(256);
  private probe: ByteWriter | undefined;
  /** How many of the strings are in `slots`. */
  private indexed = 0;
  /** The orders in which `addNew` has had its strings so far. */
  private ascending = BY_BYTES | BY_LENGTH_FIRST;

  /** The strings' bytes, each followed by a newline. */
  get lines(): Uint8Array {
    return this.pool.written();
  }

  /** Returns the string's index, which is the old `size` if it is new. */
  add(view: DataView, start: number, end: number): number {
    if (this.indexed < this.size) this.indexAll();
    const hash = hashOf(view, start, end);
    const slot = this.slotOf(hash, view, start, end);
    const found = this.slots[slot + 1];
    if (found !== 0) return found - 1;
    this.ascending = 0;
    this.append(view, start, end);
    this.index(slot, hash);
    return this.size - 1;
  }

  /** Adds a string, and says whether it is new. Strings that come sorted, as ids tend to, are, and need no hashing. */
  addNew(view: DataView, start: number, end: number): boolean {
    const { size } = this;
    if (size > 0 && this.ascending !== 0) this.ascending &= this.ordersAfter(size - 1, view, start, end);
    if (this.ascending === 0) return this.add(view, start, end) === size;
    this.append(view, start, end);
    return true;
  }

  /** Returns the string's index, or -1. */
  find(view: DataView, start: number, end: number): number {
    if (this.indexed < this.size) this.indexAll();
    return this.slots[this.slotOf(hashOf(view, start, end), view, start, end) + 1] - 1;
  }

  /**
   * `find` for each row. In a large table that is a wait for memory at each of three steps, so the first passes fetch
   * what the last will need. They have no branches, and the processor can wait for many rows at once.
   */
  findEach({ view, starts, ends, length }: TextColumn): Int32Array {
    if (this.indexed < this.size) this.indexAll();
    const { slots, pool } = this;
    const hashes = starts.map((start, row) => hashOf(view, start, ends[row]));
    const found = new Int32Array(length);
    for (let row = 0; row < length; row++) found[row] = slots[((hashes[row] << 1) & (slots.length - 1)) + 1];
    for (let row = 0; row < length; row++) found[row] = pool.bytes[this.starts[found[row]] - +(found[row] > 0)];
    for (let row = 0; row < length; row++)
      found[row] = slots[this.slotOf(hashes[row], view, starts[row], ends[row]) + 1] - 1;
    return found;
  }

  /** Like `find`, for strings that are mostly sought in their order. It looks on from `from`, and needs no index if they are. */
  findOnward(from: number, view: DataView, start: number, end: number): number {
    if (this.indexed < this.size)
      for (let at = from; at < this.size; at++) if (this.isAt(at, view, start, end)) return at;
    return this.find(view, start, end);
  }

  /** Whether one string sorts before another, by their bytes. */
  precedes(index: number, other: number): boolean {
    return (this.ordersAfter(index, this.pool.view, this.starts[other], this.starts[other + 1] - 1) & BY_BYTES) !== 0;
  }

  addText(text: string): number {
    const { view, length } = this.encode(text);
    return this.add(view, 0, length);
  }

  findText(text: string): number {
    const { view, length } = this.encode(text);
    return this.find(view, 0, length);
  }

  addNewFrom(other: StringTable, index: number): boolean {
    return this.addNew(other.pool.view, other.starts[index], other.starts[index + 1] - 1);
  }

  findFrom(other: StringTable, index: number): number {
    return this.find(other.pool.view, other.starts[index], other.starts[index + 1] - 1);
  }

  at(index: number): string {
    return decode(this.pool.bytes, this.starts[index], this.starts[index + 1] - 1);
  }

  /** Where a string starts in `lines`. It ends one byte before the next one's start. */
  startOf(index: number): number {
    return this.starts[index];
  }

  /** The same bytes as `lines`, with room to read past the end. Valid until the next string is added. */
  get view(): DataView {
    return this.pool.view;
  }

  private encode(text: string): ByteWriter {
    this.probe ??= new ByteWriter();
    this.probe.length = 0;
    this.probe.text(text);
    return this.probe;
  }

  private isAt(index: number, view: DataView, start: number, end: number): boolean {
    const known = this.starts[index];
    const length = end - start;
    return (
      this.starts[index + 1] - 1 - known === length &&
      commonPrefix(this.pool.view, known, view, start, length) === length
    );
  }

  private slotOf(hash: number, view: DataView, start: number, end: number): number {
    const { slots } = this;
    const mask = slots.length - 1;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const next = slots[slot + 1];
      if (next === 0 || (slots[slot] === hash && this.isAt(next - 1, view, start, end))) return slot;
    }
  }

  /** The orders in which a string comes after the one at `index`. */
  private ordersAfter(index: number, view: DataView, start: number, end: number): number {
    const last = this.starts[index];
    const lastLength = this.starts[index + 1] - 1 - last;
    const length = end - start;
    const shorter = Math.min(length, lastLength);
    const same = commonPrefix(this.pool.view, last, view, start, shorter);
    const isAfter = same === shorter ? length > lastLength : view.getUint8(start + same) > this.pool.bytes[last + same];
    return (isAfter ? BY_BYTES : 0) | (length > lastLength || (length === lastLength && isAfter) ? BY_LENGTH_FIRST : 0);
  }

  private append(view: DataView, start: number, end: number): void {
    this.pool.copy(view, start, end);
    this.pool.byte(NEWLINE);
    const size = ++this.size;
    if (size === this.starts.length) {
      const starts = new Int32Array(4 * size);
      starts.set(this.starts);
      this.starts = starts;
    }
    this.starts[size] = this.pool.length;
  }

  private index(slot: number, hash: number): void {
    this.slots[slot] = hash;
    this.slots[slot + 1] = ++this.indexed;
    if (8 * this.indexed > 3 * this.slots.length) this.makeRoom(this.indexed);
  }

  private indexAll(): void {
    this.makeRoom(this.size);
    const { pool, starts } = this;
    for (let at = this.indexed; at < this.size; at++) {
      const hash = hashOf(pool.view, starts[at], starts[at + 1] - 1);
      this.index(freeSlot(this.slots, hash), hash);
    }
  }

  private makeRoom(count: number): void {
    const old = this.slots;
    let length = old.length;
    while (8 * count > 3 * length) length *= 2;
    if (length === old.length) return;
    const slots = new Int32Array(length);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      const slot = freeSlot(slots, old[from]);
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}

import { ByteWriter } from "./byte-writer.js";
import { commonPrefix, decode, firstBytes, mix } from "./bytes.js";

const NEWLINE = 10;

function hashOf(view: DataView, start: number, end: number): number {
  let hash = end - start;
  let at = start;
  for (; at + 4 <= end; at += 4) hash = mix(hash, view.getInt32(at, true));
  return mix(mix(hash, view.getInt32(at, true) & firstBytes(end - at)), 0);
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

  /** The strings' bytes, each followed by a newline. */
  get lines(): Uint8Array {
    return this.pool.written();
  }

  /** Returns the string's index, which is the old `size` if it is new. */
  add(view: DataView, start: number, end: number): number {
    const hash = hashOf(view, start, end);
    const slot = this.slotOf(hash, view, start, end);
    const found = this.slots[slot + 1];
    return found !== 0 ? found - 1 : this.insert(slot, hash, view, start, end);
  }

  /** Returns the string's index, or -1. */
  find(view: DataView, start: number, end: number): number {
    return this.slots[this.slotOf(hashOf(view, start, end), view, start, end) + 1] - 1;
  }

  addText(text: string): number {
    const { view, length } = this.encode(text);
    return this.add(view, 0, length);
  }

  findText(text: string): number {
    const { view, length } = this.encode(text);
    return this.find(view, 0, length);
  }

  addFrom(other: StringTable, index: number): number {
    return this.add(other.pool.view, other.starts[index], other.starts[index + 1] - 1);
  }

  findFrom(other: StringTable, index: number): number {
    return this.find(other.pool.view, other.starts[index], other.starts[index + 1] - 1);
  }

  at(index: number): string {
    return decode(this.pool.bytes, this.starts[index], this.starts[index + 1] - 1);
  }

  private encode(text: string): ByteWriter {
    this.probe ??= new ByteWriter();
    this.probe.length = 0;
    this.probe.text(text);
    return this.probe;
  }

  private slotOf(hash: number, view: DataView, start: number, end: number): number {
    const { slots, starts } = this;
    const mask = slots.length - 1;
    const length = end - start;
    for (let slot = (hash << 1) & mask; ; slot = (slot + 2) & mask) {
      const next = slots[slot + 1];
      if (next === 0) return slot;
      if (slots[slot] !== hash) continue;
      const known = starts[next - 1];
      if (starts[next] - 1 - known === length && commonPrefix(this.pool.view, known, view, start, length) === length) {
        return slot;
      }
    }
  }

  private insert(slot: number, hash: number, view: DataView, start: number, end: number): number {
    this.pool.copy(view, start, end);
    this.pool.byte(NEWLINE);
    const size = ++this.size;
    if (size === this.starts.length) {
      const starts = new Int32Array(2 * size);
      starts.set(this.starts);
      this.starts = starts;
    }
    this.starts[size] = this.pool.length;
    this.slots[slot] = hash;
    this.slots[slot + 1] = size;
    if (8 * size > 3 * this.slots.length) this.rehash();
    return size - 1;
  }

  private rehash(): void {
    const old = this.slots;
    const slots = new Int32Array(2 * old.length);
    const mask = slots.length - 1;
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue;
      let slot = (old[from] << 1) & mask;
      while (slots[slot + 1] !== 0) slot = (slot + 2) & mask;
      slots[slot] = old[from];
      slots[slot + 1] = old[from + 1];
    }
    this.slots = slots;
  }
}

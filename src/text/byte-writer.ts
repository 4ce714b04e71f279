import { SLACK, viewOf } from "./bytes.js";

/** From this length on, one native copy beats a loop. */
const LONG_COPY = 512;

/** A growing buffer, tuned for many short appends. */
export class ByteWriter {
  bytes: Uint8Array;
  view: DataView;
  length = 0;

  constructor(capacity = 1024) {
    this.bytes = Buffer.allocUnsafeSlow(capacity + SLACK);
    this.view = viewOf(this.bytes);
  }

  reserve(extra: number): void {
    if (this.length + extra + SLACK > this.bytes.length) this.grow(extra);
  }

  private grow(extra: number): void {
    const larger = Buffer.allocUnsafeSlow(Math.max(2 * this.bytes.length, this.length + extra + SLACK));
    larger.set(this.written());
    this.bytes = larger;
    this.view = viewOf(larger);
  }

  byte(value: number): void {
    this.reserve(1);
    this.bytes[this.length++] = value;
  }

  int32(value: number): void {
    this.reserve(4);
    this.view.setInt32(this.length, value, true);
    this.length += 4;
  }

  repeat(value: number, count: number): void {
    this.reserve(count);
    const { view, length } = this;
    const word = Math.imul(value, 0x01010101);
    for (let at = 0; at < count; at += 4) view.setInt32(length + at, word, true);
    this.length += count;
  }

  copy(source: DataView, start: number, end: number): void {
    const count = end - start;
    this.reserve(count);
    const { view, length } = this;
    if (count >= LONG_COPY) this.bytes.set(new Uint8Array(source.buffer, source.byteOffset + start, count), length);
    else for (let at = 0; at < count; at += 4) view.setInt32(length + at, source.getInt32(start + at, true), true);
    this.length += count;
  }

  append(other: ByteWriter): void {
    this.copy(other.view, 0, other.length);
  }

  text(text: string): void {
    this.reserve(3 * text.length);
    this.length += (this.bytes as Buffer).write(text, this.length);
  }

  /** A view of what was written, valid until the next write. */
  written(): Uint8Array {
    return this.bytes.subarray(0, this.length);
  }
}

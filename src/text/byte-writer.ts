import { copyBytes, SLACK, viewOf } from "./bytes.js";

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

  copy(source: DataView, start: number, end: number): void {
    this.reserve(end - start);
    this.length = copyBytes(source, start, end, this.view, this.length);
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

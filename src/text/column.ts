import { isAscii } from "node:buffer";
import { ByteWriter } from "./byte-writer.js";
import { asBuffer, commonPrefix, copyBytes, decode, SLACK, viewOf } from "./bytes.js";

const NEWLINE = 10;

/** What a column is made of. It can cross to another thread. */
export interface ColumnData {
  /** Valid UTF-8 within each row, and at least `SLACK` bytes longer than the last one needs. */
  bytes: Uint8Array;
  starts: Int32Array;
  ends: Int32Array;
}

/** Rows of text, held as ranges of UTF-8 so that scoring them decodes nothing. */
export class TextColumn implements ColumnData {
  readonly bytes: Uint8Array;
  readonly view: DataView;
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly length: number;
  private derived: Map<unknown, unknown> | undefined;

  constructor({ bytes, starts, ends }: ColumnData) {
    this.bytes = asBuffer(bytes);
    this.view = viewOf(bytes);
    this.starts = starts;
    this.ends = ends;
    this.length = starts.length;
  }

  /** With `into`, the column is valid until that is written to again. */
  static from(texts: readonly string[] | TextColumn, into?: ByteWriter): TextColumn {
    if (texts instanceof TextColumn) return texts;
    const joined = texts.join("\n");
    if (into) {
      into.length = 0;
      into.text(joined);
    }
    const bytes = into ? into.bytes : Buffer.from(joined + "\n".repeat(SLACK));
    const isPlain = (into ? into.length : bytes.length - SLACK) === joined.length;
    const starts = new Int32Array(texts.length);
    const ends = new Int32Array(texts.length);
    for (let row = 0, at = 0; row < texts.length; row++, at++) {
      starts[row] = at;
      at += isPlain ? texts[row].length : Buffer.byteLength(texts[row]);
      ends[row] = at;
    }
    return new TextColumn({ bytes, starts, ends });
  }

  /** A column whose rows are these texts, and which remembers them. */
  static keeping(texts: readonly string[]): TextColumn {
    const column = TextColumn.from(texts);
    column.derive(decodeRows, () => texts);
    return column;
  }

  at(row: number): string {
    return decode(this.bytes, this.starts[row], this.ends[row]);
  }

  strings(): readonly string[] {
    return this.derive(decodeRows, decodeRows);
  }

  /** Computes something once for all the metrics that read this column. */
  derive<T>(key: unknown, make: (column: TextColumn) => T): T {
    this.derived ??= new Map();
    if (!this.derived.has(key)) this.derived.set(key, make(this));
    return this.derived.get(key) as T;
  }

  slice(from: number, to: number): TextColumn {
    return new TextColumn({ bytes: this.bytes, starts: this.starts.slice(from, to), ends: this.ends.slice(from, to) });
  }

  pick(rows: readonly number[]): TextColumn {
    const of = (bounds: Int32Array): Int32Array => Int32Array.from(rows, (row) => bounds[row]);
    return new TextColumn({ bytes: this.bytes, starts: of(this.starts), ends: of(this.ends) });
  }

  /** Whether one row sorts before another, by their bytes. */
  precedes(row: number, other: number): boolean {
    const { view, bytes, starts, ends } = this;
    const length = ends[row] - starts[row];
    const otherLength = ends[other] - starts[other];
    const shorter = Math.min(length, otherLength);
    const same = commonPrefix(view, starts[row], view, starts[other], shorter);
    return same === shorter ? length < otherLength : bytes[starts[row] + same] < bytes[starts[other] + same];
  }

  /** The bytes of the rows, with one more after each. */
  size(): number {
    const { length, starts, ends } = this;
    let size = length;
    for (let row = 0; row < length; row++) size += ends[row] - starts[row];
    return size;
  }

  /** The stretch of the buffer that the rows take, if they are in order and make up at least half of it. */
  span(): [start: number, end: number] | undefined {
    const { length, starts, ends } = this;
    for (let row = 1; row < length; row++) if (starts[row] < ends[row - 1]) return undefined;
    return length > 0 && ends[length - 1] - starts[0] < 2 * this.size() ? [starts[0], ends[length - 1]] : undefined;
  }

  /** The same rows, in order, in a buffer of their own. */
  packed(allocate: (size: number) => Uint8Array = Buffer.allocUnsafeSlow): ColumnData {
    const span = this.span();
    // V8 copies into shared memory byte by byte unless both sides are aligned alike.
    if (span) span[0] &= ~7;
    const [starts, ends] = [this.starts.slice(), this.ends.slice()];
    let size = 0;
    for (let row = 0; row < starts.length; row++) {
      const start = span ? starts[row] - span[0] : size;
      size = start + ends[row] - starts[row];
      starts[row] = start;
      ends[row] = size;
    }
    const bytes = allocate(size + SLACK);
    const view = viewOf(bytes);
    if (span) bytes.set(this.bytes.subarray(...span));
    else
      for (let row = 0; row < starts.length; row++)
        copyBytes(this.view, this.starts[row], this.ends[row], view, starts[row]);
    return { bytes, starts, ends };
  }

  /** A copy in which some rows have another text. */
  with(replacements: ReadonlyMap<number, string>): TextColumn {
    if (replacements.size === 0) return this;
    const size = this.size();
    const copy = new ColumnBuilder(size + (size >> 3));
    for (let row = 0; row < this.length; row++) {
      const text = replacements.get(row);
      if (text === undefined) copy.addRow(this, row);
      else copy.addText(text);
    }
    return new TextColumn(copy.data());
  }
}

/** Rows that lie close together in ASCII are decoded in one go and then cut, which is several times faster. */
function decodeRows(column: TextColumn): readonly string[] {
  const { bytes, starts, ends, length } = column;
  const span = column.span();
  const whole = span && isAscii(bytes.subarray(...span)) ? (bytes as Buffer).toString("latin1", ...span) : undefined;
  const texts: string[] = [];
  for (let row = 0; row < length; row++) {
    texts.push(whole === undefined ? column.at(row) : whole.slice(starts[row] - starts[0], ends[row] - starts[0]));
  }
  return texts;
}

export class ColumnBuilder {
  /** A row may also be written here, and then ended. */
  readonly writer: ByteWriter;
  private readonly bounds = new ByteWriter();

  constructor(capacity?: number) {
    this.writer = new ByteWriter(capacity);
  }

  get byteLength(): number {
    return this.writer.length;
  }

  addRow(column: TextColumn, row: number): void {
    this.writer.copy(column.view, column.starts[row], column.ends[row]);
    this.endRow();
  }

  addText(text: string): void {
    this.writer.text(text);
    this.endRow();
  }

  append(column: TextColumn): void {
    for (let row = 0; row < column.length; row++) this.addRow(column, row);
  }

  data(): ColumnData {
    const ends = new Int32Array(this.bounds.length / 4);
    const starts = new Int32Array(ends.length);
    for (let row = 0; row < ends.length; row++) {
      starts[row] = row === 0 ? 0 : ends[row - 1] + 1;
      ends[row] = this.bounds.view.getInt32(4 * row, true);
    }
    return { bytes: this.writer.bytes, starts, ends };
  }

  endRow(): void {
    this.bounds.int32(this.writer.length);
    this.writer.byte(NEWLINE);
  }
}

import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { InputError } from "../support/errors.js";
import { onFile } from "../support/file-errors.js";
import { IS_LFS_POINTER, LFS_OPENING } from "../support/lfs.js";
import { decode, SLACK, viewOf } from "../text/bytes.js";
import { TextColumn } from "../text/column.js";

export const MAX_LINE_BYTES = 32 << 20;
/** A batch ends early once it holds this much. */
export const BATCH_BYTES = 16 << 20;
const READ_BYTES = 64 << 10;
const NUL = 0;
const LF = 10;
const CR = 13;
export const NOT_UTF8 = "the file is not UTF-8 text. Save it as UTF-8.";
const CONFLICT_MARKER = /^(?:<{7}|>{7}|\|{7}|={7})(?: |$)/;

export interface Lines {
  /** Valid until the next read. */
  text: TextColumn;
  /** Each line's number in the file, from 1. */
  numbers: Int32Array;
}

/** Text files hold no NUL, but UTF-16 is full of them and would otherwise pass. */
const isText = (bytes: Uint8Array): boolean => isUtf8(bytes) && !bytes.includes(NUL);

/** Streams the lines of a UTF-8 file, by default the non-empty ones, and refuses files that are not the text they should be. */
export class LineReader {
  private readonly descriptor: number;
  /** Holds the file's bytes up to `filled`, then an LF and a CR that stop every search. */
  private bytes: Uint8Array;
  private view: DataView;
  private readonly readSize: number;
  private position = 0;
  private filled = 0;
  /** The next of each from `position` on, or less if it has to be looked for. */
  private nextLf = -1;
  private nextCr = -1;
  private atEnd = false;
  private lineNumber = 0;
  bytesRead = 0;

  constructor(
    path: string,
    readonly shownAs: string,
    private readonly options: { keepsEmpty?: boolean } = {},
  ) {
    this.descriptor = onFile("read", shownAs, () => openSync(path, "r"));
    // A large buffer for each of a folder's small files would keep the garbage collector busy. A pipe has no size.
    this.readSize = Math.min(READ_BYTES, (fstatSync(this.descriptor).size || READ_BYTES) + SLACK);
    this.bytes = Buffer.allocUnsafeSlow(4 * this.readSize);
    this.view = viewOf(this.bytes);
  }

  /** The next lines, up to `most`; none at the end of the file. */
  read(most: number): Lines {
    const [starts, ends, numbers] = [new Int32Array(most), new Int32Array(most), new Int32Array(most)];
    let count = 0;
    this.dropConsumed();
    while (count < most && this.position < BATCH_BYTES) {
      const end = this.findLineEnd();
      if (end < 0) break;
      const start = this.skipByteOrderMark(this.position);
      this.lineNumber++;
      this.position = Math.min(this.filled, end + (this.bytes[end] === CR && this.bytes[end + 1] === LF ? 2 : 1));
      if (start < end || this.options.keepsEmpty) {
        this.checkLine(start, end);
        starts[count] = start;
        ends[count] = end;
        numbers[count++] = this.lineNumber;
      } else if (count === 0 && this.position >= BATCH_BYTES) this.dropConsumed();
    }
    const { bytes } = this;
    if (!isText(bytes.subarray(0, this.position))) {
      const line = numbers[starts.findIndex((start, at) => !isText(bytes.subarray(start, ends[at])))];
      throw this.refusal(line, NOT_UTF8);
    }
    const text = new TextColumn({ bytes, starts: starts.subarray(0, count), ends: ends.subarray(0, count) });
    return { text, numbers: numbers.subarray(0, count) };
  }

  /** For a format that has no lines: the next bytes, unchecked, and valid until the next read. None at the end. */
  readBytes(): Uint8Array {
    const isFirst = this.bytesRead === 0;
    this.filled = 0;
    this.fill();
    if (isFirst) this.checkLine(0, this.filled);
    return this.bytes.subarray(0, this.filled);
  }

  /** Closes the file once `use` is done with it. */
  closing<T>(use: (file: LineReader) => T): T {
    try {
      return use(this);
    } finally {
      this.close();
    }
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private dropConsumed(): void {
    this.bytes.copyWithin(0, this.position, this.filled);
    this.endAt(this.filled - this.position);
    this.position = 0;
  }

  private endAt(filled: number): void {
    this.filled = filled;
    this.bytes[filled] = LF;
    this.bytes[filled + 1] = CR;
    this.nextLf = this.nextCr = -1;
  }

  private lineEnd(from: number): number {
    if (this.nextLf < from) this.nextLf = this.bytes.indexOf(LF, from);
    if (this.nextCr < from) this.nextCr = this.bytes.indexOf(CR, from);
    return Math.min(this.nextLf, this.nextCr);
  }

  /** Reads on until the line at `position` is whole. Returns -1 at the end of the file. */
  private findLineEnd(): number {
    let end = this.lineEnd(this.position);
    // A CR in the last place may be half of a CRLF.
    while (end + 1 >= this.filled && !this.atEnd && end - this.position <= MAX_LINE_BYTES) {
      this.fill();
      end = this.lineEnd(end);
    }
    if (end - this.position > MAX_LINE_BYTES) {
      throw this.refusal(
        this.lineNumber + 1,
        `the line is longer than the limit of ${MAX_LINE_BYTES >> 20} MiB. Put each utterance on a line of its own.`,
      );
    }
    return this.position < this.filled ? end : -1;
  }

  private fill(): void {
    if (this.filled + this.readSize + SLACK > this.bytes.length) {
      const larger = Buffer.allocUnsafeSlow(2 * this.bytes.length);
      larger.set(this.bytes);
      this.bytes = larger;
      this.view = viewOf(larger);
    }
    const count = onFile("read", this.shownAs, () =>
      readSync(this.descriptor, this.bytes, this.filled, this.readSize, null),
    );
    this.atEnd = count === 0;
    this.bytesRead += count;
    this.endAt(this.filled + count);
  }

  /** On any line, since files that were joined end to end keep their marks. */
  private skipByteOrderMark(at: number): number {
    return (this.view.getInt32(at, true) & 0xffffff) === 0xbfbbef ? at + 3 : at;
  }

  private checkLine(start: number, end: number): void {
    const isRepeated = this.view.getInt32(start, true) === Math.imul(this.bytes[start], 0x01010101);
    if (this.lineNumber > 1 && !(isRepeated && this.bytes[start] > 0x39)) return;
    const opening = decode(this.bytes, start, Math.min(end, start + LFS_OPENING.length));
    if (opening === LFS_OPENING) throw this.refusal(1, `this ${IS_LFS_POINTER}`);
    if (CONFLICT_MARKER.test(opening)) {
      throw this.refusal(this.lineNumber, "this is a merge-conflict marker. Resolve the conflict.");
    }
  }

  refusal(line: number, reason: string): InputError {
    return new InputError(`${this.shownAs}:${line}: ${reason}`);
  }
}

/** All the non-empty lines of a small file. */
export function readLines(path: string): string[] {
  return new LineReader(path, path).closing((file) => {
    const lines: string[] = [];
    for (let { text } = file.read(1000); text.length > 0; { text } = file.read(1000)) lines.push(...text.strings());
    return lines;
  });
}

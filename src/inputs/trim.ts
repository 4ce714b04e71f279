import { codePointAt, sequenceLength } from "../text/bytes.js";
import { TextColumn } from "../text/column.js";
import { isSpace } from "../text/whitespace.js";

export const isPlain = (byte: number): boolean => byte > 0x20 && byte < 0x80;

export function skipSpace(bytes: Uint8Array, from: number, end: number): number {
  let at = from;
  while (at < end && !isPlain(bytes[at]) && isSpace(codePointAt(bytes, at))) at += sequenceLength(bytes[at]);
  return at;
}

export function trimEnd(bytes: Uint8Array, start: number, from: number): number {
  let end = from;
  while (end > start && !isPlain(bytes[end - 1])) {
    let last = end - 1;
    while ((bytes[last] & 0xc0) === 0x80) last--;
    if (!isSpace(codePointAt(bytes, last))) break;
    end = last;
  }
  return end;
}

export function trimmed(column: TextColumn): TextColumn {
  const { bytes } = column;
  const ends = column.ends.map((end, row) => trimEnd(bytes, column.starts[row], end));
  return new TextColumn({ bytes, starts: column.starts.map((start, row) => skipSpace(bytes, start, ends[row])), ends });
}

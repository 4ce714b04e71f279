import { TextColumn } from "../text/column.js";
import { LineReader } from "./lines.js";
import type { Table, TableRequest, TableRows } from "./table.js";
import { trimmed } from "./trim.js";

/** Reads one text a line, numbered from 1. An empty line is an empty text. */
export function open({ path, shownAs, rowCount = Infinity }: TableRequest): Table {
  const file = new LineReader(path, shownAs, { keepsEmpty: true });
  let left = rowCount;
  const read = (most: number): TableRows => {
    const { text, numbers } = file.read(Math.min(most, left));
    left -= text.length;
    return { ids: TextColumn.from(Array.from(numbers, String)), columns: [trimmed(text)], lines: numbers };
  };
  return { file, numbered: true, read };
}

/** How many lines a file has, with and without the blank ones at its end. */
export function countLines(path: string, shownAs: string): { all: number; filled: number } {
  return new LineReader(path, shownAs, { keepsEmpty: true }).closing((file) => {
    const count = { all: 0, filled: 0 };
    for (let lines = file.read(4096); lines.text.length > 0; lines = file.read(4096)) {
      const { starts, ends, length } = trimmed(lines.text);
      count.filled = lines.numbers[starts.findLastIndex((start, at) => start < ends[at])] ?? count.filled;
      count.all += length;
    }
    return count;
  });
}

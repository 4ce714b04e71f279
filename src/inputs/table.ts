import type { TextColumn } from "../text/column.js";
import type { LineReader } from "./lines.js";

/** Some rows of one file. The text is valid until the file's next read. */
export interface TableRows {
  ids: TextColumn;
  /** One for each column that was asked for. */
  columns: TextColumn[];
  lines: Int32Array;
}

/** A file of rows with ids, read from the top. */
export interface Table {
  readonly file: LineReader;
  /** Whether the file has no ids, so that its rows are numbered from 0. */
  readonly numbered?: boolean;
  /** Up to `most` rows; none at the end of the file. */
  read(most: number): TableRows;
}

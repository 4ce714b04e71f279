import type { InputError } from "../support/errors.js";
import type { TextColumn } from "../text/column.js";
import type { Source } from "./source.js";

/** Some rows of one file. The text is valid until the file's next read. */
export interface TableRows {
  ids: TextColumn;
  /** One for each column that was asked for. */
  columns: TextColumn[];
  lines: Int32Array;
}

export interface InputFile {
  readonly shownAs: string;
  readonly bytesRead: number;
  /** What holds a row, if that is no line. */
  readonly rowName?: string;
  refusal(line: number, reason: string): InputError;
  close(): void;
}

/** A file of rows with ids, read from the top. */
export interface Table {
  readonly file: InputFile;
  /** Whether the file has no ids, so that its rows are numbered. */
  readonly numbered?: boolean;
  /** Whether a system that found nothing writes an empty file, as in a time-marked format. */
  readonly mayBeEmpty?: boolean;
  /** Up to `most` rows; none at the end of the file. */
  read(most: number): TableRows;
}

/** What a reader is asked for. */
export interface TableRequest extends Omit<Source, "format" | "column" | "kind" | "copy"> {
  /** The file as messages name it. */
  shownAs: string;
  /** A format without named columns is asked for one, and its name means nothing. */
  columns: readonly { name: string; kind?: string }[];
}

/** What the top of a file with named columns shows. */
export interface TableHead {
  names: string[];
  /** Whether the file is one record and no list of them. */
  isSingle?: boolean;
}

/** What a format's module exports. */
export interface Reader {
  open(request: TableRequest): Table | Promise<Table>;
  /** For a format with named columns. `columns` has the names that would mark a line as the header. */
  head?(request: TableRequest): TableHead;
  /** For a format whose file can be one text, as those in a folder are. */
  wholeText?(request: TableRequest): string;
}

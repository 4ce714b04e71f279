import { ByteWriter } from "../text/byte-writer.js";
import { TextColumn } from "../text/column.js";
import { strip } from "../text/whitespace.js";
import { LineReader } from "./lines.js";
import type { Table, TableRequest, TableRows } from "./table.js";

/** Few enough for their text to stay out of the heap's space for large objects, which is slow to take from. */
const LINES_AT_ONCE = 200;
/** A batch ends early once it holds this many characters. */
const BATCH_LENGTH = 16 << 20;

export interface TextRecord {
  /** Undefined in a file without ids. */
  id: string | undefined;
  values: string[];
}

/** A table in a format that has to be decoded to be parsed. */
export abstract class RecordTable implements Table {
  numbered = false;
  private pending: readonly string[] = [];
  private numbers: Int32Array = new Int32Array(0);
  private taken = 0;
  private rowCount = 0;
  private readonly buffers: ByteWriter[] = [];
  /** The number of the line that `nextLine` returned last. */
  protected line = 0;

  readonly file: LineReader;
  protected readonly columnNames: readonly string[];

  constructor(protected readonly request: TableRequest) {
    this.file = new LineReader(request.path, request.shownAs);
    this.columnNames = request.columns.map(({ name }) => name);
  }

  /** Parses the record that starts with this line. Undefined for a line that holds none. */
  protected abstract parse(text: string): TextRecord | undefined;

  protected nextLine(): string | undefined {
    if (this.taken === this.pending.length) {
      const { text, numbers } = this.file.read(LINES_AT_ONCE);
      [this.pending, this.numbers, this.taken] = [text.strings(), numbers, 0];
      if (text.length === 0) return undefined;
    }
    this.line = this.numbers[this.taken];
    return this.pending[this.taken++];
  }

  read(most: number): TableRows {
    const ids: string[] = [];
    const lines: number[] = [];
    const columns = this.columnNames.map((): string[] => []);
    for (let length = 0; ids.length < most && length < BATCH_LENGTH; ) {
      const text = this.nextLine();
      if (text === undefined) break;
      const { line } = this;
      const record = strip(text) === "" ? undefined : this.parse(text);
      if (record === undefined) continue;
      length += text.length;
      ids.push(this.idOf(record, line));
      lines.push(line);
      for (let at = 0; at < columns.length; at++) columns[at].push(strip(record.values[at]));
    }
    const [idColumn, ...others] = [ids, ...columns].map((texts, at) => {
      this.buffers[at] ??= new ByteWriter();
      return TextColumn.from(texts, this.buffers[at]);
    });
    return { ids: idColumn, columns: others, lines: new Int32Array(lines) };
  }

  private idOf(record: TextRecord, line: number): string {
    if (this.rowCount === 0) this.numbered = record.id === undefined;
    if (this.numbered !== (record.id === undefined)) {
      throw this.file.refusal(line, "some rows have an id and some have none. Give every row one.");
    }
    const { idColumn, hasLooseIds } = this.request;
    const id = strip(record.id ?? String(this.rowCount + (idColumn === undefined ? 0 : 1)));
    this.rowCount++;
    if (id !== "" && !id.includes("\n") && !id.includes("\r")) return id;
    if (hasLooseIds) return id.replace(/[\n\r]/g, " ") || `#${this.rowCount}`;
    throw this.file.refusal(line, "the id is empty or spans lines. Give the row an id on one line.");
  }
}

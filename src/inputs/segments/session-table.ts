import { TextColumn } from "../../text/column.js";
import type { LineReader } from "../lines.js";
import type { Table, TableRows } from "../table.js";
import type { Session, SessionParser } from "./session.js";

/** A batch ends early once it holds this many characters. */
const BATCH_LENGTH = 16 << 20;

/** A time-marked file as one row for each recording, whose one column is its segments as JSON. */
export class SessionTable implements Table {
  /** Those not yet read, last first. */
  private pending: Session[] | undefined;

  constructor(
    readonly file: LineReader,
    private readonly parse: SessionParser,
  ) {}

  read(most: number): TableRows {
    this.pending ??= this.parse(this.file).reverse();
    const [ids, texts, lines]: [string[], string[], number[]] = [[], [], []];
    for (let length = 0; ids.length < most && length < BATCH_LENGTH; ) {
      const session = this.pending.pop();
      if (session === undefined) break;
      const text = JSON.stringify(session.segments);
      length += text.length;
      ids.push(session.id);
      texts.push(text);
      lines.push(session.line);
    }
    return { ids: TextColumn.from(ids), columns: [TextColumn.keeping(texts)], lines: Int32Array.from(lines) };
  }
}

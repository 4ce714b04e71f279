import { join } from "node:path";
import { withScratchFolder } from "../../support/cleanup.js";
import { InputError } from "../../support/errors.js";
import { TextColumn } from "../../text/column.js";
import { isGzip } from "../endings.js";
import { LineReader } from "../lines.js";
import type { InputFile, Reader, Table, TableRequest, TableRows } from "../table.js";
import type { Session, SessionParser } from "./session.js";

/** A batch ends early once it holds this many characters. */
const BATCH_LENGTH = 16 << 20;

/** A time-marked file as one row for each recording, whose one column is its segments as JSON. */
export class SessionTable implements Table {
  readonly mayBeEmpty = true;
  /** Those not yet read, last first. */
  private pending: Session[] | undefined;

  constructor(
    readonly file: InputFile,
    private readonly parse: () => Session[],
  ) {}

  read(most: number): TableRows {
    this.pending ??= this.parse().reverse();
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

function unpacked({ path, shownAs }: TableRequest, parse: SessionParser): Promise<Table> {
  return withScratchFolder(async (folder) => {
    const copy = join(folder, "unpacked");
    await (await import("../unpack.js")).unpack(path, true, copy, shownAs);
    const file = new LineReader(copy, shownAs);
    const sessions = file.closing(parse);
    const closed = { shownAs, bytesRead: 0, refusal: file.refusal.bind(file), close: (): void => {} };
    return new SessionTable(closed, () => sessions);
  });
}

export function readerOf(parse: SessionParser): Reader {
  return {
    open(request: TableRequest): Table | Promise<Table> {
      const { path, shownAs, columns } = request;
      const { kind = "segments" } = columns[0];
      if (kind !== "segments") {
        throw new InputError(
          `${shownAs} is time-marked, and a chosen metric needs plain ${kind} there. Give both sides as STM, CTM, RTTM or SegLST, with a metric for those.`,
        );
      }
      if (isGzip(path)) return unpacked(request, parse);
      const file = new LineReader(path, shownAs);
      return new SessionTable(file, () => parse(file));
    },
  };
}

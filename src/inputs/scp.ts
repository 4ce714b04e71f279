import { codePointAt, decode, sequenceLength } from "../text/bytes.js";
import { TextColumn } from "../text/column.js";
import { isSpace } from "../text/whitespace.js";
import { LineReader, type Lines } from "./lines.js";
import { otherFormat } from "./scp-lookalikes.js";
import type { Table, TableRequest, TableRows } from "./table.js";
import { isPlain, skipSpace, trimEnd } from "./trim.js";

const COLUMN_TITLES =
  /^(?:utt(?:erance)?[_-]?)?id\s+(?:text|ref(?:erence)?|hyp(?:othesis)?|transcript(?:ion)?|sentence|prediction|speaker|spk)$/i;

function skipId({ bytes, view }: TextColumn, from: number, end: number): number {
  let at = from;
  // Four bytes at once while all are printable ASCII; the line's end is not.
  for (let word = view.getInt32(at, true); (((word - 0x21212121) | word) & 0x80808080) === 0; ) {
    at += 4;
    word = view.getInt32(at, true);
  }
  while (at < end && (isPlain(bytes[at]) || !isSpace(codePointAt(bytes, at)))) at += sequenceLength(bytes[at]);
  return at;
}

/** Whether a line above the first row is a comment or a row of column titles. */
export const isPreamble = (line: string): boolean => /^#(?:\s|$)/.test(line) || COLUMN_TITLES.test(line);

/** Reads `<id> <text>` lines. Above the first one may stand `# comments` and a row of column titles. */
class ScpTable implements Table {
  private atTop = true;

  constructor(readonly file: LineReader) {}

  read(most: number): TableRows {
    for (;;) {
      const lines = this.file.read(most);
      const rows = this.split(lines);
      if (rows.ids.length > 0 || lines.text.length === 0) return rows;
    }
  }

  private split({ text, numbers }: Lines): TableRows {
    const { bytes, length } = text;
    const [idStarts, idEnds] = [new Int32Array(length), new Int32Array(length)];
    const [starts, ends] = [new Int32Array(length), new Int32Array(length)];
    const isFirstBatch = this.atTop;
    let count = 0;
    for (let line = 0; line < length; line++) {
      const end = trimEnd(bytes, text.starts[line], text.ends[line]);
      const start = skipSpace(bytes, text.starts[line], end);
      if (start === end) continue;
      const idEnd = skipId(text, start, end);
      if (this.atTop) {
        if (isPreamble(decode(bytes, start, end))) continue;
        this.atTop = false;
      }
      idStarts[count] = start;
      idEnds[count] = idEnd;
      starts[count] = skipSpace(bytes, idEnd, end);
      ends[count] = end;
      numbers[count++] = numbers[line];
    }
    const ids = new TextColumn({ bytes, starts: idStarts.subarray(0, count), ends: idEnds.subarray(0, count) });
    const texts = new TextColumn({ bytes, starts: starts.subarray(0, count), ends: ends.subarray(0, count) });
    const misreading = isFirstBatch && count > 0 ? otherFormat(ids, texts) : undefined;
    if (misreading)
      throw this.file.refusal(numbers[0], `${misreading}, or give the file a header and read it as CSV or TSV.`);
    return { ids, columns: [texts], lines: numbers.subarray(0, count) };
  }
}

export const open = ({ path, shownAs }: TableRequest): Table => new ScpTable(new LineReader(path, shownAs));

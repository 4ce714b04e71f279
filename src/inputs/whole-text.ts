import { TextColumn } from "../text/column.js";
import { strip } from "../text/whitespace.js";
import { LineReader, MAX_LINE_BYTES } from "./lines.js";
import type { Table, TableRequest, TableRows } from "./table.js";

/** Few, since most files of a folder have a line or two. */
const LINES_AT_ONCE = 16;

/** Gives the pieces of a file's text. */
export type TextOf = (file: LineReader) => Iterable<string>;

/** Each line that is not blank, trimmed, with its number. */
export function* linesOf(file: LineReader): Generator<[text: string, line: number]> {
  for (let lines = file.read(LINES_AT_ONCE); lines.text.length > 0; lines = file.read(LINES_AT_ONCE)) {
    for (const [at, text] of lines.text.strings().map(strip).entries()) if (text) yield [text, lines.numbers[at]];
  }
}

function joined(file: LineReader, textOf: TextOf): string {
  const pieces: string[] = [];
  let size = 0;
  for (const piece of textOf(file)) {
    size += Buffer.byteLength(piece) + 1;
    if (size > MAX_LINE_BYTES) {
      throw file.refusal(1, `the text is longer than the limit of ${MAX_LINE_BYTES >> 20} MiB. Split the recording.`);
    }
    if (piece) pieces.push(piece);
  }
  return pieces.join(" ");
}

/** The reader of a format whose file is one row. */
export function wholeReader(textOf: TextOf): {
  open(request: TableRequest): Table;
  wholeText(request: TableRequest): string;
} {
  return {
    open({ path, shownAs }: TableRequest): Table {
      const file = new LineReader(path, shownAs);
      let isRead = false;
      const read = (): TableRows => {
        const texts = isRead ? [] : [joined(file, textOf)];
        isRead = true;
        const lines = Int32Array.from(texts, () => 1);
        return { ids: TextColumn.from(Array.from(lines, String)), columns: [TextColumn.from(texts)], lines };
      };
      return { file, numbered: true, read };
    },
    wholeText: ({ path, shownAs }) => new LineReader(path, shownAs).closing((file) => joined(file, textOf)),
  };
}

export const { open, wholeText } = wholeReader(function* (file) {
  for (const [text, line] of linesOf(file)) {
    if (/\d\s*-->\s*\d/.test(text)) {
      throw file.refusal(
        line,
        "these are the times of a subtitle, which would count as words. Name the file .srt or .vtt.",
      );
    }
    yield text;
  }
});

import { LineReader } from "../inputs/lines.js";
import type { Json } from "../support/json.js";

/** What a reader is shown of one row. Any part may be transcript text. */
export interface RowDetail {
  ref?: string;
  hyp?: string;
  [more: string]: Json | undefined;
}

/** A line of JSON: the id, then the detail. Files can be joined end to end. */
export const detailLine = (id: string, detail: RowDetail): string => `${JSON.stringify([id, detail])}\n`;

/** Streams a details file. */
export function* readDetails(path: string): Generator<[id: string, detail: RowDetail]> {
  const file = new LineReader(path, path);
  const parse = (line: string, number: number): [string, RowDetail] => {
    try {
      const [id, detail] = JSON.parse(line);
      const isText = (side: unknown): boolean => side === undefined || typeof side === "string";
      if (typeof id === "string" && isText(detail.ref) && isText(detail.hyp)) return [id, detail];
    } catch {
      // The parser's own message quotes the line.
    }
    throw file.refusal(number, "the file is damaged. Delete it, or run again whatever wrote it.");
  };
  try {
    for (let lines = file.read(1000); lines.text.length > 0; lines = file.read(1000)) {
      for (const [at, line] of lines.text.strings().entries()) yield parse(line, lines.numbers[at]);
    }
  } finally {
    file.close();
  }
}

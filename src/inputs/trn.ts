import { strip } from "../text/whitespace.js";
import { RecordTable, type TextRecord } from "./record-table.js";
import type { Table, TableRequest } from "./table.js";

/** Reads NIST's `text (id)` lines. */
class TrnTable extends RecordTable {
  protected parse(text: string): TextRecord | undefined {
    const line = strip(text);
    if (line.startsWith(";;")) return undefined;
    const opening = line.lastIndexOf("(");
    if (opening < 0 || !line.endsWith(")")) {
      throw this.file.refusal(this.line, "the line does not end in an id. Write each line as `text (id)`.");
    }
    return { id: line.slice(opening + 1, -1), values: [line.slice(0, opening)] };
  }
}

export const open = (request: TableRequest): Table => new TrnTable(request);

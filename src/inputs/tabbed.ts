import { strip } from "../text/whitespace.js";
import { splitAtTabs } from "./cells.js";
import { RecordTable, type TextRecord } from "./record-table.js";
import type { Table, TableRequest } from "./table.js";

/** Reads an id, a tab and the text, so that an id may hold spaces. */
class TabbedTable extends RecordTable {
  private atTop = true;

  protected parse(line: string): TextRecord | undefined {
    if (this.atTop && line.startsWith("# ")) return undefined;
    this.atTop = false;
    const [id, text, ...more] = splitAtTabs(line);
    if (more.some((cell) => strip(cell) !== "")) {
      throw this.file.refusal(
        this.line,
        "the line has more than two columns. Keep only the id and the text, or add a header that names the columns. If the tabs part words, pass --input_format scp.",
      );
    }
    // An editor may have taken the tab from an id with no text.
    if (text === undefined && /\s/.test(strip(id))) {
      throw this.file.refusal(this.line, "the line has no tab. Put one after its id.");
    }
    return { id, values: [text ?? ""] };
  }
}

export const open = (request: TableRequest): Table => new TabbedTable(request);

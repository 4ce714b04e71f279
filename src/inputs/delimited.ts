import Papa from "papaparse";
import { splitAtTabs } from "./cells.js";
import { missingColumn, onlyPlace, placesOf, placesOfId, presentIn } from "./column-names.js";
import { RecordTable, type TextRecord } from "./record-table.js";
import type { Table, TableHead, TableRequest } from "./table.js";

const DELIMITERS = ["\t", ",", ";", "|"];
const MOST_TITLE_LINES = 20;
const MOST_LINES_IN_A_ROW = 200;
/** As a spreadsheet labels its last row. */
const SUMMARY = /^\s*(?:(?:grand )?totals?|sum|mean|average):?\s*$/i;

interface Header {
  delimiter: string;
  width: number;
  idPlace: number;
  places: number[];
  names: string[];
}

function parseCells(text: string, delimiter: string): Papa.ParseResult<string[]> {
  return new Papa.Parser({ delimiter, newline: "\n" }).parse(text, 0, false);
}

/** A line's cells under each delimiter, the most cells first. */
const readingsOf = (line: string): { delimiter: string; names: string[] }[] =>
  DELIMITERS.map((delimiter) => ({ delimiter, names: parseCells(line, delimiter).data[0] ?? [] })).sort(
    (a, b) => b.names.length - a.names.length,
  );

/** Reads a CSV or TSV manifest. The header is the first line that names the wanted columns, under any delimiter. */
class DelimitedTable extends RecordTable {
  private header: Header | undefined;

  protected parse(text: string): TextRecord | undefined {
    if (this.header === undefined) {
      this.header = this.findHeader(text);
      return undefined;
    }
    const { line } = this;
    const { delimiter, width, idPlace, places, names } = this.header;
    const cells = delimiter === "\t" ? splitAtTabs(text) : this.splitQuoted(text, delimiter);
    const used = cells.findLastIndex((cell) => cell.trim() !== "") + 1;
    // Files that were joined end to end repeat the header.
    if (used === 0 || names.every((name, at) => name === cells[at])) return undefined;
    if (used > width || cells.length < width) {
      const remedy =
        delimiter === "\t" ? "none with a tab or a line break in it" : "and quote any that holds the separator";
      throw this.file.refusal(
        line,
        `the header has ${width} cells and this row has ${cells.length}. Give it a cell for each column, ${remedy}.`,
      );
    }
    if (SUMMARY.test(cells[0]) && (idPlace === 0 || places.every((place) => place > 0 && cells[place].trim() === ""))) {
      throw this.file.refusal(line, "this looks like a row of totals. Remove it or, if it is an utterance, rename it.");
    }
    return { id: cells[idPlace], values: places.map((place) => cells[place]) };
  }

  private splitQuoted(firstLine: string, delimiter: string): string[] {
    if (!firstLine.includes('"')) return firstLine.split(delimiter);
    const { line } = this;
    let text = firstLine;
    for (let lines = 1; lines <= MOST_LINES_IN_A_ROW; lines++) {
      const { data, errors } = parseCells(text, delimiter);
      if (errors.length === 0) return data[0];
      const next = errors.every(({ code }) => code === "MissingQuotes") ? this.nextLine() : undefined;
      if (next === undefined) break;
      text += `\n${next}`;
    }
    throw this.file.refusal(line, 'a quoted cell is not closed properly. Close it, and write a quote inside it as "".');
  }

  /** Of the first lines, the one with most of the names that were asked for, or else with most cells. */
  head(): TableHead {
    let best = { names: [] as string[], rank: 0 };
    for (let tried = 0, text = this.nextLine(); text !== undefined && tried < MOST_TITLE_LINES; tried++) {
      for (const reading of readingsOf(text)) {
        const names = reading.names.filter((name) => name.trim() !== "");
        const known = presentIn(names, this.columnNames).length;
        const rank = 2 * known + Math.min(names.length, 2) / 2;
        if (rank > best.rank) best = { names, rank };
      }
      if (best.rank >= 3) break;
      text = this.nextLine();
    }
    return { names: best.names };
  }

  private findHeader(firstLine: string): Header {
    const { idColumn } = this.request;
    let nearest = { names: [] as string[], found: -1, where: "" };
    let text: string | undefined = firstLine;
    for (let tried = 0; text !== undefined && tried < MOST_TITLE_LINES; tried++, text = this.nextLine()) {
      const where = `${this.file.shownAs}:${this.line}`;
      for (const { delimiter, names } of readingsOf(text)) {
        const places = this.columnNames.map((column) => onlyPlace(placesOf(column, names), column, where));
        const idPlace = onlyPlace(placesOfId(names, idColumn), idColumn ?? "utt_id", where);
        const width = names.findLastIndex((name) => name.trim() !== "") + 1;
        if (!places.includes(-1) && (idPlace >= 0 || !idColumn)) return { delimiter, width, idPlace, places, names };
        const found = [...places, idPlace].filter((place) => place >= 0).length;
        if (found > nearest.found) nearest = { names, found, where };
      }
    }
    const absent = this.columnNames.find((column) => placesOf(column, nearest.names).length === 0);
    throw missingColumn(absent ?? this.columnNames[0], nearest.names, nearest.where);
  }
}

export const open = (request: TableRequest): Table => new DelimitedTable(request);

export function head(request: TableRequest): TableHead {
  const table = new DelimitedTable(request);
  return table.file.closing(() => table.head());
}

import { strip } from "../text/whitespace.js";
import { missingColumn, onlyPlace, placesOf, placesOfId } from "./column-names.js";
import { RecordTable, type TextRecord } from "./record-table.js";
import type { Table, TableHead, TableRequest } from "./table.js";

type JsonRow = Record<string, unknown>;

const STRING_OR_NOT_FINITE = /("[^"\\]*(?:\\.[^"\\]*)*")|-?Infinity|NaN/g;

/** Python writes NaN and Infinity, which JSON lacks. */
const withNulls = (json: string): string => json.replace(STRING_OR_NOT_FINITE, (_, quoted) => quoted ?? "null");

function parsed(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch {
    // The parser's own message quotes the line.
    return undefined;
  }
}

/** Reads a manifest with one JSON object a line. */
export class JsonLinesTable extends RecordTable {
  /** The keys as the file spells them. */
  private keys: string[] = [];
  private idKey: string | undefined;
  private isPythons = false;
  protected readonly notAnObject: string =
    "the line is not a JSON object. A JSON Lines file has one whole object a line.";

  protected parse(text: string): TextRecord {
    const row = this.parseObject(text);
    if (this.keys.length === 0 || !this.keys.every((key) => Object.hasOwn(row, key))) this.findKeys(row);
    const idKey = this.idKey !== undefined && Object.hasOwn(row, this.idKey) ? this.idKey : this.findIdKey(row);
    const values = this.keys.map((key, at) => this.textOf(row[key], key, at));
    return { id: idKey === undefined ? this.absentId() : this.idOfValue(row[idKey]), values };
  }

  head(): TableHead {
    let text = this.nextLine();
    while (text !== undefined && strip(text) === "") text = this.nextLine();
    return { names: text === undefined ? [] : Object.keys(this.parseObject(text)) };
  }

  private absentId(): string | undefined {
    return this.request.hasLooseIds && this.request.idColumn ? "" : undefined;
  }

  private get where(): string {
    return `${this.file.shownAs}:${this.line}`;
  }

  private parseObject(text: string): JsonRow {
    // A parse that fails is slow, so it is not tried on each row of a file that is known to need mending.
    let row = this.isPythons && /NaN|Infinity/.test(text) ? undefined : parsed(text);
    if (row === undefined) {
      this.isPythons = true;
      row = parsed(withNulls(text));
    }
    if (typeof row === "object" && row !== null && !Array.isArray(row)) return row as JsonRow;
    throw this.file.refusal(this.line, this.notAnObject);
  }

  private findKeys(row: JsonRow): void {
    const names = Object.keys(row);
    this.keys = this.columnNames.map((column) => {
      const place = onlyPlace(placesOf(column, names), column, this.where);
      if (place < 0) throw missingColumn(column, names, this.where);
      return names[place];
    });
  }

  private findIdKey(row: JsonRow): string | undefined {
    const { idColumn } = this.request;
    if (idColumn === null || (this.numbered && !("utt_id" in row || "id" in row))) return undefined;
    const names = Object.keys(row);
    this.idKey = names[onlyPlace(placesOfId(names, idColumn), idColumn ?? "utt_id", this.where)];
    return this.idKey;
  }

  private idOfValue(value: unknown): string {
    if (typeof value === "string" || Number.isSafeInteger(value)) return String(value);
    if (this.request.hasLooseIds) return "";
    throw this.file.refusal(this.line, "the id is neither text nor a small whole number. Write it in quotes.");
  }

  private textOf(value: unknown, key: string, place: number): string {
    if (typeof value === "string") return value;
    if (value === null)
      throw this.file.refusal(this.line, `"${key}" is null or NaN. Write "" if the text is really empty.`);
    // In a manifest, a custom metric may want any list as its JSON text. Numbers may be the scores of classes.
    const isNumbers = Array.isArray(value) && typeof value[0] === "number";
    const wantsText = this.request.idColumn !== undefined && this.request.columns[place].kind === "text";
    if (typeof value === "object" && wantsText && !isNumbers) {
      const what = Array.isArray(value) ? "a list" : "an object";
      throw this.file.refusal(this.line, `"${key}" is ${what}, not a text. Write the one text that is to be scored.`);
    }
    try {
      return JSON.stringify(value);
    } catch {
      throw this.file.refusal(this.line, `"${key}" is nested too deeply. Write it as text.`);
    }
  }
}

export const open = (request: TableRequest): Table => new JsonLinesTable(request);

export function head(request: TableRequest): TableHead {
  const table = new JsonLinesTable(request);
  return table.file.closing(() => table.head());
}

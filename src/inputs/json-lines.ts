import { missingColumn, onlyPlace, placesOf, placesOfId } from "./column-names.js";
import { RecordTable, type TextRecord } from "./record-table.js";

type JsonRow = Record<string, unknown>;

/** Reads a manifest with one JSON object a line. */
export class JsonLinesTable extends RecordTable {
  /** The keys as the file spells them. */
  private keys: string[] = [];
  private idKey: string | undefined;

  protected parse(text: string): TextRecord {
    const row = this.parseObject(text);
    if (this.keys.length === 0 || !this.keys.every((key) => Object.hasOwn(row, key))) this.findKeys(row);
    const idKey = this.idKey !== undefined && Object.hasOwn(row, this.idKey) ? this.idKey : this.findIdKey(row);
    return { id: idKey && this.idOfValue(row[idKey]), values: this.keys.map((key) => this.textOf(row[key], key)) };
  }

  private get where(): string {
    return `${this.file.shownAs}:${this.line}`;
  }

  private parseObject(text: string): JsonRow {
    try {
      const row: unknown = JSON.parse(text);
      if (typeof row === "object" && row !== null && !Array.isArray(row)) return row as JsonRow;
    } catch {
      // The parser's own message quotes the line.
    }
    throw this.file.refusal(this.line, "the line is not a JSON object. A JSON Lines file has one whole object a line.");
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
    if (this.numbered && !("utt_id" in row || "id" in row)) return undefined;
    const names = Object.keys(row);
    this.idKey = names[onlyPlace(placesOfId(names), "utt_id", this.where)];
    return this.idKey;
  }

  private idOfValue(value: unknown): string {
    if (typeof value === "string" || Number.isSafeInteger(value)) return String(value);
    throw this.file.refusal(this.line, "the id is neither text nor a small whole number. Write it in quotes.");
  }

  private textOf(value: unknown, key: string): string {
    if (typeof value === "string") return value;
    if (value === null) throw this.file.refusal(this.line, `"${key}" is null. Write "" if the text is really empty.`);
    try {
      return JSON.stringify(value);
    } catch {
      throw this.file.refusal(this.line, `"${key}" is nested too deeply. Write it as text.`);
    }
  }
}

import { oneLine } from "../text/log-text.js";

/** Undefined is an empty cell. */
export type CsvCell = string | number | undefined;

/** A spreadsheet computes a cell that starts with one of these, even in quotes. A signed number is only a number. */
const FORMULA = /^(?![-+]?\d+(?:\.\d+)?$)\s*[=+\-@＝＋－＠]/;

/** All text is quoted, since a spreadsheet may also split cells at semicolons or spaces. */
function written(cell: CsvCell): string {
  if (typeof cell !== "string") return cell === undefined ? "" : String(cell);
  const text = oneLine(cell);
  return `"${FORMULA.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** One line of CSV, without its end. No text in it becomes a formula. */
export const csvLine = (cells: readonly CsvCell[]): string => cells.map(written).join(",");

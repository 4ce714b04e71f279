import type { TableFormat } from "../../plan/table-options.js";
import { withoutCommands } from "../../text/log-text.js";
import type { TerminalStyle } from "../terminal.js";
import { inColour, unpainted } from "../text-layout.js";
import { csvLines } from "./csv.js";
import type { SystemTable } from "./data.js";
import { latexLines } from "./latex.js";
import { markdownLines } from "./markdown.js";
import { textLines } from "./text.js";

/** The table for standard output, without its warnings. Only text has a use for the style. */
export function renderTable(
  table: SystemTable,
  format: Exclude<TableFormat, "json">,
  { colour, columns }: TerminalStyle,
): string {
  const linesOf = { text: textLines, markdown: markdownLines, latex: latexLines, csv: csvLines }[format];
  const lines = linesOf(table, { columns, paint: colour ? inColour : unpainted });
  return `${lines.map(withoutCommands).join("\n")}\n`;
}

import { oneLine } from "../../text/log-text.js";
import type { SystemTable } from "./data.js";
import type { Grid, GridCell, GridRow } from "./grid.js";
import { gatesToPaste, gridsOf, legendOf, MARKS, NO_VALUE, remarksOn } from "./grid.js";

/** The characters that a backslash before them does not turn into text. */
const COMMANDS: Record<string, string> = {
  "\\": "textbackslash",
  "~": "textasciitilde",
  "^": "textasciicircum",
  "<": "textless",
  ">": "textgreater",
  "|": "textbar",
  "`": "textasciigrave",
  "–": "textendash",
  "†": "dag",
  "‡": "ddag",
  "§": "S",
};

function escaped(text: string): string {
  return (
    oneLine(text)
      // LaTeX has no glyph for the pictures that stand for control characters.
      .replace(/[\u2400-\u241f\ufffd]/g, "?")
      .replace(/[\\~^<>|`–†‡§#$%&_{}]/g, (special) =>
        special in COMMANDS ? `\\${COMMANDS[special]}{}` : `\\${special}`,
      )
      // Two hyphens would join into a dash. A bracket or a star that opens a row would belong to the line break before it.
      .replace(/-(?=-)|[[*"]/g, (special) =>
        special === '"' ? '\\texttt{"}' : special === "-" ? "-{}" : `{${special}}`,
      )
  );
}

/** A mark takes no room, so that the digits stay in line. */
function cellText(cell: GridCell | undefined): string {
  if (!cell) return escaped(NO_VALUE);
  const number = cell.text.replace(/^-/, "$$-$$");
  const mark = cell.caveat ? `\\rlap{\\textsuperscript{${escaped(MARKS[cell.caveat])}}}` : "";
  return (cell.isBold ? `\\textbf{${number}}` : number) + mark;
}

function gridLines(grid: Grid, table: SystemTable): string[] {
  const { title, headings, rows, summary } = grid;
  const line = (cells: string[]): string => `    ${cells.join(" & ")} \\\\`;
  const rowLine = ({ name, cells }: GridRow): string => line([escaped(name), ...cells.map(cellText)]);
  const caption = [title, ...legendOf([grid], "Bold:"), ...remarksOn(grid, table)].join(" ");
  return [
    "\\begin{table}",
    "  \\centering",
    `  \\caption{${escaped(caption)}}`,
    "  \\smallskip",
    `  \\begin{tabular}{l${"r".repeat(headings.length)}}`,
    "    \\toprule",
    line(["System", ...headings].map(escaped)),
    "    \\midrule",
    ...rows.map(rowLine),
    ...(summary.length > 0 ? ["    \\midrule", ...summary.map(rowLine)] : []),
    "    \\bottomrule",
    "  \\end{tabular}",
    "\\end{table}",
  ];
}

/** A float for each output, for `\input`. */
export function latexLines(table: SystemTable): string[] {
  const gates = gatesToPaste(table);
  return [
    "% Needs \\usepackage{booktabs}",
    ...gridsOf(table).flatMap((grid) => gridLines(grid, table)),
    ...(gates ? [gates.advice, ...gates.yaml].map((line) => `% ${oneLine(line)}`) : []),
  ];
}

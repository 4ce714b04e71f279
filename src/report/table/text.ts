import { displayWidth } from "../../text/display.js";
import { oneLine } from "../../text/log-text.js";
import type { Canvas, Column } from "../text-layout.js";
import { fitted, tableLines, widthOfTable } from "../text-layout.js";
import type { SystemTable } from "./data.js";
import type { Grid, GridCell } from "./grid.js";
import { configSentence, gatesToPaste, gridsOf, legendOf, MARKS, NO_VALUE, remarksOn } from "./grid.js";

/** Bold is lost in a file or a log, so it has a mark as well. */
const BEST = "*";

const marksOf = (cell: GridCell | undefined): string =>
  (cell?.isBold ? BEST : "") + (cell?.caveat ? MARKS[cell.caveat] : "");

/** Columns that do not fit beside each other continue in another table below. */
function gridLines({ headings, rows, summary }: Grid, canvas: Canvas): string[] {
  const all = [...rows, ...summary];
  const widest = Math.max(16, Math.floor(canvas.columns / 2));
  const names: Column = { heading: "System", cells: all.map(({ name }) => fitted(name, widest)) };
  const tables: Column[][] = [];
  for (const [at, heading] of headings.entries()) {
    const cells = all.map((row) => row.cells[at]);
    const room = Math.max(...cells.map((cell) => displayWidth(marksOf(cell))));
    const column: Column = {
      heading: fitted(heading, widest - 4) + " ".repeat(room),
      cells: cells.map((cell) => (cell?.text ?? NO_VALUE) + marksOf(cell).padEnd(room)),
      tones: cells.map((cell) => (cell?.isBold ? "bold" : undefined)),
      isRightAligned: true,
    };
    const last = tables.at(-1);
    if (last && widthOfTable([...last, column]) <= canvas.columns) last.push(column);
    else tables.push([names, column]);
  }
  return tables.flatMap((columns, at) => [...(at > 0 ? [""] : []), ...tableLines(columns, canvas)]);
}

export function textLines(table: SystemTable, canvas: Canvas): string[] {
  const grids = gridsOf(table);
  const gates = gatesToPaste(table);
  return [
    ...grids.flatMap((grid) => [
      canvas.paint("bold", oneLine(grid.title)),
      ...gridLines(grid, canvas),
      ...remarksOn(grid, table).map(oneLine),
      "",
    ]),
    ...[...legendOf(grids, BEST), configSentence(table)].map((line) => canvas.paint("dim", oneLine(line))),
    ...(gates ? ["", gates.advice, "", ...gates.yaml.map(oneLine)] : []),
  ];
}

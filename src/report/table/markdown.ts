import { fenced, inertMarkdown, markdownTable } from "../markdown-text.js";
import type { SystemTable } from "./data.js";
import type { GridCell } from "./grid.js";
import { gatesToPaste, gridsOf, legendOf, MARKS, NO_VALUE, remarksOn } from "./grid.js";

function cellText(cell: GridCell | undefined): string {
  if (!cell) return NO_VALUE;
  return (cell.isBold ? `**${cell.text}**` : cell.text) + (cell.caveat ? ` ${MARKS[cell.caveat]}` : "");
}

export function markdownLines(table: SystemTable): string[] {
  const grids = gridsOf(table);
  const gates = gatesToPaste(table);
  const blocks = [
    ...grids.flatMap((grid) => [
      inertMarkdown(grid.title),
      markdownTable(
        ["System", ...grid.headings.map((heading) => inertMarkdown(heading))],
        [...grid.rows, ...grid.summary].map(({ name, cells }) => [inertMarkdown(name), ...cells.map(cellText)]),
      ).join("\n"),
      ...remarksOn(grid, table).map((remark) => inertMarkdown(remark)),
    ]),
    ...legendOf(grids, "**Bold:**"),
    ...(gates ? [gates.advice, fenced(gates.yaml, "yaml")] : []),
  ];
  return blocks.join("\n\n").split("\n");
}

import { csvLine } from "../csv.js";
import type { SystemTable } from "./data.js";
import type { Grid, GridRow } from "./grid.js";
import { gridsOf } from "./grid.js";

/** A line for each output and system. What bold and the marks would say is in the last two columns. */
export function csvLines(table: SystemTable): string[] {
  const grids = gridsOf(table);
  const testSets = [...new Set(table.outputs.flatMap((output) => output.testSets.map(({ name }) => name)))];
  const lineOf = ({ output, headings }: Grid, { name, cells }: GridRow): string => {
    const own = output.testSets.map((testSet) => testSet.name);
    const figures = [...testSets.map((testSet) => cells[own.indexOf(testSet)]), cells[own.length]];
    return csvLine([
      name,
      output.name,
      ...figures.map((cell) => (cell?.text ? Number(cell.text) : undefined)),
      headings.filter((_, column) => cells[column]?.isBold).join("; "),
      headings
        .flatMap((heading, column) => (cells[column]?.caveat ? `${heading}: ${cells[column].caveat}` : []))
        .join("; "),
    ]);
  };
  return [
    csvLine(["system", "output", ...testSets, "mean", "tied_with_best", "caveats"]),
    ...grids.flatMap((grid) => [...grid.rows, ...grid.summary].map((row) => lineOf(grid, row))),
  ];
}

import { plural } from "../../support/numbers.js";
import { oneLine } from "../../text/log-text.js";
import { fixed } from "../figures.js";
import { pageHead } from "../page/head.js";
import type { SystemTable, TableCell } from "./data.js";
import type { Grid, GridRow } from "./grid.js";
import { configSentence, gatesToPaste, gridsOf, legendOf, MARKS, NO_VALUE, remarksOn, resampledIn } from "./grid.js";
import { TABLE_STYLE } from "./page-style.js";

/** Users' text goes only between tags, never into an attribute. */
const element = (tag: string, text: string): string =>
  `<${tag}>${text.split("\n").map(oneLine).join("\n").replaceAll("&", "&amp;").replaceAll("<", "&lt;")}</${tag}>`;

const paragraphs = (sentences: string[]): string => sentences.map((sentence) => element("p", sentence)).join("\n");

/** The lowest and the highest value on an axis. */
type Axis = [low: number, high: number];

function drawing({ value, interval }: TableCell, [low, high]: Axis): string {
  const x = (at: number): string => `${(high > low ? (100 * (at - low)) / (high - low) : 50).toFixed(2)}%`;
  const bar = interval ? `<line x1="${x(interval[0])}" x2="${x(interval[1])}" y1="10" y2="10"/>` : "";
  return `<svg aria-hidden="true">${bar}<circle cx="${x(value)}" cy="10" r="3"/></svg>`;
}

function rowOf({ name, cells }: GridRow, column: number, axis: Axis, places: number): string {
  const cell = cells[column];
  const { figures, caveat, isBold, text = NO_VALUE } = cell ?? {};
  const bounds = figures?.interval?.map((bound) => fixed(bound, places)).join(", ");
  const parts = [
    element("th", name),
    element("td", text + (caveat ? MARKS[caveat] : "")),
    `<td>${bounds ? element("small", `[${bounds}]`) : ""}</td>`,
    `<td>${figures ? drawing(figures, axis) : ""}</td>`,
  ];
  return text === "" ? "" : `<tr${isBold ? ' class="best"' : ""}>${parts.join("")}</tr>`;
}

/** One test set or the mean, on an axis of its own. */
function figureOf({ output, headings, rows, summary }: Grid, column: number): string {
  const reached = rows.flatMap(({ cells }) => {
    const figures = cells[column]?.figures;
    return figures ? [figures.value, ...(figures.interval ?? [])] : [];
  });
  const axis: Axis = [Math.min(...reached), Math.max(...reached)];
  const [low, high] = axis.map((end) => fixed(end, output.places));
  const ends = `<text y="14">${low}</text><text x="100%" y="14" text-anchor="end">${high}</text>`;
  const { utterances } = output.testSets.at(column) ?? {};
  return `<figure>
<figcaption>${element("span", headings[column])} ${utterances ? element("small", plural(utterances, "utterance")) : ""}</figcaption>
<table><tbody>
${[...rows, ...summary].map((row) => rowOf(row, column, axis, output.places)).join("\n")}
</tbody><tfoot><tr><td colspan="3"></td><td><svg aria-hidden="true">${ends}</svg></td></tr></tfoot></table>
</figure>`;
}

const sectionOf = (grid: Grid, table: SystemTable): string => `${element("h2", grid.title.slice(0, -1))}
<div class="columns">
${grid.headings.map((_, column) => figureOf(grid, column)).join("\n")}
</div>
${paragraphs(remarksOn(grid, table))}`;

/** table.html: one page that loads nothing and has no script. */
export function renderTablePage(table: SystemTable): string {
  const grids = gridsOf(table);
  const gates = gatesToPaste(table);
  const title = plural(table.systems.length, table.reruns ? "rerun" : "system");
  const by = resampledIn(grids);
  const overlap = table.reruns
    ? "It does not show how runs vary."
    : "Two systems may differ although their lines overlap, since the test pairs them on the same speech.";
  const notes = [
    ...legendOf(grids, "Bold:"),
    ...(by ? [`A line is a value's 95% interval, ${by}. ${overlap}`] : []),
    ...table.warnings.map((warning) => `Warning: ${warning}`),
    configSentence(table),
  ];
  return `${pageHead(title, TABLE_STYLE)}
<body>
<h1>${title}</h1>
${paragraphs(notes)}
${gates ? element("p", gates.advice) + element("pre", gates.yaml.join("\n")) : ""}
${grids.map((grid) => sectionOf(grid, table)).join("\n")}
</body>
</html>
`;
}

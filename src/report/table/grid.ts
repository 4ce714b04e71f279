import { DEVIATIONS } from "../../compare/systems/reruns.js";
import { FALSE_ALARMS } from "../../compare/systems/ties.js";
import { sumOf } from "../../support/arrays.js";
import { formatCount, plural } from "../../support/numbers.js";
import { fixed } from "../figures.js";
import type { Caveat, Rerun, SystemTable, TableCell, TableOutput } from "./data.js";

// The rows, columns and sentences that all the formats share. Names in them are not yet escaped.

export interface GridCell {
  text: string;
  isBold?: boolean;
  caveat?: Caveat;
  /** Absent in the rows that sum up reruns. */
  figures?: TableCell;
}

export interface GridRow {
  name: string;
  /** Undefined where the system has no value. */
  cells: (GridCell | undefined)[];
}

/** One output's table. */
export interface Grid {
  output: TableOutput;
  /** A sentence. */
  title: string;
  headings: string[];
  rows: GridRow[];
  /** Below the rows of reruns: their mean and deviation. */
  summary: GridRow[];
}

export const MARKS: Record<Caveat, string> = { untested: "†", unchecked: "‡", "too good": "§" };
export const NO_VALUE = "–";

const MEANINGS: Record<Caveat, string> = {
  untested: "Not tested against the best: that takes numbers for at least 20 utterances of both.",
  unchecked: "From a metrics.json, so it is not tested, and its references and settings may differ from the others'.",
  "too good": "Not ranked, since it looks too good to be true.",
};

/** More ties than these are counted, not listed. */
const TIES_LISTED = 6;

function titleOf({ name, higherIsBetter, testSets }: TableOutput): string {
  const direction = higherIsBetter === undefined ? "" : `, ${higherIsBetter ? "higher" : "lower"} is better`;
  const sizes = testSets.map(({ utterances }) => utterances ?? 0);
  return `${name}${sizes.includes(0) ? "" : ` on ${plural(sumOf(sizes), "utterance")}`}${direction}.`;
}

function summaryOf({ name, places, meanOf }: TableOutput, reruns: readonly Rerun[]): GridRow[] {
  const row = (heading: string, write: (rerun: Rerun) => string): GridRow => ({
    name: heading,
    cells: [
      ...reruns.flatMap((rerun) => (rerun.output === name ? { text: write(rerun) } : [])),
      ...(meanOf.length > 0 ? [{ text: "" }] : []),
    ],
  });
  return [
    row("Mean of runs", ({ mean }) => fixed(mean, places)),
    row("Standard deviation", ({ deviation }) => fixed(deviation, places + 1)),
  ];
}

export function gridsOf({ systems, outputs, reruns }: SystemTable): Grid[] {
  return outputs.map((output) => {
    const cellOf = (figures: TableCell | undefined): GridCell | undefined =>
      figures && {
        text: fixed(figures.value, output.places),
        isBold: figures.tiedWithBest === true,
        caveat: figures.caveat,
        figures,
      };
    const isOfOutput = (cell: TableCell): boolean => cell.output === output.name;
    const testSets = output.testSets.map(({ name }) => name);
    const hasMean = output.meanOf.length > 0;
    const rows = systems.map(({ name, results, means }) => {
      const byTestSet = new Map(results.filter(isOfOutput).map((result) => [result.testSet, result]));
      const cells = [
        ...testSets.map((testSet) => byTestSet.get(testSet)),
        ...(hasMean ? [means.find(isOfOutput)] : []),
      ];
      return { name, cells: cells.map(cellOf) };
    });
    const headings = hasMean ? [...testSets, "Mean"] : testSets;
    return { output, title: titleOf(output), headings, rows, summary: reruns ? summaryOf(output, reruns.results) : [] };
  });
}

/** The ties that bold does not show. */
function otherTies({ headings, rows }: Grid): string[] {
  const ties = rows.flatMap((row, at) =>
    rows.slice(at + 1).flatMap((other) => {
      const columns = headings.filter((_, column) => {
        const [one, another] = [row.cells[column], other.cells[column]];
        return one?.figures?.tiedWith.includes(other.name) && !(one.isBold && another?.isBold);
      });
      return columns.length > 0 ? `${row.name} and ${other.name} (${columns.join(", ")})` : [];
    }),
  );
  if (ties.length === 0) return [];
  if (ties.length > TIES_LISTED)
    return [`${formatCount(ties.length)} other pairs tie too; the JSON format lists them.`];
  return [`Also tied: ${ties.join("; ")}.`];
}

function leftOutOfMean({ testSets, meanOf }: TableOutput): string[] {
  const leftOut = testSets.flatMap(({ name }) => (meanOf.includes(name) ? [] : name));
  if (meanOf.length === 0 || leftOut.length === 0) return [];
  return [`The mean leaves out ${leftOut.join(", ")}, which not every system has.`];
}

const cellsIn = (grids: readonly Grid[]): GridCell[] =>
  grids.flatMap(({ rows }) => rows.flatMap(({ cells }) => cells.filter((cell) => cell !== undefined)));

/** What there is to say of one output besides its values. */
export function remarksOn(grid: Grid, { reruns }: SystemTable): string[] {
  const { output, rows } = grid;
  const isUnranked = output.higherIsBetter === undefined && !reruns && rows.length > 1;
  return [
    ...otherTies(grid),
    ...leftOutOfMean(output),
    ...(isUnranked ? [`${output.name} does not declare higherIsBetter, so no system is marked as the best.`] : []),
  ];
}

/** What the intervals and tests resampled, as `by speaker`. Empty if nothing was. */
export function resampledIn(grids: readonly Grid[]): string {
  const units = new Set(grids.flatMap(({ output }) => output.testSets.flatMap(({ by }) => by ?? [])));
  return units.size > 0 ? `by ${[...units].sort().join(", or else by ")}` : "";
}

/** What bold and each mark in these tables mean. `bold` is what the format calls it. */
export function legendOf(grids: readonly Grid[], bold: string): string[] {
  const cells = cellsIn(grids);
  const by = resampledIn(grids);
  const test = `, and those that a paired test cannot tell from it (${by}, at ${100 * FALSE_ALARMS}% with Holm's correction)`;
  const caveats = (Object.keys(MARKS) as Caveat[]).filter((kind) => cells.some(({ caveat }) => caveat === kind));
  return [
    ...(cells.some(({ isBold }) => isBold) ? [`${bold} The best${by && test}.`] : []),
    ...caveats.map((caveat) => `${MARKS[caveat]} ${MEANINGS[caveat]}`),
  ];
}

export const configSentence = ({ config }: SystemTable): string => `Config: ${config ?? "none"}.`;

/** Quoted unless YAML reads it as the same text. The backslash stops OmegaConf's interpolation. */
const inYaml = (name: string): string =>
  /^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z][\w.-]*$/i.test(name)
    ? name
    : JSON.stringify(name.replaceAll("${", "\\${"));

/** The gates that follow from reruns: a sentence, and the lines for the metrics config. */
export function gatesToPaste({ reruns, systems }: SystemTable): { advice: string; yaml: string[] } | undefined {
  if (!reruns) return undefined;
  const { results, falseAlarms } = reruns;
  const advice = results.some(({ deviation }) => deviation > 0)
    ? `Each tolerance is ${DEVIATIONS} standard deviations. Taken from ${systems.length} runs, each fails an unchanged model about ${Math.round(100 * falseAlarms)}% of the time.${systems.length < 5 ? " Five runs or more give a surer one." : ""}`
    : "The runs score exactly alike, so no tolerance is needed.";
  const gate = ({ output, testSet, maxRegression }: Rerun): string =>
    `  - { metric: ${inYaml(output)}, test_sets: [${inYaml(testSet)}], max_regression: ${maxRegression} }`;
  return { advice: `${advice} For the metrics config:`, yaml: ["gates:", ...results.map(gate)] };
}

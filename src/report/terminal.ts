import type { Report, Result } from "../run/stored/report.js";
import { formatCount } from "../support/numbers.js";
import { oneLine, withoutCommands } from "../text/log-text.js";
import { breakdownLines } from "./breakdown-lines.js";
import { causeSentences, urgentFirst } from "./cause-words.js";
import { explanationLines, summaryLines } from "./explanation-lines.js";
import { errorCount, errorKindsOf, type Figures, figuresOf } from "./figures.js";
import { sliceBlocks } from "./slice-lines.js";
import { type Canvas, type Column, fitted, inColour, type Tone, tableLines, unpainted } from "./text-layout.js";
import {
  byUrgency,
  capitalised,
  contextSentences,
  explainedResults,
  HIDDEN_TEXT,
  judgedResults,
  rowsHeading,
} from "./wording.js";

export interface TerminalStyle {
  colour: boolean;
  /** The terminal's width. */
  columns: number;
}

const TONES: Record<Report["verdict"], Tone> = {
  passed: "green",
  failed: "red",
  accepted: "yellow",
  "not checked": "yellow",
  "not gated": "bold",
};

/** So many alignments, shared among the results that are explained in full, leave the whole on one screen. */
const ALIGNMENTS = 4;
const BREAKDOWNS = 2;
const CAUSES = 2;
const SLICES = 20;

function resultsTable(report: Report, canvas: Canvas): string[] {
  const judged = judgedResults(report);
  const results = judged.map(({ result }) => result);
  const figures = results.map(figuresOf);
  const tones = judged.map(({ status }) => status && TONES[status]);
  const names = (heading: string, key: "testSet" | "label"): Column => ({
    heading,
    cells: results.map((result) => fitted(result[key], Math.max(16, Math.floor(canvas.columns / 3)))),
  });
  const figure = (heading: string, key: keyof Figures, more: Partial<Column> = {}): Column => ({
    heading,
    cells: figures.map((each) => each[key]),
    isRightAligned: true,
    ...more,
  });
  const count = (heading: string, cell: (result: Result) => string, rank: number): Column => ({
    heading: oneLine(heading),
    cells: results.map(cell),
    isRightAligned: true,
    dropRank: rank,
  });
  const hasChangeInterval = figures.some(({ changeInterval }) => changeInterval);
  return tableLines(
    [
      names("Test set", "testSet"),
      names("Metric", "label"),
      count(rowsHeading(results), ({ utterances }) => (utterances > 0 ? formatCount(utterances) : ""), 5),
      figure("Base", "base"),
      figure(report.baseline ? "Now" : "Value", "value", { tones: results.map(() => "bold") }),
      ...(hasChangeInterval ? [] : [figure("95% interval", "interval", { dropRank: 1 })]),
      figure("Change", "change", { tones: tones.map((tone) => (tone === "green" ? undefined : tone)) }),
      figure("95% interval", "changeInterval", { dropRank: 1 }),
      figure("Resampled", hasChangeInterval ? "resampled" : "valueResampled", { isRightAligned: false, dropRank: 2 }),
      ...errorKindsOf(results).map(({ kind, heading }) => count(heading, (result) => errorCount(result, kind), 3)),
      count("Ref size", ({ rate }) => (rate ? formatCount(rate.size) : ""), 4),
      { heading: "Gate", cells: judged.map(({ status }) => status ?? ""), tones },
    ],
    canvas,
  );
}

function checkLines({ checks }: Report, { paint }: Canvas): string[] {
  const open = byUrgency(checks).filter(({ status }) => status !== "passed");
  if (open.length === 1 && open[0].inReason) return [];
  return open.map(({ status, message }) => `${paint(TONES[status], `${status}:`)} ${oneLine(message)}`);
}

function explanationBlocks(report: Report, canvas: Canvas): string[][] {
  const { main, rest } = explainedResults(report);
  const showsText = report.transcripts === "shown";
  const inFull = main.slice(0, ALIGNMENTS);
  const depth = { utterances: showsText ? Math.floor(ALIGNMENTS / inFull.length) : 5, listLines: 1, showsText };
  return [
    ...inFull.map((explained) => explanationLines(explained, depth, canvas)),
    [...main.slice(ALIGNMENTS), ...rest].flatMap((explained) => summaryLines(explained, canvas)),
    showsText || main.length === 0 ? [] : [canvas.paint("dim", HIDDEN_TEXT)],
  ];
}

/** Where the errors are in the first results that have no change to explain. */
function breakdownBlocks({ transcripts }: Report, results: readonly Result[], canvas: Canvas): string[][] {
  const broken = results.filter(({ baseline, breakdown }) => !baseline && breakdown?.faulty);
  const first = broken.filter(({ label }) => label === broken[0].label).slice(0, BREAKDOWNS);
  const depth = {
    utterances: Math.floor(ALIGNMENTS / 2 / first.length),
    listLines: 1,
    showsText: transcripts === "shown",
  };
  return first.map((result) => (result.breakdown ? breakdownLines(result, result.breakdown, depth, canvas) : []));
}

/** The report for standard output, without its warnings. */
export function renderTerminal(report: Report, { colour, columns }: TerminalStyle): string {
  const canvas: Canvas = { columns, paint: colour ? inColour : unpainted };
  const verdict = canvas.paint(TONES[report.verdict], `${capitalised(report.verdict)}:`);
  // With no gate there is no verdict to lead with, and only the caveats that follow the reason are news.
  const caveats = report.reason.split("; ").slice(1).map(capitalised);
  const headline =
    report.verdict === "not gated"
      ? caveats.map((caveat) => `${oneLine(caveat)}.`)
      : [`${verdict} ${oneLine(report.reason)}`];
  const results = urgentFirst(report);
  const blocks = [
    [...headline, ...contextSentences(report).map(oneLine)],
    resultsTable(report, canvas),
    checkLines(report, canvas),
    causeSentences(results, CAUSES).map(oneLine),
    ...results.flatMap((result) => sliceBlocks(result, SLICES, canvas)),
    ...explanationBlocks(report, canvas),
    ...breakdownBlocks(report, results, canvas),
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map(withoutCommands).join("\n")}\n`)
    .join("\n");
}

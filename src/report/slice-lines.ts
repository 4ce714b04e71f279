import type { Detail, SliceResult } from "../run/stored/detail.js";
import type { Result } from "../run/stored/report.js";
import { formatCount } from "../support/numbers.js";
import { own } from "../support/records.js";
import { WIDEST_NAME } from "./explanation-lines.js";
import { figuresOf } from "./figures.js";
import { inertMarkdown, markdownTable } from "./markdown-text.js";
import type { Canvas, Column } from "./text-layout.js";
import { fitted, tableLines } from "./text-layout.js";
import { nameOf } from "./wording.js";

const LONGEST_NAME = 120;

/** One attribute's slices. Names are not yet escaped. */
interface SliceTable {
  title: string;
  names: string[];
  figures: Column[];
  /** Says how many are not shown. */
  more: string[];
}

function figureColumns(slices: readonly SliceResult[], result: Result): Column[] {
  const figures = slices.map(({ value, interval, baseline }) =>
    value === undefined ? undefined : figuresOf({ ...result, value, interval, baseline, uncompared: undefined }),
  );
  const column = (
    heading: string,
    cell: (slice: SliceResult, at: number) => string | undefined,
    dropRank?: number,
  ): Column => ({
    heading,
    cells: slices.map((slice, at) => cell(slice, at) ?? ""),
    isRightAligned: true,
    dropRank,
  });
  const count = (amount: number | undefined): string | undefined =>
    amount === undefined ? undefined : formatCount(amount);
  const isCompared = slices.some(({ baseline }) => baseline);
  const resampled = ({ baseline, intervalBy }: SliceResult): string | undefined => {
    const by = isCompared ? baseline?.by : intervalBy;
    return by && `by ${by}`;
  };
  return [
    column("Utts", ({ utterances }) => count(utterances), 5),
    column("Base", (_, at) => figures[at]?.base),
    column(isCompared ? "Now" : "Value", (_, at) => figures[at]?.value ?? "–"),
    column("Change", (_, at) => figures[at]?.change),
    column("95% interval", (_, at) => figures[at]?.[isCompared ? "changeInterval" : "interval"], 1),
    column("Resampled", resampled, 2),
    column("Errors", ({ errors }) => count(errors), 3),
    column("Ref size", ({ tokens }) => count(tokens), 4),
  ].filter(({ cells }) => cells.some(Boolean));
}

function tablesOf(result: Result & Detail, most: number): SliceTable[] {
  return Object.entries(result.slices ?? {}).map(([by, all]) => {
    const shown = all.slice(0, most);
    const leftOut = all.length - shown.length + (own(result.slicesLeftOut ?? {}, by) ?? 0);
    return {
      title: `${nameOf(result)} by ${by}`,
      names: shown.map(({ name }) => name || "(empty)"),
      figures: figureColumns(shown, result),
      more: leftOut > 0 ? [`And ${formatCount(leftOut)} more.`] : [],
    };
  });
}

/** For the terminal: a block for each attribute, with at most so many slices. */
export function sliceBlocks(result: Result & Detail, most: number, canvas: Canvas): string[][] {
  const widest = Math.min(WIDEST_NAME, Math.max(16, Math.floor(canvas.columns / 3)));
  return tablesOf(result, most).map(({ title, names, figures, more }) => [
    canvas.paint("bold", fitted(title, canvas.columns)),
    ...tableLines([{ heading: "Slice", cells: names.map((name) => fitted(name, widest)) }, ...figures], canvas),
    ...more.map((line) => canvas.paint("dim", line)),
  ]);
}

/** The same for a comment. It ends in an empty line, or is empty where the result has no slices. */
export function slicesInMarkdown(result: Result & Detail, most: number): string {
  const paragraphs = tablesOf(result, most).flatMap(({ title, names, figures, more }) => [
    `${inertMarkdown(title, 3 * LONGEST_NAME)}:`,
    markdownTable(
      ["Slice", ...figures.map(({ heading }) => heading)],
      names.map((name, row) => [inertMarkdown(name, LONGEST_NAME), ...figures.map(({ cells }) => cells[row])]),
    ).join("\n"),
    ...more,
  ]);
  return paragraphs.map((paragraph) => `${paragraph}\n\n`).join("");
}

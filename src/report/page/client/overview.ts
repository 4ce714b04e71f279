import type { Check, Report, Result } from "../../../run/stored/report.js";
import { formatCount } from "../../../support/numbers.js";
import { errorsColumn, figuresOf } from "../../figures.js";
import {
  byUrgency,
  capitalised,
  contextSentences,
  type Judged,
  judgedResults,
  nameOf,
  rowsHeading,
} from "../../wording.js";
import { type Child, change, control, element, isolated, mark, plot, type TableColumn, table } from "./dom.js";

type Status = Report["verdict"] | "warning";

const SIGNS: Record<Status, string> = {
  passed: "✓",
  failed: "✕",
  accepted: "✓",
  "not checked": "?",
  "not gated": "–",
  warning: "!",
};

function badge(status: Status): HTMLElement {
  const sign = Object.assign(element("span", "", SIGNS[status]), { ariaHidden: "true" });
  return element("span", `badge ${status.replace(" ", "-")}`, sign, capitalised(status));
}

/** Messages put settings between backticks. */
const sentence = (text: string): HTMLElement =>
  element(
    "span",
    "",
    text.split(/`([^`]+)`/).map((part, index) => (index % 2 === 1 ? element("code", "", part) : part)),
  );

export function header(report: Report): HTMLElement {
  return element(
    "header",
    "",
    element("h1", "", badge(report.verdict), " ", sentence(report.reason)),
    contextSentences(report).map((text) => element("p", "quiet", text)),
  );
}

export function findings({ checks, warnings }: Report): Child[] {
  const line = ({ status, message }: Pick<Check, "message"> & { status: Status }): HTMLElement =>
    element("li", "", badge(status), " ", sentence(message));
  const open = byUrgency(checks).filter(({ status }) => status !== "passed");
  const passed = checks.filter(({ status }) => status === "passed");
  const lines = [...open.map(line), ...warnings.map((message) => line({ status: "warning", message }))];
  const summary = element("summary", "", `Checks that passed (${formatCount(passed.length)})`);
  return [
    lines.length > 0 && element("ul", "findings", lines),
    passed.length > 0 && element("details", "", summary, element("ul", "findings", passed.map(line))),
  ];
}

/** Positive where the result got worse. 0 where the change may be noise, or the metric does not say which way is better. */
function riseOf({ baseline, higherIsBetter }: Result): number {
  if (!baseline || higherIsBetter === undefined) return 0;
  if (baseline.interval && baseline.interval[0] <= 0 && baseline.interval[1] >= 0) return 0;
  return higherIsBetter ? -baseline.delta : baseline.delta;
}

/** Draws each change about a line at zero or, with no baseline, each value from zero. Error rates share one scale. */
function intervalPlots({ results, baseline }: Report): (result: Result) => Child {
  const pointsOf = (result: Result): number[] => {
    if (!baseline) return result.interval ? [result.value, ...result.interval] : [];
    return result.baseline ? [result.baseline.delta, ...(result.baseline.interval ?? [])] : [];
  };
  const scaleOf = ({ counts, label }: Result): string => (counts ? "" : label);
  const reaches = new Map<string, number>();
  for (const result of results) {
    reaches.set(scaleOf(result), Math.max(reaches.get(scaleOf(result)) ?? 0, ...pointsOf(result).map(Math.abs)));
  }
  const zero = baseline ? 0.5 : 0;
  return (result) => {
    const reach = reaches.get(scaleOf(result)) || 1;
    const [point, low, high] = pointsOf(result).map((value) => zero + ((1 - zero) * value) / reach);
    if (point === undefined) return undefined;
    const tone = riseOf(result) > 0 ? "worse" : riseOf(result) < 0 ? "better" : "";
    return plot(
      mark("zero", zero),
      low !== undefined && mark(`range ${tone}`, low, high),
      mark(`point ${tone}`, point),
    );
  };
}

export interface ResultsTable {
  node: HTMLElement;
  markChosen(result: Result): void;
}

export function resultsTable(
  report: Report,
  canChoose: (result: Result) => boolean,
  onChoose: (result: Result) => void,
): ResultsTable {
  const radios = new Map<Result, HTMLInputElement>();
  for (const result of report.results.filter(canChoose)) {
    const onchange = (): void => onChoose(result);
    radios.set(
      result,
      Object.assign(control("input"), { type: "radio", name: "result", ariaLabel: nameOf(result), onchange }),
    );
  }
  const chooser = (result: Result): HTMLElement =>
    element("label", radios.has(result) ? "" : "fixed", radios.get(result), isolated(result.testSet));
  const rows = judgedResults(report).map((judged) => ({ ...judged, figures: figuresOf(judged.result) }));
  type Row = Judged & (typeof rows)[number];
  /** A column, unless all its cells would be empty. */
  const column = (heading: string, className: string, cell: (row: Row) => Child): TableColumn<Row> | false =>
    rows.some((row) => cell(row)) && { heading, className, cell };
  const errors = errorsColumn(report.results);
  const drawn = intervalPlots(report);
  const made = table<Row>(
    "results",
    [
      { heading: "Test set", className: "name", cell: ({ result }) => chooser(result) },
      column("Metric", "metric", ({ result }) => isolated(result.label)),
      column(
        rowsHeading(report.results),
        "number quiet extra",
        ({ result }) => result.utterances > 0 && formatCount(result.utterances),
      ),
      column("Base", "number", ({ figures }) => figures.base),
      column(report.baseline ? "Now" : "Value", "number strong", ({ figures }) => figures.value),
      column("95% interval", `number quiet ${report.baseline ? "extra" : "wide"}`, ({ figures }) =>
        `${figures.interval} ${figures.valueResampled}`.trim(),
      ),
      column("Change", "number", ({ result, figures }) =>
        result.baseline ? change(figures.change, result.baseline.delta, riseOf(result)) : figures.change,
      ),
      column("0", report.baseline ? "drawing centred" : "drawing", ({ result }) => drawn(result)),
      column("95% interval of change", "quiet wide", ({ figures }) =>
        `${figures.changeInterval} ${figures.resampled}`.trim(),
      ),
      column(errors.heading, "number quiet extra", ({ result }) => errors.cell(result)),
      column("Gate", "gate", ({ status }) => status && badge(status)),
    ],
    rows,
  );
  made.onclick = ({ target }) => {
    if (target instanceof Element && !target.closest("label")) target.closest("tr")?.querySelector("input")?.click();
  };
  return {
    node: Object.assign(element("section", "card scrolls", made), { ariaLabel: "Results" }),
    markChosen(chosen: Result): void {
      for (const [result, radio] of radios) radio.checked = result === chosen;
    },
  };
}

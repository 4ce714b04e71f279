import { renderBrokenMarkdown, renderMarkdown } from "../report/markdown.js";
import { inertMarkdown } from "../report/markdown-text.js";
import type { Report } from "../run/stored/report.js";
import type { Step } from "./step.js";
import { runUrl, shortSha } from "./workflow.js";

export type Render = (limit: number) => string;

/** The run that a text reports on. */
export interface MeasuredIn {
  runId: number;
  commit: string;
  /** Where its report.html is. */
  pageUrl?: string;
}

const footer = ({ workflow }: Step, { runId, commit }: MeasuredIn): string =>
  commit && runId ? `<sub>Measured at ${shortSha(commit)} in [this run](${runUrl(workflow, runId)}).</sub>` : "";

export function verdictText(step: Step, source: MeasuredIn, report: Report, metricsJson: string): Render {
  const notes = [
    ...step.notes.map((note) => inertMarkdown(step.host.redactor.mask(note))),
    source.pageUrl ? `[Open the full report](${source.pageUrl}) to search and sort every utterance.` : "",
    footer(step, source),
  ].filter(Boolean);
  return (limit) => renderMarkdown(report, { title: step.name, metricsJson, notes, limit });
}

export function brokenText(step: Step, source: MeasuredIn, message: string): Render {
  const ending = `\n${footer(step, source)}\n`;
  return (limit) =>
    renderBrokenMarkdown(message, { title: step.name, limit: limit - Buffer.byteLength(ending) }) + ending;
}

/** Whether `comment: on-regression` speaks up. What was accepted had failed. */
export const isNews = ({ passed, verdict }: Report): boolean => !passed || verdict === "accepted";

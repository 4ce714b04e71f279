import { inertMarkdown, renderBrokenMarkdown, renderMarkdown } from "../report/markdown.js";
import type { Report } from "../run/stored/report.js";
import { masked, type Step } from "./step.js";
import { runUrl, shortSha } from "./workflow.js";

export type Render = (limit: number) => string;

/** The run that a text reports on. */
export interface Source {
  runId: number;
  commit: string;
}

const footer = ({ workflow }: Step, { runId, commit }: Source): string =>
  commit && runId ? `<sub>Measured at ${shortSha(commit)} in [this run](${runUrl(workflow, runId)}).</sub>` : "";

export function verdictText(step: Step, source: Source, report: Report, metricsJson: string): Render {
  const notes = [...step.notes.map((note) => inertMarkdown(masked(step, note))), footer(step, source)].filter(Boolean);
  return (limit) => renderMarkdown(report, { title: step.name, metricsJson, notes, limit });
}

export function brokenText(step: Step, source: Source, message: string): Render {
  const ending = `\n${footer(step, source)}\n`;
  return (limit) =>
    renderBrokenMarkdown(message, { title: step.name, limit: limit - Buffer.byteLength(ending) }) + ending;
}

/** Whether `comment: on-regression` speaks up. What was accepted had failed. */
export const isNews = ({ passed, verdict }: Report): boolean => !passed || verdict === "accepted";

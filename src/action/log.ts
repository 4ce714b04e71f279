import { writeFileSync } from "node:fs";
import * as core from "@actions/core";
import { inertInLog } from "../report/log-text.js";
import type { Report } from "../run/stored/report.js";
import type { Host } from "../support/host.js";

// All that the step itself tells the runner.

const MAX_ANNOTATIONS = 10;
const ANNOTATION_LENGTH = 4000;
const SUMMARY_BYTES = 1_000_000;

export const OUTPUTS = {
  passed: "true unless a gate failed or the run broke. Empty for a shard and a dry run, which judge nothing",
  verdict: "passed, failed, accepted, not checked, not gated or broken",
  metrics: "The text of metrics.json. Empty if it has more than 200,000 characters",
  "metrics-path": "The path of metrics.json",
  "report-path": "The path of report.json",
  "artifact-name": "The name of the artifact, if one was uploaded",
};

/** A job's outputs may total 1 MB, at two bytes a character. */
const OUTPUT_LENGTH = 200_000;

const annotation = (text: string): string => inertInLog(text).slice(0, ANNOTATION_LENGTH);

export const say = (text: string): void => core.info(inertInLog(text.trimEnd()));
export const warn = (text: string): void => core.warning(annotation(text), { title: "speech-measure" });
export const complain = (text: string): void => core.error(annotation(text), { title: "speech-measure" });

export function annotate({ checks, warnings }: Report): void {
  const messagesOf = (wanted: string): string[] =>
    checks.filter(({ status }) => status === wanted).map(({ message }) => message);
  const within = (messages: string[]): string[] =>
    messages.length <= MAX_ANNOTATIONS
      ? messages
      : [
          ...messages.slice(0, MAX_ANNOTATIONS - 1),
          `${messages.length - MAX_ANNOTATIONS + 1} more are in the summary.`,
        ];
  within(messagesOf("failed")).forEach(complain);
  within([...messagesOf("not checked"), ...warnings]).forEach(warn);
}

export function setOutputs(values: Partial<Record<keyof typeof OUTPUTS, string>>): void {
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) continue;
    if (value.length <= OUTPUT_LENGTH) core.setOutput(name, value);
    else warn(`The output ${name} is too large, and stays empty. Read the file at metrics-path.`);
  }
}

/** Replaces what is there, so that the summary of a run that breaks late shows no verdict. */
export function setSummary({ env }: Host, render: (limit: number) => string): void {
  if (env.GITHUB_STEP_SUMMARY) writeFileSync(env.GITHUB_STEP_SUMMARY, render(SUMMARY_BYTES));
}

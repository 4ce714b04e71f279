import { writeFileSync } from "node:fs";
import * as core from "@actions/core";
import type { Shown } from "../commands/printer.js";
import { FOREIGN_OUTPUT_HIDDEN, textOfShown } from "../commands/printer.js";
import type { Report } from "../run/stored/report.js";
import type { Host } from "../support/host.js";
import { inertInLog } from "../text/log-text.js";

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
  "page-url": "The address of report.html, if it was uploaded",
};

/** A job's outputs may total 1 MB, at two bytes a character. */
const OUTPUT_LENGTH = 200_000;

const TITLE = { title: "speech-measure" };

function withinLimit(messages: string[]): string[] {
  if (messages.length <= MAX_ANNOTATIONS) return messages;
  return [
    ...messages.slice(0, MAX_ANNOTATIONS - 1),
    `${messages.length - MAX_ANNOTATIONS + 1} more are in the summary.`,
  ];
}

/** Every line goes through the redactor. */
export class Log {
  constructor(private readonly host: Host) {}

  private safe(text: string): string {
    return inertInLog(this.host.redactor.mask(text));
  }

  say(text: string): void {
    core.info(this.safe(text.trimEnd()));
  }

  /** A report or a dry run. It is masked already, and masking its text again could break its JSON. */
  show(shown: Shown, json: boolean | undefined): void {
    core.info(inertInLog(textOfShown(shown, json, {}, this.host.env).trimEnd()));
  }

  /** What a recipe's own code printed. */
  relay(printed: string): void {
    if (printed.trim() !== "") this.say(this.host.redactor.foreign(printed) ?? FOREIGN_OUTPUT_HIDDEN);
  }

  warn(text: string): void {
    core.warning(this.safe(text).slice(0, ANNOTATION_LENGTH), TITLE);
  }

  complain(text: string): void {
    core.error(this.safe(text).slice(0, ANNOTATION_LENGTH), TITLE);
  }

  annotate({ checks, warnings }: Report): void {
    const messagesOf = (wanted: string): string[] =>
      checks.filter(({ status }) => status === wanted).map(({ message }) => message);
    for (const message of withinLimit(messagesOf("failed"))) this.complain(message);
    for (const message of withinLimit([...messagesOf("not checked"), ...warnings])) this.warn(message);
  }

  setOutputs(values: Partial<Record<keyof typeof OUTPUTS, string>>): void {
    for (const [name, value] of Object.entries(values)) {
      if (value === undefined) continue;
      if (value.length <= OUTPUT_LENGTH) core.setOutput(name, value);
      else this.warn(`The output ${name} is too large, and stays empty. Read the file at metrics-path.`);
    }
  }

  /** Replaces what is there, so that the summary of a run that breaks late shows no verdict. */
  setSummary(render: (limit: number) => string): void {
    const { GITHUB_STEP_SUMMARY: path } = this.host.env;
    if (path) writeFileSync(path, render(SUMMARY_BYTES));
  }
}

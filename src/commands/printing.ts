import { inertInLog } from "../report/log-text.js";
import { renderTerminal } from "../report/terminal.js";
import { reportJson } from "../run/publish.js";
import type { Report } from "../run/stored/report.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { inWorkflow } from "./secrets.js";

// The text that the CLI and the Nx executor both print.

export interface Printed {
  stdout: string;
  stderr: string;
}

export interface Terminal {
  isTTY?: boolean;
  columns?: number;
}

/** JSON stays the same value with these escaped, and a log or a terminal then finds no command in it. */
export const inertJson = (json: string): string =>
  json.replace(/#(?=#\[)|[\x7f-\x9f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

export function printReport(report: Report, json: boolean | undefined, terminal: Terminal, { env }: Host): Printed {
  const isForced = env.FORCE_COLOR !== undefined && env.FORCE_COLOR !== "0" && env.FORCE_COLOR !== "false";
  const colour = !env.NO_COLOR && (isForced || (terminal.isTTY === true && env.TERM !== "dumb"));
  return {
    stdout: json ? inertJson(reportJson(report)) : renderTerminal(report, { colour, columns: terminal.columns || 120 }),
    stderr: report.warnings.map((warning) => `${inertInLog(`warning: ${warning}`)}\n`).join(""),
  };
}

/** Anything but an `InputError` is a fault of ours. Its message might quote a transcript, so a workflow's log gets only the stack. */
export function explainError(error: unknown, host: Host): string {
  if (error instanceof InputError) return error.message;
  const { name = "Error", stack = "" } = error instanceof Error ? error : {};
  const frames = stack.split("\n").filter((line) => /^ {4}at .*:\d+\)?$/.test(line));
  const details = inWorkflow(host) ? [name, ...frames].join("\n") : stack || String(error);
  return `speech-measure crashed, so nothing was judged. Please report this.\n${details}`;
}

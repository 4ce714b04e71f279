import { stripVTControlCharacters } from "node:util";
import type { PostTasksExecutionContext, TargetConfiguration } from "@nx/devkit";
import { compares } from "../plan/gates.js";
import { readMetricsConfig } from "../plan/metrics-config.js";
import { inertInLog } from "../text/log-text.js";
import type { MeasureTask } from "./options.js";

// `nx run-many` hides what a passing task prints, so "not checked" would look like "passed".

const LABEL = "not checked";

/** Whether the configs alone say that a regression or drift gate will have nothing to compare with. */
export function lacksBaseline({ options, host }: MeasureTask): boolean {
  const { baseline, gates } = readMetricsConfig(options, host).policy;
  return !options.partial && baseline === undefined && gates.some(compares);
}

/** Nx prints a task's configuration beside its tick. Under the daemon, nothing else of a plugin's reaches the terminal. */
export const NOT_CHECKED: TargetConfiguration = { configurations: { [LABEL]: {} }, defaultConfiguration: LABEL };

/** The headline, or the same in JSON. A cache hit replays it. */
const VERDICT = /^Not checked: (.*)|^ {2}"verdict": "not checked",\s+"reason": "(.*)",/m;

/** The lines that end a command in which a task passed without checking a gate. */
export function notCheckedSummary(results: PostTasksExecutionContext["taskResults"]): string {
  const lines = Object.values(results).flatMap(({ task, code, terminalOutput = "" }) => {
    const [, inText, inJson] = VERDICT.exec(stripVTControlCharacters(terminalOutput)) ?? [];
    const reason = inText ?? inJson;
    const { project, target } = task.target;
    return code === 0 && reason !== undefined ? `${project}:${target} was not checked: ${reason.trim()}` : [];
  });
  return inertInLog(lines.sort().join("\n"));
}

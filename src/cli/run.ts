import { measureOptions, mergeOptions, parseOptions, scoreOptions } from "../config/options.js";
import { inertInLog } from "../report/log-text.js";
import type { Outcome, StageHooks } from "../stage/hooks.js";
import { inertJson, type Printed, printReport } from "../stage/printing.js";
import { runPlan } from "../stage/run-plan.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import type { Invocation } from "./program.js";

export interface Finished extends Printed {
  passed: boolean;
}

async function measure(given: unknown, host: Host, hooks: StageHooks): Promise<Outcome | Finished> {
  const options = parseOptions(measureOptions, given);
  const plan = (await import("../config/plan-measure.js")).planMeasure(options, host);
  if (!options.dryRun) return runPlan(plan, host, hooks);
  const { dryRun, renderDryRun } = await import("../stage/dry-run.js");
  const described = await dryRun(plan, host);
  const stdout = options.json
    ? inertJson(`${JSON.stringify(described, undefined, 2)}\n`)
    : inertInLog(renderDryRun(described));
  return { stdout, stderr: "", passed: true };
}

async function dispatch(
  { command, operands, options }: Invocation,
  host: Host,
  hooks: StageHooks,
): Promise<Outcome | Finished> {
  if (command === "measure") return measure(options, host, hooks);
  if (command === "merge")
    return (await import("../stage/merge.js")).mergeRuns(operands, parseOptions(mergeOptions, options), host, hooks);
  const [first, second] = operands;
  if (command === "score")
    return (await import("../stage/score.js")).scoreFiles(
      first,
      second,
      parseOptions(scoreOptions, options),
      host,
      hooks,
    );
  throw new InputError("compare is not available.");
}

export async function run(invocation: Invocation, host: Host, hooks: StageHooks): Promise<Finished> {
  const result = await dispatch(invocation, host, hooks);
  if (!("report" in result)) return result;
  return {
    ...printReport(result.report, invocation.options.json === true, process.stdout, host),
    passed: result.report.passed,
  };
}

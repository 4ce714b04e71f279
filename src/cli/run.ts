import { compareOptions, measureOptions, mergeOptions, parseOptions, scoreOptions } from "../config/options.js";
import type { Outcome, StageHooks } from "../stage/hooks.js";
import type { Finished } from "../stage/measure-command.js";
import { printReport } from "../stage/printing.js";
import type { Host } from "../support/host.js";
import type { Invocation } from "./program.js";

async function dispatch(
  { command, operands, options }: Invocation,
  host: Host,
  hooks: StageHooks,
): Promise<Outcome | Finished> {
  if (command === "measure") {
    const { measureAndPrint } = await import("../stage/measure-command.js");
    return measureAndPrint(parseOptions(measureOptions, options), host, hooks, process.stdout);
  }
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
  const { compareRuns } = await import("../stage/compare.js");
  return compareRuns(first, second, parseOptions(compareOptions, options), host, hooks);
}

export async function run(invocation: Invocation, host: Host, hooks: StageHooks): Promise<Finished> {
  const result = await dispatch(invocation, host, hooks);
  if (!("report" in result)) return result;
  return {
    ...printReport(result.report, invocation.options.json === true, process.stdout, host),
    passed: result.report.passed,
  };
}

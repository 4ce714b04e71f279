import type { Outcome, StageHooks } from "../commands/hooks.js";
import type { Finished } from "../commands/measure-command.js";
import { printReport } from "../commands/printing.js";
import { compareOptions, measureOptions, mergeOptions, parseOptions, scoreOptions } from "../plan/options.js";
import type { Host } from "../support/host.js";
import type { Invocation } from "./program.js";

async function dispatch(
  { command, operands, options }: Invocation,
  host: Host,
  hooks: StageHooks,
): Promise<Outcome | Finished> {
  if (command === "measure") {
    const { measureAndPrint } = await import("../commands/measure-command.js");
    return measureAndPrint(parseOptions(measureOptions, options), host, hooks, process.stdout);
  }
  if (command === "merge")
    return (await import("../commands/merge.js")).mergeRuns(operands, parseOptions(mergeOptions, options), host, hooks);
  const [first, second] = operands;
  if (command === "score")
    return (await import("../commands/score.js")).scoreFiles(
      first,
      second,
      parseOptions(scoreOptions, options),
      host,
      hooks,
    );
  const { compareRuns } = await import("../commands/compare.js");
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

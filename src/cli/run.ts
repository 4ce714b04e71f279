import type { StageHooks } from "../commands/hooks.js";
import type { Shown } from "../commands/printer.js";
import { compareOptions, measureOptions, mergeOptions, scoreOptions } from "../plan/options.js";
import { parseOptions } from "../plan/parse-options.js";
import type { Host } from "../support/host.js";
import type { Invocation } from "./program.js";

/** Each command's code is loaded only when it runs. */
export async function run({ command, operands, options }: Invocation, host: Host, hooks: StageHooks): Promise<Shown> {
  const [first, second] = operands;
  switch (command) {
    case "measure":
      return (await import("../commands/measure-command.js")).measureCommand(
        parseOptions(measureOptions, options),
        host,
        hooks,
      );
    case "score":
      return (await import("../commands/score.js")).scoreCommand(
        operands,
        parseOptions(scoreOptions, options),
        host,
        hooks,
      );
    case "compare":
      return (await import("../commands/compare.js")).compareCommand(
        first,
        second,
        parseOptions(compareOptions, options),
        host,
        hooks,
      );
    case "table":
      return (await import("../commands/table.js")).tableCommand(operands, options, host);
    case "merge":
      return (await import("../commands/merge.js")).mergeCommand(
        operands,
        parseOptions(mergeOptions, options),
        host,
        hooks,
      );
  }
}

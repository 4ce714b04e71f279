import { type ScoreOptions, scoreOptions } from "../plan/options.js";
import { parseOptions } from "../plan/parse-options.js";
import { planScore } from "../plan/plan-score.js";
import { withScratchFolder } from "../support/cleanup.js";

import type { Host } from "../support/host.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { runPlan } from "./run-plan.js";

/**
 * The stage on two files or folders, or on one table. It reads no config unless one is named, and without `outputDir`
 * keeps nothing but the page and the rows, if they are asked for.
 */
export async function scoreCommand(
  files: readonly string[],
  given: ScoreOptions,
  host: Host,
  hooks: StageHooks = {},
): Promise<Outcome> {
  const options = parseOptions(scoreOptions, given);
  const [hyp, ref] = files.toReversed();
  const planner = options.metricsConfig ? (await import("../plan/plan-measure.js")).planMeasure : planScore;
  const plan = planner({ ...options, ref, hyp }, host);
  if (options.outputDir !== undefined) return runPlan(plan, host, hooks);
  return withScratchFolder((outputDir) =>
    runPlan({ ...plan, outputDir, alignments: false, explains: true }, host, hooks, false),
  );
}

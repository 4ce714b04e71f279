import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PAGE_FILE } from "../plan/layout.js";
import type { ScoreOptions } from "../plan/options.js";
import { planScore } from "../plan/plan-score.js";
import { leavePage } from "../run/own-page.js";
import { withScratchFolder } from "../support/cleanup.js";
import { exists } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { runPlan } from "./run-plan.js";

/** Scores two files. Without `outputDir` nothing is kept, but for the page if it is asked for. */
export async function scoreCommand(
  ref: string,
  hyp: string,
  options: ScoreOptions,
  host: Host,
  hooks: StageHooks = {},
): Promise<Outcome> {
  const plan = planScore(ref, hyp, options, host);
  for (const { path } of plan.testSets[0].sources.values()) {
    if (!exists(path)) throw new InputError(`${shownPath(host.root, path)} does not exist. Check the path.`);
  }
  if (options.outputDir !== undefined) return runPlan(plan, host, hooks);
  return withScratchFolder(async (outputDir) => {
    const outcome = await runPlan({ ...plan, outputDir }, host, hooks);
    return { ...outcome, files: plan.html ? [leavePage(host.root, readFileSync(join(outputDir, PAGE_FILE)))] : [] };
  });
}

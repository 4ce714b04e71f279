import type { MeasureOptions } from "../plan/options.js";
import { planMeasure } from "../plan/plan-measure.js";
import type { Host } from "../support/host.js";
import type { StageHooks } from "./hooks.js";
import type { Shown } from "./printer.js";
import { runPlan } from "./run-plan.js";

/** The stage, or its dry run. */
export async function measureCommand(options: MeasureOptions, host: Host, hooks: StageHooks = {}): Promise<Shown> {
  const plan = planMeasure(options, host);
  if (!options.dryRun) return runPlan(plan, host, hooks);
  const { dryRun, renderDryRun } = await import("./dry-run.js");
  const described = await dryRun(plan, host);
  const isJson = options.json ?? false;
  return { dryRun: isJson ? `${JSON.stringify(described, undefined, 2)}\n` : renderDryRun(described), isJson };
}

import type { MeasureOptions } from "../plan/options.js";
import { planMeasure } from "../plan/plan-measure.js";
import { inConf } from "../plan/recipe.js";
import { inertInLog } from "../report/log-text.js";
import type { Host } from "../support/host.js";
import type { StageHooks } from "./hooks.js";
import { inertJson, type Printed, printReport, type Terminal } from "./printing.js";
import { runPlan } from "./run-plan.js";
import { withSecretsNoted } from "./secrets.js";

export interface Finished extends Printed {
  passed: boolean;
}

/** The stage, or its dry run, as the CLI and the Nx executor show it. */
export async function measureAndPrint(
  options: MeasureOptions,
  host: Host,
  hooks: StageHooks,
  terminal: Terminal,
): Promise<Finished> {
  const plan = withSecretsNoted(host, (watched) => planMeasure(options, watched));
  if (!options.dryRun) {
    const { report } = await runPlan(plan, host, hooks);
    const { stdout, stderr } = printReport(report, options.json, terminal, host);
    const unread = plan.configFiles.length === 0 && inConf(host.root, "metrics");
    const note = unread
      ? `warning: ${unread} and its gates were not read, since only --inference_dir was given. Add --metrics_config ${unread}.\n`
      : "";
    return { stdout, stderr: stderr + note, passed: report.passed };
  }
  const { dryRun, renderDryRun } = await import("./dry-run.js");
  const described = await dryRun(plan, host);
  const stdout = options.json
    ? inertJson(`${JSON.stringify(described, undefined, 2)}\n`)
    : inertInLog(renderDryRun(described));
  return { stdout, stderr: "", passed: true };
}

import { join } from "node:path";
import { instantiate } from "../engine/instantiate.js";
import { scorePlan } from "../engine/score-plan.js";
import type { Plan } from "../plan/plan.js";
import { filesRead } from "../plan/sources.js";
import { OutputFolder } from "../run/output-folder.js";
import { publish } from "../run/publish.js";
import { metricsJson } from "../run/stored/metrics-json.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { checkPlannedGates } from "./check-gates.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { judge } from "./judge.js";
import { openBaseline } from "./open-baseline.js";
import { mayShowTranscriptsOf } from "./privacy.js";

/** The measure stage: scores a plan, judges the scores and writes the results. */
export async function runPlan(plan: Plan, host: Host, hooks: StageHooks = {}): Promise<Outcome> {
  const { policy, html, alignments, outputDir, configFiles, partial } = plan;
  const { redactor } = host;
  const inputs = filesRead(plan);
  redactor.showsTranscripts = await mayShowTranscriptsOf(plan, host, hooks.baseline);
  const entries = await instantiate(plan.metrics, plan.root);
  await checkPlannedGates(plan, entries);
  const outputs = new OutputFolder(outputDir);
  try {
    const scratch = join(outputs.scratch, "baseline");
    const loadBaseline = await openBaseline(policy, hooks, {
      host,
      today: plan,
      entries,
      outputDir,
      configFiles,
      scratch,
    });
    const needsText =
      redactor.showsTranscripts && (html || policy.baseline !== undefined || hooks.baseline !== undefined);
    const textFolder = alignments ? outputs.staging : needsText ? join(outputs.scratch, "today") : undefined;
    const run = await scorePlan(plan, entries, { folder: outputs.staging, textFolder, onProgress: hooks.onProgress });
    const scored = { label: plan.label, config: plan.metricsConfig };
    const judging = { policy, baseline: await loadBaseline(), scored, html, host, hooks };
    const judgement = await judge(partial ? { ...run, gates: [] } : run, judging);
    const pathOf = partial ? (path: string): string => redactor.mask(shownPath(outputDir, path)) : undefined;
    const storing = { keepsSideFiles: alignments, pathOf };
    const files = publish(outputs, { ...judgement, run: { ...judgement.run, gates: run.gates }, storing, inputs });
    return { report: judgement.report, metricsJson: metricsJson(run), files };
  } finally {
    outputs.close();
  }
}

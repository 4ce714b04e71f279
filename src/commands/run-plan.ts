import { openBaseline } from "../baseline/open.js";
import { instantiate } from "../engine/instantiate.js";
import { scorePlan } from "../engine/score-plan.js";
import type { Plan } from "../plan/plan.js";
import { filesRead } from "../plan/sources.js";
import { Outputs } from "../run/output-folder.js";
import { publish } from "../run/publish.js";
import { metricsJson } from "../run/stored/metrics-json.js";
import type { Host } from "../support/host.js";
import { checkPlannedGates } from "./check-gates.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { judge } from "./judge.js";
import { mayShowTranscriptsOf, withSafeErrors } from "./privacy.js";
import { noteSecrets } from "./secrets.js";

/** The measure stage: scores a plan, judges the scores and writes the results. */
export async function runPlan(plan: Plan, host: Host, hooks: StageHooks = {}): Promise<Outcome> {
  const { policy, html, alignments, outputDir, configFiles } = plan;
  const inputs = filesRead(plan);
  noteSecrets(host, plan.variables);
  const showsTranscripts = await mayShowTranscriptsOf(plan, host, hooks.baseline);
  return withSafeErrors(showsTranscripts, host, async () => {
    const entries = await instantiate(plan.metrics, plan.root);
    await checkPlannedGates(plan, entries);
    const outputs = new Outputs(outputDir);
    try {
      const request = {
        host,
        today: plan,
        entries,
        outputDir,
        configFiles,
        scratch: outputs.scratch,
        showsTranscripts,
      };
      const loadBaseline = await openBaseline(policy, hooks, request);
      const needsEdits = showsTranscripts && (html || policy.baseline !== undefined || hooks.baseline !== undefined);
      const editsFolder = alignments ? outputs.staging : needsEdits ? outputs.scratch : undefined;
      const run = await scorePlan(plan, entries, {
        folder: outputs.staging,
        editsFolder,
        onProgress: hooks.onProgress,
      });
      const baseline = await loadBaseline();
      const judged = plan.partial ? { ...run, gates: [] } : run;
      const { report, page } = await judge(judged, { policy, baseline, showsTranscripts, html, host, hooks });
      return {
        report,
        metricsJson: metricsJson(run),
        files: publish(outputs, { run, report, page, alignments, inputs }),
      };
    } finally {
      outputs.close();
    }
  });
}

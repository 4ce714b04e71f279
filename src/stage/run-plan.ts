import type { Plan } from "../config/plan.js";
import { filesRead } from "../config/sources.js";
import { instantiate } from "../measure/instantiate.js";
import { metricsJson } from "../measure/metrics-json.js";
import { Outputs } from "../measure/outputs.js";
import { scorePlan } from "../measure/score-plan.js";
import type { Host } from "../support/host.js";
import { openBaseline } from "./baseline/open.js";
import { checkPlannedGates } from "./check-gates.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { judge } from "./judge.js";
import { mayShowTranscriptsOf, withSafeErrors } from "./privacy.js";
import { publish } from "./publish.js";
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

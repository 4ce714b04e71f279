import { join } from "node:path";
import { instantiate } from "../engine/instantiate.js";
import { withSkipsJudged } from "../engine/missing.js";
import { openGiven } from "../engine/open-given.js";
import { scorePlan } from "../engine/score-plan.js";
import { WorkerPool } from "../engine/threads/worker-pool.js";
import type { Plan } from "../plan/plan.js";
import { filesRead } from "../plan/sources.js";
import { OutputFolder } from "../run/output-folder.js";

import { metricsJson } from "../run/stored/metrics-json.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { checkPlannedGates, checkRunGates } from "./check-gates.js";
import { leftPage, plannedAttributes, sliced, withRows } from "./detail.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { judge } from "./judge.js";
import { openBaseline } from "./open-baseline.js";
import { mayShowTranscriptsOf } from "./privacy.js";

/** The measure stage: scores a plan, judges the scores and writes the results or, unless `isKept`, only the page. */
export async function runPlan(planned: Plan, host: Host, hooks: StageHooks = {}, isKept = true): Promise<Outcome> {
  const { policy, html, alignments, outputDir, configFiles, partial } = planned;
  const { redactor } = host;
  const inputs = filesRead(planned);
  redactor.showsTranscripts = await mayShowTranscriptsOf(planned, host, hooks.baseline);
  const entries = await instantiate(planned.metrics, planned.root);
  const outputs = new OutputFolder(outputDir);
  const pool = new WorkerPool(entries, planned.threads);
  try {
    const plan = await openGiven(planned, entries, join(outputs.scratch, "given"));
    const located = await plannedAttributes(plan);
    await checkPlannedGates(plan, entries, located);
    const scratch = join(outputs.scratch, "baseline");
    const loadBaseline = await openBaseline(policy, hooks, {
      host,
      today: plan,
      entries,
      pool,
      outputDir,
      configFiles,
      scratch,
      slicedAt:
        located &&
        (async (run, placeOf) => (await import("./attributes.js")).slicedAt(run, located, placeOf, plan.root)),
    });
    const isExplained = plan.explains || html || (policy.baseline ?? hooks.baseline ?? policy.rows) !== undefined;
    const needsText = redactor.showsTranscripts && isExplained;
    const textFolder = alignments ? outputs.staging : needsText ? join(outputs.scratch, "today") : undefined;
    const scoring = { folder: outputs.staging, textFolder, pool, onProgress: hooks.onProgress };
    const run = await sliced(await scorePlan(plan, entries, scoring), located, plan.root);
    if (located && !partial) await checkRunGates(run);
    const scored = { label: plan.label, config: plan.metricsConfig };
    const baseline = await loadBaseline();
    pool.stop();
    const judged = withSkipsJudged(partial ? { ...run, gates: [] } : run, baseline);
    const judgement = await judge(judged, { policy, baseline, scored, html, host, hooks });
    const outcome = { report: judgement.report, metricsJson: metricsJson(run) };
    if (!isKept) return { ...outcome, files: await withRows(policy, judgement, host, () => leftPage(judgement, host)) };
    const { publish } = await import("../run/publish.js");
    const pathOf = partial ? (path: string): string => redactor.mask(shownPath(outputDir, path)) : undefined;
    const storing = { keepsSideFiles: alignments, pathOf };

    const files = await withRows(policy, judgement, host, () =>
      publish(outputs, { ...judgement, run: { ...judgement.run, gates: run.gates }, storing, inputs }),
    );
    return { ...outcome, files };
  } finally {
    pool.stop();
    outputs.close();
  }
}

import { join } from "node:path";
import { begunIn } from "../baseline/from-path.js";
import { openRun } from "../baseline/open.js";
import type { OpenRequest } from "../baseline/request.js";
import type { OpenedRun } from "../baseline/yardstick.js";
import { withSkipsJudged } from "../engine/missing.js";
import { withScoring } from "../engine/revive.js";
import { readMetricsConfig } from "../plan/metrics-config.js";
import type { CompareOptions } from "../plan/options.js";
import { compareOptions } from "../plan/options.js";
import { parseOptions } from "../plan/parse-options.js";

import { testSetsOf } from "../run/run.js";
import { metricsJson } from "../run/stored/metrics-json.js";
import { withScratchFolder } from "../support/cleanup.js";
import { pathFrom } from "../support/disk.js";
import type { Host } from "../support/host.js";
import { checkRunGates, gatesInForce } from "./check-gates.js";
import { leftPage, slicedLater, withRows } from "./detail.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { judge } from "./judge.js";
import { mayShowTranscripts } from "./privacy.js";

/** Gates one finished run against another. It writes nothing but the page and the rows, if they are asked for. */
export async function compareCommand(
  baselineSpec: string,
  candidateSpec: string,
  given: CompareOptions,
  host: Host,
  hooks: StageHooks = {},
): Promise<Outcome> {
  const options = parseOptions(compareOptions, given);
  const config = readMetricsConfig(options, host);
  const { policy, configFiles } = config;
  host.redactor.showsTranscripts = await mayShowTranscripts(policy.transcripts, host);
  const today = { metricsConfig: options.metricsConfig, noConfig: options.noConfig };
  return withScratchFolder(async (scratch) => {
    const open = (spec: string, as: OpenRequest["as"]): Promise<() => Promise<OpenedRun>> =>
      openRun(spec, { host, as, scratch: join(scratch, as), outputDir: undefined, configFiles, today });
    const loadBaseline = await open(baselineSpec, "finished");
    const candidate = await (await open(candidateSpec, "candidate"))();
    const revived = await withScoring(candidate.run, () => config.metrics ?? [], host.root);
    const gated = { ...revived, gates: gatesInForce(config, candidate.yardsticks) };
    const run = await slicedLater(gated, policy, host.root, pathFrom(host.root, candidateSpec));
    await checkRunGates(run);
    const baseline = await loadBaseline();
    const begun = begunIn(pathFrom(host.root, baselineSpec), testSetsOf(run));
    const judgement = await judge(withSkipsJudged(run, baseline), {
      policy,
      baseline: { ...baseline, yardsticks: [...baseline.yardsticks, begun] },
      scored: { label: candidate.label, config: config.metricsConfig },
      html: options.html ?? false,
      host,
      hooks,
    });
    const files = await withRows(policy, judgement, host, () => leftPage(judgement, host));
    return { report: judgement.report, metricsJson: metricsJson(run), files };
  });
}

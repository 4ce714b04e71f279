import { join } from "node:path";
import { begunIn } from "../baseline/from-path.js";
import { openRun } from "../baseline/open.js";
import type { OpenRequest } from "../baseline/request.js";
import type { OpenedRun } from "../baseline/yardstick.js";
import { withSkipsJudged } from "../engine/missing.js";
import { withScoring } from "../engine/revive.js";
import { readMetricsConfig } from "../plan/metrics-config.js";
import type { CompareOptions } from "../plan/options.js";
import { compareOptions, parseOptions } from "../plan/options.js";
import { leavePage } from "../run/own-page.js";
import { testSetsOf } from "../run/run.js";
import { metricsJson } from "../run/stored/metrics-json.js";
import { withScratchFolder } from "../support/cleanup.js";
import { pathFrom } from "../support/disk.js";
import type { Host } from "../support/host.js";
import { checkRunGates, gatesInForce } from "./check-gates.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { judge } from "./judge.js";
import { mayShowTranscripts } from "./privacy.js";

/** Gates one finished run against another. It writes nothing but the page, if that is asked for. */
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
    const run = { ...revived, gates: gatesInForce(config, candidate.yardsticks) };
    await checkRunGates(run);
    const baseline = await loadBaseline();
    const begun = begunIn(pathFrom(host.root, baselineSpec), testSetsOf(run));
    const { report, page } = await judge(withSkipsJudged(run, baseline), {
      policy,
      baseline: { ...baseline, yardsticks: [...baseline.yardsticks, begun] },
      scored: { label: candidate.label, config: config.metricsConfig },
      html: options.html ?? false,
      host,
      hooks,
    });
    return { report, metricsJson: metricsJson(run), files: page === undefined ? [] : [leavePage(host.root, page)] };
  });
}

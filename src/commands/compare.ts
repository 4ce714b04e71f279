import { join } from "node:path";
import { foldersWithScp, refOf } from "../baseline/files.js";
import { begunIn } from "../baseline/from-path.js";
import { openSpec } from "../baseline/open.js";
import { type BaselineRequest, planFromConfigs } from "../baseline/request.js";
import { scoreAside } from "../baseline/rescore.js";
import { refuseStaleResults } from "../baseline/stale.js";
import { testSetsOf } from "../compare/score.js";
import type { FinishedRun } from "../gate/baseline.js";
import { REPORT_FILE, STATE_FILE } from "../plan/layout.js";
import { readMetricsConfig } from "../plan/metrics-config.js";
import { type CompareOptions, compareOptions, parseOptions } from "../plan/options.js";
import { metricsJson } from "../run/stored/metrics-json.js";
import { readResultFile, readResults } from "../run/stored/open.js";
import { exists, isFolder, nearestBeside, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { checkRunGates, gatesInForce } from "./check-gates.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { judge } from "./judge.js";
import { mayShowTranscripts, withSafeErrors } from "./privacy.js";
import { withSecretsNoted } from "./secrets.js";
import { leavePage, withScratchFolder } from "./without-output.js";

async function readCandidate(spec: string, options: CompareOptions, request: BaselineRequest): Promise<FinishedRun> {
  const { host } = request;
  if (refOf(spec) !== undefined) {
    const { run, settingsKnown, setUps } = await (await openSpec(spec, undefined, request))();
    return { run: { ...run, gates: setUps.flatMap(({ gates }) => gates) }, settingsKnown };
  }
  const path = pathFrom(host.root, spec);
  const shownAs = shownPath(host.root, path);
  if (!exists(path)) throw new InputError(`The candidate ${shownAs} does not exist.${nearestBeside(path)}`);
  if (!isFolder(path)) return readResultFile(path, shownAs);
  const stored = readResults(path, shownAs, foldersWithScp(path).length > 0 ? [STATE_FILE, REPORT_FILE] : undefined);
  if (stored) {
    await refuseStaleResults(stored.run, path, request, "candidate");
    return stored;
  }
  const plan = planFromConfigs({ metricsConfig: options.metricsConfig }, host, path);
  return { run: { ...(await scoreAside(plan, "candidate", request)), gates: [] }, settingsKnown: true };
}

/** Gates one finished run against another. It writes nothing but the page, if that is asked for. */
export async function compareRuns(
  baselineSpec: string,
  candidateSpec: string,
  given: CompareOptions,
  host: Host,
  hooks: StageHooks = {},
): Promise<Outcome> {
  const options = parseOptions(compareOptions, given);
  const config = withSecretsNoted(host, (watched) => readMetricsConfig(options, watched));
  const showsTranscripts = await mayShowTranscripts(config.policy.transcripts, [], host);
  const requestFor = (scratch: string): BaselineRequest => ({
    host,
    showsTranscripts,
    scratch,
    outputDir: undefined,
    configFiles: config.configFiles,
    today: { metricsConfig: options.metricsConfig },
  });
  return withScratchFolder((scratch) =>
    withSafeErrors(showsTranscripts, host, async () => {
      const loadBaseline = await openSpec(baselineSpec, undefined, requestFor(join(scratch, "before")), true);
      const candidate = await readCandidate(candidateSpec, options, requestFor(join(scratch, "after")));
      const run = { ...candidate.run, gates: gatesInForce(config, [candidate.run]) };
      await checkRunGates(run);
      const baseline = await loadBaseline();
      const begun = begunIn(pathFrom(host.root, baselineSpec), testSetsOf(run));
      const { report, page } = await judge(run, {
        policy: config.policy,
        baseline: { ...baseline, setUps: [...baseline.setUps, begun] },
        lacksSettings: !candidate.settingsKnown,
        showsTranscripts,
        html: options.html ?? false,
        host,
        hooks,
      });
      return { report, metricsJson: metricsJson(run), files: page === undefined ? [] : [leavePage(host.root, page)] };
    }),
  );
}

import { realpathSync } from "node:fs";
import { scoringOptions } from "../baseline/request.js";
import { refuseStaleShard } from "../baseline/stale.js";
import { instantiate } from "../engine/instantiate.js";
import { mergeShards, type Shard } from "../engine/merge.js";
import { missingOf, withSkipsJudged } from "../engine/missing.js";
import { STATE_FILE } from "../plan/layout.js";
import type { MetricsConfig } from "../plan/metrics-config.js";
import { readMetricsConfig } from "../plan/metrics-config.js";
import { type MergeOptions, mergeOptions } from "../plan/options.js";
import { parseOptions } from "../plan/parse-options.js";
import { OutputFolder } from "../run/output-folder.js";
import { publish } from "../run/publish.js";
import { testSetsOf } from "../run/run.js";
import { metricsJson } from "../run/stored/metrics-json.js";
import { hasStoredRun, readRun } from "../run/stored/read.js";
import { isFolder, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { plural } from "../support/numbers.js";
import { shownPath } from "../support/paths.js";
import { checkRunGates, gatesInForce } from "./check-gates.js";
import { slicedLater, withRows } from "./detail.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { judge } from "./judge.js";
import { openBaseline } from "./open-baseline.js";
import { mayShowTranscripts } from "./privacy.js";

function readShard(folder: string, outputDir: string, root: string): Shard {
  const label = shownPath(root, folder);
  if (!hasStoredRun(folder)) {
    throw new InputError(
      `${label} has no ${STATE_FILE}. Measure each shard first, and pass the folders with their results.`,
    );
  }
  if (isFolder(outputDir) && realpathSync(outputDir) === realpathSync(folder)) {
    throw new InputError(`${label} is a shard, and merging into it would overwrite it. Pass another --output_dir.`);
  }
  return { label, run: readRun(folder, label) };
}

function refuseWrongCount({ shards }: MergeOptions, { length }: readonly string[]): void {
  if (length === 0) throw new InputError("There are no shards to merge. Pass the folders with their results.");
  if (shards === undefined) {
    throw new InputError(
      `Say how many shards there must be, as --shards ${length}. Otherwise one that never ran would go unnoticed.`,
    );
  }
  if (shards !== length)
    throw new InputError(`Expected ${shards} shards (--shards), but got ${length}. Check that every shard ran.`);
}

function refuseMissingTestSets({ listedTestSets }: MetricsConfig, shards: readonly Shard[]): void {
  const missing = listedTestSets.filter((name) => !shards.some(({ run }) => testSetsOf(run).includes(name)));
  if (missing.length === 0) return;
  throw new InputError(
    `No shard has the test set ${missing.join(", ")}, which dataset.test lists. Measure it, and add that shard.`,
  );
}

/** Combines the stored results of shards into those of one run, and judges that. */
export async function mergeCommand(
  folders: readonly string[],
  given: MergeOptions,
  host: Host,
  hooks: StageHooks = {},
): Promise<Outcome> {
  const options = parseOptions(mergeOptions, given);
  refuseWrongCount(options, folders);
  const config = readMetricsConfig(options, host);
  const { policy } = config;
  const outputDir = pathFrom(host.root, options.outputDir);
  const paths = folders.map((folder) => pathFrom(host.root, folder));
  host.redactor.showsTranscripts = await mayShowTranscripts(policy.transcripts, host);
  const shards = paths.map((path) => readShard(path, outputDir, host.root));
  const missing = missingOf(shards[0].run) ?? "fail";
  if (missing !== (options.missing ?? "fail")) {
    throw new InputError(`${shards[0].label} was measured with --missing ${missing}. Pass the same to merge.`);
  }
  const today = scoringOptions(options);
  for (const [at, { run }] of shards.entries()) await refuseStaleShard(run, paths[at], { host, today });
  refuseMissingTestSets(config, shards);
  const gates = gatesInForce(
    config,
    shards.map(({ run }) => run),
  );
  const entries = await instantiate(config.metrics ?? [], host.root);
  const { configFiles } = config;
  const outputs = new OutputFolder(outputDir);
  try {
    const loadBaseline = await openBaseline(policy, hooks, {
      host,
      today,
      outputDir,
      configFiles,
      scratch: outputs.scratch,
    });
    const merged = { metrics: await mergeShards(shards, entries, host.root, outputs.staging), gates };
    const run = await slicedLater(merged, policy, host.root);
    await checkRunGates(run);
    const scored = { label: plural(shards.length, "shard"), config: config.metricsConfig };
    const baseline = await loadBaseline();
    const judgement = await judge(withSkipsJudged(run, baseline), {
      policy,
      baseline,
      scored,
      html: options.html ?? false,
      host,
      hooks,
    });
    const files = await withRows(policy, judgement, host, () =>
      publish(outputs, { ...judgement, storing: { keepsSideFiles: true }, inputs: configFiles }),
    );
    return { report: judgement.report, metricsJson: metricsJson(run), files };
  } finally {
    outputs.close();
  }
}

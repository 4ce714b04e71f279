import { realpathSync } from "node:fs";
import { openBaseline } from "../baseline/open.js";
import { instantiate } from "../engine/instantiate.js";
import { mergeShards, type Shard } from "../engine/merge.js";
import { STATE_FILE } from "../plan/layout.js";
import { readMetricsConfig } from "../plan/metrics-config.js";
import { type MergeOptions, mergeOptions, parseOptions } from "../plan/options.js";
import { Outputs } from "../run/output-folder.js";
import { publish } from "../run/publish.js";
import { metricsJson } from "../run/stored/metrics-json.js";
import { hasStoredRun, readRun } from "../run/stored/read.js";
import { isFolder, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { checkRunGates, gatesInForce } from "./check-gates.js";
import type { Outcome, StageHooks } from "./hooks.js";
import { judge } from "./judge.js";
import { mayShowTranscripts, withSafeErrors } from "./privacy.js";
import { withSecretsNoted } from "./secrets.js";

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

/** Combines the stored results of shards into those of one run, and judges that. */
export async function mergeRuns(
  folders: readonly string[],
  given: MergeOptions,
  host: Host,
  hooks: StageHooks = {},
): Promise<Outcome> {
  const options = parseOptions(mergeOptions, given);
  if (folders.length === 0) throw new InputError("There are no shards to merge. Pass the folders with their results.");
  if (options.shards !== undefined && options.shards !== folders.length) {
    throw new InputError(
      `Expected ${options.shards} shards (--shards), but got ${folders.length}. Check that every shard ran.`,
    );
  }
  const config = withSecretsNoted(host, (watched) => readMetricsConfig(options, watched));
  const outputDir = pathFrom(host.root, options.outputDir);
  const paths = folders.map((folder) => pathFrom(host.root, folder));
  const showsTranscripts = await mayShowTranscripts(config.policy.transcripts, [], host);
  return withSafeErrors(showsTranscripts, host, async () => {
    const shards = paths.map((path) => readShard(path, outputDir, host.root));
    const { policy, configFiles } = config;
    const gates = gatesInForce(
      config,
      shards.map(({ run }) => run),
    );
    const entries = await instantiate(config.metrics ?? [], host.root);
    const outputs = new Outputs(outputDir);
    try {
      const { trainingConfig, inferenceConfig, metricsConfig } = options;
      const today = { trainingConfig, inferenceConfig, metricsConfig };
      const { scratch } = outputs;
      const loadBaseline = await openBaseline(policy, hooks, {
        host,
        today,
        outputDir,
        configFiles,
        scratch,
        showsTranscripts,
      });
      const run = { metrics: await mergeShards(shards, entries, host.root, outputs.staging), gates };
      await checkRunGates(run);
      const baseline = await loadBaseline();
      const { report, page } = await judge(run, {
        policy,
        baseline,
        showsTranscripts,
        html: options.html ?? false,
        host,
        hooks,
      });
      const files = publish(outputs, { run, report, page, alignments: true, inputs: config.configFiles });
      return { report, metricsJson: metricsJson(run), files };
    } finally {
      outputs.close();
    }
  });
}

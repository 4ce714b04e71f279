import { readMetricsConfig } from "../plan/metrics-config.js";
import { describeOptions, flagOf, mergeOptions } from "../plan/options.js";
import { planMeasure } from "../plan/plan-measure.js";
import { pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { chooseBaseline } from "./baseline.js";
import type { CoreOptions, Inputs } from "./inputs.js";
import { parseShard } from "./naming.js";
import type { Origin } from "./origin.js";
import { collectShards, digestOfGate } from "./shards.js";
import type { StageTask } from "./stage-process.js";
import { type Step, scratchFolder } from "./step.js";
import { measuredCommit } from "./workflow.js";

export interface Prepared {
  task: StageTask;
  outputDir: string;
  shard?: Origin["shard"];
  /** What fails the step once its results are published. */
  lateFailure?: InputError;
}

async function prepareMerge(step: Step, given: CoreOptions): Promise<Prepared> {
  const known = describeOptions(mergeOptions).map(({ name }) => name);
  const unused = Object.keys(given).find((name) => !known.includes(name));
  if (unused) throw new InputError(`${flagOf(unused)} does not go with mode: merge. Give it to the shards.`);
  const options = { ...given, outputDir: given.outputDir ?? scratchFolder(step) };
  // Spreading reads the metrics, and so every variable.
  const config = { ...readMetricsConfig(options, step.host) };
  const folders = await collectShards(step, config.policy.gates);
  const { lateFailure, ...found } = await chooseBaseline(step, given, config);
  // Each shard has said how many there are.
  const shards = options.shards ?? folders.length;
  return {
    task: { ...found, folders, options: { ...options, shards } },
    outputDir: pathFrom(step.host.root, options.outputDir),
    lateFailure,
  };
}

/** Reads the configs, and fetches from GitHub all that the stage needs. */
export async function prepare(step: Step, inputs: Inputs): Promise<Prepared> {
  const options = {
    ...inputs.options,
    revision: inputs.options.revision ?? (measuredCommit(step.workflow) || undefined),
  };
  if (inputs.mode === "merge") return prepareMerge(step, options);
  const given = inputs.shard ? { ...options, partial: true, html: false } : options;
  const plan = planMeasure(given, step.host);
  const { outputDir, policy } = plan;
  if (options.dryRun) return { task: { plan, isDry: true }, outputDir };
  if (inputs.shard) {
    const shard = { ...parseShard(inputs.shard), gates: policy.gates.map(digestOfGate) };
    step.notes.push(`This is shard ${inputs.shard}. The job with mode: merge gives the verdict.`);
    return { task: { plan, isDry: false }, outputDir, shard };
  }
  const { lateFailure, ...found } = await chooseBaseline(step, options, plan);
  return { task: { ...found, plan, isDry: false }, outputDir, lateFailure };
}

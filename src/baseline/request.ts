import type { Entry } from "../engine/instantiate.js";
import { instantiate } from "../engine/instantiate.js";
import type { WorkerPool } from "../engine/threads/worker-pool.js";
import type { MetricOptions } from "../plan/metric-flags.js";
import type { MeasureOptions } from "../plan/options.js";
import type { GivenPlan, Plan } from "../plan/plan.js";
import { planMeasure } from "../plan/plan-measure.js";
import type { RecipeOptions } from "../plan/recipe.js";
import { chooseConfigs } from "../plan/recipe.js";
import type { Run } from "../run/run.js";
import type { Host } from "../support/host.js";
import type { OpenedRun } from "./yardstick.js";

/** The options that decide how a folder is scored. */
export type ScoringOptions = RecipeOptions & MetricOptions & Pick<MeasureOptions, "missing">;

export function scoringOptions(options: ScoringOptions): ScoringOptions {
  const { trainingConfig, inferenceConfig, metricsConfig, noConfig } = options;
  const { metrics, cleanTypes, scoring, bpemodel, set, missing } = options;
  return {
    trainingConfig,
    inferenceConfig,
    metricsConfig,
    noConfig,
    metrics,
    cleanTypes,
    scoring,
    bpemodel,
    set,
    missing,
  };
}

export interface OpenRequest {
  host: Host;
  /**
   * A `baseline` with hypotheses is scored again. One that is `finished`, or the `candidate`, gives its results if it has any.
   * A candidate must have all that the config asks for.
   */
  as: "baseline" | "finished" | "candidate";
  /** What messages call it, where that is neither "baseline" nor "candidate". */
  noun?: string;
  /** A folder that lasts as long as the command. */
  scratch: string;
  /** Where the command will write, if it writes. */
  outputDir: string | undefined;
  configFiles: readonly string[];
  /** The plan of a run that scores. `merge` and `compare` have only their configs. */
  today: Plan | ScoringOptions;
  /** Today's metrics, where they are built already. */
  entries?: readonly Entry[];
  /** The threads that scored with those. */
  pool?: WorkerPool;
  /** Gives a run that was scored again the attributes of `--by` and `per:`, from the copies of their files. */
  slicedAt?(run: Run, placeOf: (path: string) => string): Promise<Run>;
}

/** A run that is known to be there. Any scoring waits for this call, so that today's faults are named first. */
export type PendingRun = () => Promise<Omit<OpenedRun, "label">>;

export const nounOf = ({ as, noun }: OpenRequest): string => noun ?? (as === "candidate" ? as : "baseline");

export const isPlan = (today: Plan | ScoringOptions): today is Plan => "testSets" in today;

/** The plan that the configs give, on their own inference directory or on another. */
export function planFromConfigs(options: ScoringOptions, host: Host, inferenceDir?: string): Plan {
  // With a folder to score, the other configs in conf/ are read only if they are found now.
  const configs = inferenceDir ? chooseConfigs(options, host.root) : {};
  return planMeasure({ ...scoringOptions({ ...options, ...configs }), inferenceDir }, host);
}

export const isGiven = (today: Plan | ScoringOptions): today is GivenPlan => isPlan(today) && today.given !== undefined;

export async function entriesOf(plan: Plan, { entries }: OpenRequest): Promise<readonly Entry[]> {
  return entries ?? instantiate(plan.metrics, plan.root);
}

import { withSecretsNoted } from "../commands/secrets.js";
import type { Baseline } from "../gate/baseline.js";
import type { Plan } from "../plan/plan.js";
import { planMeasure } from "../plan/plan-measure.js";
import { chooseConfigs, type RecipeOptions } from "../plan/recipe.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import type { Workshop } from "./rescore.js";

export interface BaselineRequest extends Workshop {
  host: Host;
  /** Where this run will write, if it writes. */
  outputDir: string | undefined;
  configFiles: readonly string[];
  /** The plan of a run that scores. `merge` and `compare` have only their configs. */
  today: Plan | RecipeOptions;
}

/** A baseline that is known to be there. Any scoring waits for this call, so that today's faults are named first. */
export type PendingBaseline = () => Promise<Omit<Baseline, "label">>;

export const isPlan = (today: Plan | RecipeOptions): today is Plan => "testSets" in today;

/** For a step that has an alternative. */
export function orInputError<T>(step: () => T): T | InputError {
  try {
    return step();
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** The plan that the configs give, on their own inference directory or on another. */
export function planFromConfigs(options: RecipeOptions, host: Host, inferenceDir?: string): Plan {
  const { trainingConfig, inferenceConfig, metricsConfig } = chooseConfigs(options, host.root);
  return withSecretsNoted(host, (watched) =>
    planMeasure({ trainingConfig, inferenceConfig, metricsConfig, inferenceDir }, watched),
  );
}

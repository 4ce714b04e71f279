import type { Plan } from "../../config/plan.js";
import { chooseConfigs, type RecipeOptions } from "../../config/recipe.js";
import type { Baseline } from "../../gate/baseline.js";
import type { Host } from "../../support/host.js";
import { withSecretsNoted } from "../secrets.js";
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

/** The plan that the configs give, on their own inference directory or on another. */
export async function planFromConfigs(options: RecipeOptions, host: Host, inferenceDir?: string): Promise<Plan> {
  const { trainingConfig, inferenceConfig, metricsConfig } = chooseConfigs(options, host.root);
  const { planMeasure } = await import("../../config/plan-measure.js");
  return withSecretsNoted(host, (watched) =>
    planMeasure({ trainingConfig, inferenceConfig, metricsConfig, inferenceDir }, watched),
  );
}

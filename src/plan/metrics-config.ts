import type { Host } from "../support/host.js";
import { planMetrics } from "./metric-entries.js";
import { type MetricOptions, metricFlags, planWithFlags } from "./metric-flags.js";
import type { MeasureOptions } from "./options.js";
import type { MetricFlags, MetricPlan, Policy, Provenance } from "./plan.js";
import { type PolicyOptions, planPolicy } from "./policy.js";
import { chooseConfigs, loadRecipe, type RecipeOptions } from "./recipe.js";
import { configuredTestSets } from "./test-sets.js";

export interface MetricsConfig extends Provenance {
  /** Undefined with no `metrics:`. The entries are resolved when this is first read, so `compare` needs none of their keys. */
  readonly metrics: MetricPlan[] | undefined;
  /** Those of `dataset.test`, likewise. */
  readonly listedTestSets: string[];
  flags: MetricFlags | undefined;
  missing: MeasureOptions["missing"];
  policy: Policy;
  hasConfig: boolean;
}

/** What `compare` and `merge` take from the configs, given their parsed options. No inference directory is needed. */
export function readMetricsConfig(
  options: PolicyOptions &
    MetricOptions &
    Pick<MeasureOptions, "missing"> &
    Omit<RecipeOptions, "expDir" | "inferenceDir">,
  host: Host,
): MetricsConfig {
  const recipe = loadRecipe(chooseConfigs(options, host.root), host);
  const flags = metricFlags(options);
  let metrics: MetricPlan[] | undefined;
  return {
    policy: planPolicy(options, recipe),
    flags,
    missing: options.missing,
    hasConfig: recipe.hasMetrics,
    get metrics() {
      const entries = recipe.own("metrics");
      const configured = (): MetricPlan[] | undefined => entries && planMetrics(entries, host.root);
      metrics ??= flags || entries ? planWithFlags(configured(), flags, () => ({ ref: "ref", hyp: "hyp" })) : undefined;
      return metrics;
    },
    get configFiles() {
      return recipe.provenance().configFiles;
    },
    get listedTestSets() {
      return configuredTestSets(recipe.config);
    },
    metricsConfig: recipe.provenance().metricsConfig,
  };
}

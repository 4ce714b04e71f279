import { pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { flagPolicy } from "./flag-policy.js";
import { givenFiles } from "./given-files.js";
import { chosenInferenceDir } from "./inference-dir.js";
import { planMetrics } from "./metric-entries.js";
import { metricFlags, withFlags } from "./metric-flags.js";
import type { MeasureOptions } from "./options.js";
import type { MetricPlan, Plan } from "./plan.js";
import { completed, onGivenFiles, type Placed } from "./plan-score.js";
import { chooseConfigs, loadRecipe, type Recipe } from "./recipe.js";
import { systemMetrics } from "./system-metrics.js";
import { defaultMetrics } from "./targets.js";
import { configuredTestSets } from "./test-sets.js";

/** Stands for the test sets that inference has yet to leave. */
export const ANY_TEST_SET = "*";

function beforeInference(recipe: Recipe, metrics: MetricPlan[], options: MeasureOptions, root: string): Placed {
  const folder = options.outputDir ?? chosenInferenceDir(recipe, options, root);
  if (folder === undefined) throw new InputError("Missing key inference_dir.");
  const outputDir = pathFrom(root, folder);
  const names = configuredTestSets(recipe.config);
  const testSets = (names.length > 0 ? names : [ANY_TEST_SET]).map((name) => ({
    name,
    sources: new Map(),
    attributes: new Map(),
  }));
  return { inferenceDir: outputDir, label: folder, outputDir, testSets, metrics };
}

/**
 * What `planMeasure` will write, from the parsed options and the configs alone. It does not look at the inference
 * directory, so it says nothing of what is read there. Its policy is that of the flags.
 */
export function forecastPlan(options: MeasureOptions, host: Host): Plan {
  const { root } = host;
  const { hyp } = options;
  const recipe = loadRecipe(chooseConfigs(options, root), host);
  const entries = recipe.own("metrics");
  const defaults = (): MetricPlan[] =>
    (hyp === undefined ? systemMetrics(recipe, root) : undefined) ?? defaultMetrics(undefined);
  const given = hyp === undefined ? undefined : givenFiles({ ...options, hyp }, root);
  const metrics = withFlags(
    entries && planMetrics(entries, root),
    metricFlags(options),
    () => undefined,
    defaults,
    given,
  );
  const placed = given ? onGivenFiles(given, metrics, options, root) : beforeInference(recipe, metrics, options, root);
  return completed({ ...placed, ...recipe.provenance(), policy: flagPolicy(options) }, options, host);
}

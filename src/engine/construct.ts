import type { MetricClass } from "../metrics/base-metric.js";
import { builtInWithId } from "../metrics/registry.js";
import type { MetricPlan, MetricTarget } from "../plan/plan.js";
import { optionFiles } from "../plan/sources.js";
import { builtInOf, pathOptionsOf } from "../plan/targets.js";
import { pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Json } from "../support/json.js";
import { mapValues } from "../support/records.js";
import { isRulesFile } from "../text/cleaners/index.js";

/** The class that an entry names. This runs a custom metric's module. */
export async function classOf(target: Exclude<MetricTarget, { instance: unknown }>): Promise<MetricClass> {
  if ("module" in target) return (await import("./load-module.js")).loadMetricClass(target.module, target.exportName);
  const builtIn = builtInWithId(target.builtIn);
  if (builtIn) return builtIn.load();
  throw new InputError(`The metric ${target.builtIn} is from a later release of speech-measure. Upgrade to use it.`);
}

function withRulesFrom(root: string, value: Json): Json {
  if (Array.isArray(value)) return value.map((item) => withRulesFrom(root, item));
  return typeof value === "string" && isRulesFile(value) ? pathFrom(root, value) : value;
}

/** The process may run anywhere, so options that are paths are made absolute. */
export function optionsFor(plan: MetricPlan, root: string): Record<string, Json> {
  const files = new Set("module" in plan.target ? optionFiles(plan, root) : []);
  const located = (value: Json, key = ""): Json => {
    if (key === "clean_types") return withRulesFrom(root, value);
    if (typeof value === "string") {
      const namesFile = files.has(pathFrom(root, value)) && /[./]/.test(value);
      return namesFile || pathOptionsOf(plan).includes(key) ? pathFrom(root, value) : value;
    }
    if (value === null || typeof value !== "object") return value;
    return Array.isArray(value) ? value.map((item) => located(item)) : mapValues(value, located);
  };
  const options = mapValues(plan.options, located);
  return builtInOf(plan)?.isProgram ? { inputs: Object.keys(plan.inputs ?? {}), cwd: root, ...options } : options;
}

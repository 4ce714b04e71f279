import { BaseMetric } from "../metrics/base-metric.js";
import { blame, contractError, MetricContractError } from "../metrics/errors.js";
import { checkBinding } from "../metrics/runner.js";
import type { MetricPlan, MetricTarget } from "../plan/plan.js";
import { optionFiles } from "../plan/sources.js";
import { PATH_OPTIONS } from "../plan/targets.js";
import { pathFrom } from "../support/disk.js";
import type { Json } from "../support/json.js";
import { makeBuiltIn } from "./built-ins.js";

/** An entry of `metrics:` with its instance. */
export interface Entry {
  plan: MetricPlan;
  /** What the constructor was given. */
  options: Record<string, Json>;
  metric: BaseMetric;
  /** The instance for one test set. A custom metric gets a new one, since it may keep more than `reset` clears. */
  forTestSet(): BaseMetric;
}

/** The process may run anywhere, so options that are paths are made absolute. */
function optionsFor(plan: MetricPlan, root: string): Record<string, Json> {
  const { target, inputs } = plan;
  const files = new Set("module" in target ? optionFiles(plan, root) : []);
  const located = (value: Json, key = ""): Json => {
    if (typeof value === "string") {
      const namesFile = files.has(pathFrom(root, value)) && /[./]/.test(value);
      return namesFile || PATH_OPTIONS.includes(key) ? pathFrom(root, value) : value;
    }
    if (value === null || typeof value !== "object") return value;
    if (Array.isArray(value)) return value.map((item) => located(item));
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, located(item, name)]));
  };
  const options = located(plan.options) as Record<string, Json>;
  const isCommand = "builtIn" in target && target.builtIn === "Command";
  return isCommand ? { inputs: Object.keys(inputs ?? {}), cwd: root, ...options } : options;
}

function linesToBind(metric: BaseMetric): string {
  const usual = new Map([
    ["ref", "dataset:text"],
    ["hyp", "text"],
  ]);
  const lines = metric.inputs
    .filter(({ optional }) => !optional)
    .map(({ name }) => `      ${name}: ${usual.get(name) ?? name}`);
  const hint = metric.inputs.some(({ name }) => usual.has(name))
    ? "\nFor ref.scp and hyp.scp, write `ref: ref` and `hyp: hyp`."
    : "";
  return `. Add these lines to the entry, level with \`metric:\`:\n    inputs:\n${lines.join("\n")}${hint}`;
}

async function constructorOf(target: MetricTarget): Promise<(options: object) => BaseMetric> {
  if ("builtIn" in target) return (options) => makeBuiltIn(target.builtIn, options);
  const Metric = await (await import("./load-module.js")).loadMetricClass(target.module, target.exportName);
  return (options) => new Metric(options as never);
}

/** JavaScript lets a field such as `state = 0` hide a method, and files are loaded without a type check. */
function refuseHiddenMethods(metric: BaseMetric): void {
  const methods = [...Object.getOwnPropertyNames(BaseMetric.prototype), "update", "compute"];
  const hidden = methods.find((name) => typeof Reflect.get(metric, name) !== "function");
  if (hidden === undefined) return;
  throw contractError(
    `${metric.constructor.name} needs a method ${hidden}(). Write it, or rename the field that hides it.`,
  );
}

async function instantiateOne(plan: MetricPlan, root: string): Promise<Entry> {
  const { target } = plan;
  const options = optionsFor(plan, root);
  const construct = await constructorOf(target);
  const make = (): BaseMetric => Object.assign(construct(structuredClone(options)), { artifactStem: plan.stem });
  const metric = make();
  refuseHiddenMethods(metric);
  const bound = Object.keys(plan.inputs ?? {});
  try {
    checkBinding(metric.constructor.name, metric, bound);
  } catch (error) {
    throw error instanceof MetricContractError && bound.length === 0 ? error.amend("", linesToBind(metric)) : error;
  }
  return { plan, options, metric, forTestSet: "builtIn" in target ? () => metric : make };
}

/** Builds each entry's metric and checks its binding. This runs a custom metric's module, and loads no model. */
export async function instantiate(plans: readonly MetricPlan[], root: string): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const plan of plans) {
    try {
      entries.push(await instantiateOne(plan, root));
    } catch (error) {
      throw blame(plan.name, "its constructor", error).amend(`${plan.origin}: `);
    }
  }
  return entries;
}

import { BaseMetric } from "../metrics/base-metric.js";
import { blame, contractError } from "../metrics/errors.js";
import { RowMetric } from "../metrics/row-metric.js";
import { checkBinding } from "../metrics/runner.js";
import type { MetricPlan, MetricTarget } from "../plan/plan.js";
import { builtInOf } from "../plan/targets.js";
import type { MetricInfo } from "../run/run.js";
import { MetricContractError } from "../support/errors.js";
import type { Json } from "../support/json.js";
import { classOf, optionsFor } from "./construct.js";

/** An entry of `metrics:` with its instance. */
export interface Entry {
  plan: MetricPlan;
  /** What the constructor was given. */
  options: Record<string, Json>;
  metric: BaseMetric;
  /** The instance for one test set. A custom metric gets a new one, since it may keep more than `reset` clears. */
  forTestSet(): BaseMetric;
}

/** What a run knows of an entry before it is scored. */
export function declarationOf({ plan, metric }: Entry): MetricInfo {
  const { key, name, stem, inputs: bindings = {} } = plan;
  const protocol = metric.rowProtocol();
  return {
    key,
    name,
    stem,
    builtIn: builtInOf(plan)?.id,
    inputs: metric.inputs.flatMap(({ name, kind, role }) =>
      Object.hasOwn(bindings, name) ? { name, kind, role } : [],
    ),
    outputs: metric.outputs.map(({ name, higherIsBetter, places, secondary }) => ({
      name,
      higherIsBetter,
      places,
      ...(secondary && { secondary }),
    })),
    unit: protocol?.alignmentUnit,
    hasPublicKeys: protocol?.hasPublicKeys || undefined,
    bindings,
    scoring: protocol?.scoring(),
  };
}

/** A metric that overrides `call` reads its files itself. */
export const readsOwnFiles = (metric: BaseMetric): boolean => metric.call !== BaseMetric.prototype.call;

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

async function makerOf(target: MetricTarget, options: object): Promise<() => BaseMetric> {
  if ("instance" in target) return () => target.instance;
  const Metric = await classOf(target);
  return () => new Metric(structuredClone(options) as never);
}

/** JavaScript lets a field such as `state = 0` hide a method, and files are loaded without a type check. */
function refuseHiddenMethods(metric: BaseMetric): void {
  const ofRows = metric instanceof RowMetric ? ["score", "row"] : [];
  const methods = [...Object.getOwnPropertyNames(BaseMetric.prototype), "update", "compute", ...ofRows];
  const hidden = methods.find((name) => typeof Reflect.get(metric, name) !== "function");
  if (hidden === undefined) return;
  throw contractError(
    `${metric.constructor.name} needs a method ${hidden}(). Write it, or rename the field that hides it.`,
  );
}

async function instantiateOne(plan: MetricPlan, root: string): Promise<Entry> {
  const { target } = plan;
  const options = optionsFor(plan, root);
  const construct = await makerOf(target, options);
  const make = (): BaseMetric => Object.assign(construct(), { artifactStem: plan.stem });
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

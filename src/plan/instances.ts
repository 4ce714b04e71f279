import { BaseMetric } from "../metrics/base-metric.js";
import type { BuiltIn } from "../metrics/registry.js";
import { BUILT_INS } from "../metrics/registry.js";
import { InputError } from "../support/errors.js";
import { bindingProblem, fileNameProblem } from "./names.js";
import type { MetricPlan, MetricTarget } from "./plan.js";
import { builtInMetric, findClash, snakeCase } from "./targets.js";

/** A metric that the library's caller has built, with what an entry of `metrics:` would say about it. */
export interface MetricEntry {
  metric: BaseMetric;
  name?: string;
  /** For each input, an SCP file's stem or `dataset:<column>`. The default binds each required input to its own name. */
  inputs?: Record<string, string>;
}

async function builtInClassOf({ constructor: Metric }: BaseMetric): Promise<BuiltIn | undefined> {
  const classes: unknown[] = await Promise.all(BUILT_INS.map(({ load }) => load()));
  return BUILT_INS[classes.indexOf(Metric)];
}

async function planInstance(given: BaseMetric | MetricEntry, origin: string): Promise<MetricPlan> {
  const { metric, name, inputs }: MetricEntry = given instanceof BaseMetric ? { metric: given } : (given ?? {});
  if (!(metric instanceof BaseMetric)) {
    throw new InputError(`${origin} must be a metric, such as new WER(), or an object { metric, name, inputs }.`);
  }
  const problem =
    (name === undefined ? undefined : fileNameProblem(name)) ??
    Object.values(inputs ?? {})
      .map(bindingProblem)
      .find(Boolean);
  if (problem) throw new InputError(`${origin} has a name or a binding that cannot name a file: ${problem}.`);
  const builtIn = await builtInClassOf(metric);
  const className = metric.constructor.name;
  const required = metric.inputs.filter(({ optional }) => !optional).map((field) => [field.name, field.name]);
  return {
    ...(builtIn
      ? builtInMetric(builtIn, undefined, origin)
      : { key: className, name: className, stem: snakeCase(className) }),
    ...(name && { key: name, name, stem: name }),
    target: { instance: metric, ofBuiltIn: builtIn?.id },
    options: {},
    inputs: inputs ?? Object.fromEntries(required),
    origin,
  };
}

export async function planInstances(given: readonly (BaseMetric | MetricEntry)[]): Promise<MetricPlan[]> {
  if (!Array.isArray(given) || given.length === 0)
    throw new InputError("metrics must be a list with at least one metric.");
  const plans = await Promise.all(given.map((each, at) => planInstance(each, `metrics[${at}]`)));
  const clash = findClash(plans);
  if (clash)
    throw new InputError(
      `${clash[1].origin} would overwrite the results of ${clash[0].origin}. Give each a name, as { name, metric }.`,
    );
  const repeated = plans.find(({ target }, at) =>
    plans.slice(0, at).some((other) => isSameInstance(other.target, target)),
  );
  if (repeated)
    throw new InputError(`${repeated.origin} is an instance that is listed already. Build one for each entry.`);
  return plans;
}

const isSameInstance = (one: MetricTarget, other: MetricTarget): boolean =>
  "instance" in one && "instance" in other && one.instance === other.instance;

import { FORMATS, type Format, formatByEnding, timedFormatOf } from "../inputs/formats.js";
import type { GivenFiles } from "../inputs/given/files.js";
import { BUILT_INS, type BuiltIn } from "../metrics/registry.js";
import { InputError } from "../support/errors.js";
import { columnOf } from "./names.js";
import type { MetricPlan } from "./plan.js";
import { builtInMetric, builtInOf, DEFAULT_ORIGIN } from "./targets.js";

// Time-marked hypotheses are scored by classes of their own, under the usual metric's name.

function hypFormatOf({ inputs }: MetricPlan, given: GivenFiles | undefined): Format | undefined {
  if (!given) return inputs?.hyp === undefined || columnOf(inputs.hyp) ? undefined : timedFormatOf(inputs.hyp);
  const { format, path } = given.hyp;
  return format === undefined ? formatByEnding(path) : FORMATS.find(({ name }) => name === format);
}

const defaultFor = (format: string): BuiltIn | undefined => BUILT_INS.find((each) => each.defaultFor?.includes(format));

function forFormat(plan: MetricPlan, builtIn: BuiltIn, { name, title }: Format): MetricPlan[] {
  const standIn = BUILT_INS.find(({ standsIn }) => standsIn?.for === builtIn.id && standsIn.hypFormats.includes(name));
  if (standIn) return [{ ...plan, target: { builtIn: standIn.id } }];
  if (plan.origin === DEFAULT_ORIGIN) return [];
  if (builtIn.readsSegments) return [plan];
  const flags = BUILT_INS.flatMap(({ readsSegments, flag }) => (readsSegments && flag) || []);
  const choices = defaultFor(name)?.flag ?? `wer, ${flags.join(", ")}`;
  const remedy = builtIn.refusals?.[name] ?? `The metrics for them are: ${choices}.`;
  throw new InputError(`${plan.origin}: ${plan.name} cannot score ${title} files. ${remedy}`);
}

/** The entries with the classes that read their hypotheses' format. A default metric that has none is left out. */
export function withStandIns(plans: readonly MetricPlan[], given: GivenFiles | undefined): MetricPlan[] {
  return plans.flatMap((plan, at) => {
    const [builtIn, format] = ["builtIn" in plan.target && builtInOf(plan), hypFormatOf(plan, given)];
    if (!builtIn || !format?.isTimed) return plan;
    const own = plan.origin === DEFAULT_ORIGIN && defaultFor(format.name);
    if (own) return at === 0 ? builtInMetric(own, plan.inputs, DEFAULT_ORIGIN) : [];
    return forFormat(plan, builtIn, format);
  });
}

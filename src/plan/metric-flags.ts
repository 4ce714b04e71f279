import { isDeepStrictEqual } from "node:util";
import type { GivenFiles } from "../inputs/given/files.js";
import { BUILT_INS, type BuiltIn, whyOptionIsLeftOut } from "../metrics/registry.js";
import { withSlashes } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Json } from "../support/json.js";
import { didYouMean } from "../support/nearest.js";
import { own } from "../support/records.js";
import type { MeasureOptions } from "./options.js";
import type { MetricFlags, MetricPlan } from "./plan.js";
import { withStandIns } from "./stand-ins.js";
import { builtInMetric, builtInOf, defaultMetrics, findClash, PATH_OPTIONS } from "./targets.js";

export type MetricOptions = Pick<MeasureOptions, "metrics" | "cleanTypes" | "scoring" | "bpemodel" | "set">;

type Bindings = MetricPlan["inputs"];

function typedValue(text: string): Json {
  if (text.includes(",")) return text.split(",").map(typedValue);
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === "true";
  return /^-?(\d+\.?\d*|\.\d+)$/.test(text) ? Number(text) : text;
}

/** Lists of options are split at commas, so a piece with no `=` belongs to the value before it. */
function settingsIn(pieces: readonly string[]): [string, Json][] {
  return pieces
    .join(",")
    .split(/,(?=[^,=]*=)/)
    .filter(Boolean)
    .map((typed) => {
      const [, key, value] = /^([\w-]+)\s*=\s*(.+)$/.exec(typed) ?? [];
      if (!key) throw new InputError(`--set takes an option and its value, as spaces=false, not "${typed}".`);
      return [key.replaceAll("-", "_"), typedValue(value)];
    });
}

/** Undefined where no flag says anything about the metrics. */
export function metricFlags({
  metrics,
  cleanTypes,
  scoring,
  bpemodel,
  set = [],
}: MetricOptions): MetricFlags | undefined {
  const shortcuts = Object.entries({ clean_types: cleanTypes?.map(withSlashes), scoring, bpemodel });
  const options = [
    ...shortcuts.flatMap(([key, value]) => (value === undefined ? [] : { key, value, flag: `--${key}` })),
    ...settingsIn(set).map(([key, value]) => ({ key, value, flag: `--set ${key}` })),
  ].map((each) =>
    PATH_OPTIONS.includes(each.key) && typeof each.value === "string"
      ? { ...each, value: withSlashes(each.value) }
      : each,
  );
  const twice = options.find(({ key }, at) => options.findIndex((other) => other.key === key) < at);
  if (twice) throw new InputError(`The option ${twice.key} is given twice. Keep one.`);
  return metrics || options.length > 0 ? { names: metrics && [...new Set(metrics)], options } : undefined;
}

/** Each required input under its own name, or as `usual` binds it. */
export const bindingsFor = (builtIn: BuiltIn, usual: Bindings = {}): Record<string, string> =>
  Object.fromEntries(builtIn.inputs.map((input) => [input, own(usual, input) ?? input]));

/** The config's entries of each named class, or a new one where it has none. */
function chosen(
  { names = [], options }: MetricFlags,
  configured: readonly MetricPlan[],
  usual: () => Bindings,
): MetricPlan[] {
  return names
    .flatMap((name) => BUILT_INS.filter(({ flag }) => flag === name))
    .flatMap((builtIn) => {
      const entries = configured.filter((plan) => builtInOf(plan) === builtIn);
      if (entries.length > 0) return entries;
      const like = configured.find(({ inputs }) => inputs?.ref && inputs.hyp)?.inputs ?? usual();
      const defaults = Object.entries(builtIn.flagOptions ?? {}).filter(
        ([name]) => !options.some(({ key }) => key === name),
      );
      return builtInMetric(
        builtIn,
        like && bindingsFor(builtIn, like),
        "the command line",
        Object.fromEntries(defaults),
      );
    });
}

/** A built-in class says which options it has. Any other has those that its entry lists. */
function optionsOf(plan: MetricPlan): readonly string[] {
  if ("instance" in plan.target) return [];
  const builtIn = builtInOf(plan);
  return builtIn ? builtIn.options : Object.keys(plan.options);
}

const isUnset = (value: Json | undefined): boolean => [value ?? []].flat().length === 0;

/**
 * The metrics that a config's entries and the flags give together. A flag only fills what an entry leaves unset, so
 * the same flags on an earlier commit's config cannot hide that the config has changed.
 * `usual` binds `ref` and `hyp` where no entry does, and `defaults` are the metrics where nothing names any.
 * `files` are those of `--ref` and `--hyp`, whose format may choose a metric's class.
 */
export function withFlags(
  configured: MetricPlan[] | undefined,
  flags: MetricFlags | undefined,
  usual: () => Bindings,
  defaults: () => MetricPlan[] = () => defaultMetrics(usual()),
  files?: GivenFiles,
): MetricPlan[] {
  const plans = flags?.names ? chosen(flags, configured ?? [], usual) : (configured ?? defaults());
  return withStandIns(plans, files).map((plan) => {
    const filled = (flags?.options ?? []).filter(
      ({ key }) => optionsOf(plan).includes(key) && isUnset(own(plan.options, key)),
    );
    return {
      ...plan,
      options: { ...plan.options, ...Object.fromEntries(filled.map(({ key, value }) => [key, value])) },
    };
  });
}

/** The same for today's config, with which the flags have to agree. */
export function planWithFlags(...given: Parameters<typeof withFlags>): MetricPlan[] {
  const plans = withFlags(...given);
  for (const { key, value, flag } of given[1]?.options ?? []) {
    const takers = plans.filter((plan) => optionsOf(plan).includes(key));
    if (takers.length === 0) {
      const reason = whyOptionIsLeftOut(key);
      if (reason) throw new InputError(`${flag}: ${reason}`);
      const others = BUILT_INS.flatMap((each) => (each.options.includes(key) && each.flag) || []);
      const formats = BUILT_INS.flatMap((each) => (each.options.includes(key) && each.standsIn?.hypFormats) || []);
      const remedy =
        others.length > 0
          ? ` Add one to --metrics, such as ${others[0]}.`
          : formats.length > 0 && ` It is for hypotheses in ${formats.join(" or ").toUpperCase()}.`;
      throw new InputError(`No chosen metric takes ${flag}.${remedy || didYouMean(key, plans.flatMap(optionsOf))}`);
    }
    const other = takers.find(({ options }) => !isDeepStrictEqual([options[key]].flat(), [value].flat()));
    if (other) {
      throw new InputError(
        `${other.origin}: ${other.name} has its own ${key}, and ${flag} disagrees. Change it there, drop the flag, or pass --no_config.`,
      );
    }
  }
  const [first, second] = findClash(plans) ?? [];
  if (!first || !second) return plans;
  throw new InputError(`--metrics: ${second.name} would overwrite the results of the entry at ${first.origin}.`);
}

import type { BuiltIn } from "../metrics/registry.js";
import { BUILT_INS, builtInWithId } from "../metrics/registry.js";
import type { MetricPlan } from "./plan.js";

/** What follows from a metric's class alone. */
export type Identity = Pick<MetricPlan, "key" | "name" | "stem" | "target">;

const identityOf = ({ id, name = id, key, stem }: BuiltIn): Identity => ({ key, name, stem, target: { builtIn: id } });

/** Each spelling of `_target_`. */
export const BUILT_IN_TARGETS: ReadonlyMap<string, Identity> = new Map(
  BUILT_INS.flatMap((builtIn) => {
    const identity = identityOf(builtIn);
    const current = [builtIn.id, ...(builtIn.spellings ?? []), builtIn.key].map(
      (spelling) => [spelling, identity] as const,
    );
    return [...current, ...(builtIn.olderKeys ?? []).map((key) => [key, { ...identity, key }] as const)];
  }),
);

/** A built-in metric that no config describes. */
export function builtInMetric(
  builtIn: BuiltIn,
  inputs: MetricPlan["inputs"],
  origin: string,
  options: MetricPlan["options"] = {},
): MetricPlan {
  return { ...identityOf(builtIn), options, inputs, origin };
}

export const DEFAULT_ORIGIN = "the default metrics";

/** The metrics that run where none is named. */
export const defaultMetrics = (inputs: MetricPlan["inputs"]): MetricPlan[] =>
  BUILT_INS.filter(({ isDefault }) => isDefault).map((builtIn) => builtInMetric(builtIn, inputs, DEFAULT_ORIGIN));

export function builtInOf({ target }: Pick<MetricPlan, "target">): BuiltIn | undefined {
  return builtInWithId("builtIn" in target ? target.builtIn : "instance" in target ? target.ofBuiltIn : undefined);
}

/** The built-in metrics' options that are paths of files. A subclass has them too, so they count for any entry. */
export const FILE_OPTIONS = BUILT_INS.flatMap(({ fileOptions = [] }) => fileOptions);
export const PATH_OPTIONS = [...FILE_OPTIONS, "cwd"];

/** Those that an entry gets as absolute paths. A custom class may mean anything by a name that only some built-in ones have. */
export const pathOptionsOf = (plan: Pick<MetricPlan, "target">): readonly string[] => [
  ...(builtInOf(plan)?.fileOptions ?? ["bpemodel", "keywords_file"]),
  "cwd",
];

export const snakeCase = (name: string): string =>
  name.replace(/(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, "_").toLowerCase();

/** The first two entries that share a key, a name or a file, even where letter case does not count. */
export function findClash(plans: readonly MetricPlan[]): [MetricPlan, MetricPlan] | undefined {
  const taken = new Map<string, MetricPlan>();
  for (const plan of plans) {
    const claims = [plan.key, plan.name, plan.stem].map((claim) => claim.normalize().toLowerCase());
    const other = claims.map((claim) => taken.get(claim)).find(Boolean);
    if (other) return [other, plan];
    for (const claim of claims) taken.set(claim, plan);
  }
  return undefined;
}

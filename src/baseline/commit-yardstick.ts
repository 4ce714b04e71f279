import { classOf, optionsFor } from "../engine/construct.js";
import { withMissing } from "../engine/missing.js";
import type { RecipeFiles } from "../engine/signature.js";
import { settingsOf } from "../engine/signature.js";
import { withFlags } from "../plan/metric-flags.js";
import type { MetricPlan, Plan } from "../plan/plan.js";
import { builtInOf } from "../plan/targets.js";
import { asInputError, InputError } from "../support/errors.js";
import type { Checkout } from "./checkout.js";
import type { EarlierConfig } from "./config-at-commit.js";
import type { EarlierEntry, Yardstick } from "./yardstick.js";
import { unknownYardstick, yardstickOfFolders } from "./yardstick.js";

/** Only a built-in class is built, to fill in its defaults. No code of the commit's runs. */
async function entryAt(plan: MetricPlan, files: RecipeFiles): Promise<EarlierEntry> {
  const { key, target, inputs } = plan;
  const metric = "builtIn" in target ? new (await classOf(target))(optionsFor(plan, files.root) as never) : undefined;
  return { key, builtIn: builtInOf(plan)?.id, settings: await settingsOf(plan, metric, files), bindings: inputs };
}

const unreadable = ({ withoutTranscripts }: InputError): Yardstick =>
  unknownYardstick(`the baseline's config cannot be read: ${withoutTranscripts.split("\n")[0]}`);

/**
 * The gates, test sets and settings that a commit's configs had, with the models, lists and code that it had for them.
 * No commit records its flags, so today's stand for them; a file that a flag names is read from the commit.
 */
export async function yardstickAt(
  checkout: Checkout,
  config: EarlierConfig | InputError | undefined,
  root: string,
  { flags, missing, given }: Pick<Plan, "flags" | "missing" | "given"> = {},
): Promise<Yardstick> {
  if (config === undefined && flags === undefined) return yardstickOfFolders([]);
  if (config instanceof InputError) return unreadable(config);
  const files = { root, locate: checkout.locate };
  const metrics = withFlags(config?.metrics, flags, () => undefined, undefined, given);
  const entries = await Promise.all(
    metrics.map(async (plan) => withMissing(await entryAt(plan, files), missing)),
  ).catch(asInputError);
  const known = { gates: config?.gates ?? [], testSets: config?.testSets ?? [] };
  return entries instanceof InputError ? { ...unreadable(entries), ...known } : { ...known, entries };
}

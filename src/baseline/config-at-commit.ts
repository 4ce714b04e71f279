import { basename, dirname, join, relative } from "node:path";
import { ConfigLoader } from "../omegaconf/config-file.js";
import type { Setting } from "../omegaconf/setting.js";
import type { Gate } from "../plan/gates.js";
import { planMetrics } from "../plan/metric-entries.js";
import type { MetricPlan, Plan } from "../plan/plan.js";
import { planPolicy } from "../plan/policy.js";
import { loadRecipe, type RecipeOptions } from "../plan/recipe.js";
import { systemMetrics } from "../plan/system-metrics.js";
import { defaultMetrics } from "../plan/targets.js";
import { configuredTestSets } from "../plan/test-sets.js";
import { exists, isFile, isInside, pathFrom } from "../support/disk.js";
import { InputError, orInputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import type { Checkout } from "./checkout.js";

/** What today's configs said in an earlier commit. */
export interface EarlierConfig {
  gates: Gate[];
  /** With their paths in the work tree. */
  metrics: MetricPlan[];
  /** Those of `dataset.test`. */
  testSets: string[];
  /** By test set, as paths in the work tree. */
  manifests: Map<string, string>;
  inferenceDir: string | undefined;
  /** False where that is only today's, since a flag names it or the commit's configs do not tell. */
  namesInferenceDir: boolean;
  /** Its `baseline:`, or why that cannot be read. */
  baseline: string | InputError | undefined;
}

/** Where the commit had a path of today's inference directory. */
export function formerPath(path: string, plan: Plan | undefined, config: EarlierConfig | undefined): string {
  if (!plan || !config?.inferenceDir || !isInside(plan.inferenceDir, path)) return path;
  return join(config.inferenceDir, relative(plan.inferenceDir, path));
}

const isYaml = (path: string): boolean => /\.ya?ml$/.test(path);

/** The configs that no other includes, in the order of their stages. */
function outermost(files: readonly string[], root: string): string[] {
  const included = new Set<string>();
  return files.filter(isYaml).filter((path) => {
    if (included.has(path)) return false;
    const loader = new ConfigLoader(root);
    loader.load(path, "the config");
    for (const file of loader.files) included.add(file);
    return true;
  });
}

/** One whose path needs a variable that is not set here is of no use to this run either. */
function manifestPaths(manifests: Setting | undefined, root: string): EarlierConfig["manifests"] {
  const entries = [...(manifests?.children() ?? [])].flatMap(([name, entry]): [string, string][] => {
    const path = orInputError(() => entry.path());
    return typeof path === "string" ? [[name, pathFrom(root, path)]] : [];
  });
  return new Map(entries);
}

function hasMetricsKeys(path: string, root: string): boolean {
  const keys = isFile(path) ? [...new ConfigLoader(root).load(path, "the config").entries.keys()] : [];
  return keys.includes("gates") || keys.includes("metrics");
}

/** The configs before the metrics config. A lone one is told by its name, as those in conf/ are. */
function earlierStages([first, second]: readonly (string | undefined)[]): RecipeOptions {
  const isTraining = second !== undefined || basename(first ?? "").startsWith("train");
  return isTraining ? { trainingConfig: first, inferenceConfig: second } : { inferenceConfig: first };
}

/** What the configs in the host's root say by themselves, with no flag, as a path in the work tree. */
function inferenceDirOf(choice: RecipeOptions, host: Host, workTree: string): string | undefined {
  const typed = orInputError(() => loadRecipe(choice, host).config.get("inference_dir")?.path());
  return typeof typed === "string" ? pathFrom(workTree, typed) : undefined;
}

/** Undefined where the commit has none of the configs. */
export function configAt(
  checkout: Checkout,
  files: readonly string[],
  { inferenceDir, expDir }: Pick<RecipeOptions, "inferenceDir" | "expDir">,
  host: Host,
): EarlierConfig | InputError | undefined {
  const today = outermost(files, host.root);
  // Deleting or renaming the usual config must not take its gates along unseen.
  const conf = join(host.root, "conf");
  const usual = checkout.filesUnder(conf).filter((name) => /^metrics\.ya?ml$/i.test(name));
  const deleted = usual.map((name) => join(conf, name)).filter((path) => !exists(path));
  checkout.copy([...files, ...deleted]);
  const root = checkout.placeOf(host.root);
  const there = (paths: string[]): string[] =>
    paths.filter((path) => isFile(checkout.placeOf(path))).map((path) => shownPath(host.root, path));
  if (there([...today, ...deleted]).length === 0) return undefined;

  const read = (): EarlierConfig => {
    const isMetrics = (path: string): boolean =>
      path === today[2] || hasMetricsKeys(path, host.root) || hasMetricsKeys(checkout.placeOf(path), root);
    const [metricsConfig] = there([...today.slice(-1).filter(isMetrics), ...deleted]);
    const choice = {
      ...earlierStages(there(today.slice(0, 2)).filter((path) => path !== metricsConfig)),
      metricsConfig,
    };
    // A config that now points at another committed folder must not get that same folder for its baseline.
    const isConfigured = inferenceDirOf(choice, host, host.root) === inferenceDir;
    const named = isConfigured ? inferenceDirOf(choice, { ...host, root }, host.root) : undefined;
    const then = named ?? inferenceDir;
    const recipe = loadRecipe(
      { ...choice, expDir, inferenceDir: then && shownPath(host.root, then) },
      { ...host, root },
    );
    const entries = recipe.own("metrics");
    return {
      // The options stand in for the keys that are of no interest here.
      gates: planPolicy({ baseline: ".", transcripts: "hide" }, recipe).gates,
      metrics: entries
        ? planMetrics(entries, host.root)
        : (systemMetrics(recipe, host.root) ?? defaultMetrics(undefined)),
      testSets: configuredTestSets(recipe.config),
      manifests: manifestPaths(recipe.own("manifests"), host.root),
      inferenceDir: then,
      namesInferenceDir: named !== undefined,
      baseline: orInputError(() => recipe.own("baseline")?.path()),
    };
  };
  const config = orInputError(read);
  if (!(config instanceof InputError)) return config;
  // It may have included a file that today's does not.
  for (const folder of new Set([...files, ...deleted].map((path) => dirname(path)))) {
    checkout.copy(checkout.filesUnder(folder).flatMap((name) => (isYaml(name) ? join(folder, name) : [])));
  }
  return orInputError(read);
}

import { basename, dirname, join } from "node:path";
import { ConfigLoader } from "../../config/config-file.js";
import { exists, isFile, pathFrom } from "../../config/disk.js";
import type { Gate } from "../../config/gates.js";
import { planPolicy } from "../../config/policy.js";
import { loadRecipe } from "../../config/recipe.js";
import type { Setting } from "../../config/setting.js";
import { configuredTestSets } from "../../config/test-sets.js";
import { InputError } from "../../support/errors.js";
import type { Host } from "../../support/host.js";
import { shownPath } from "../../support/paths.js";
import { withSecretsNoted } from "../secrets.js";
import type { Checkout } from "./checkout.js";
import { orInputError } from "./request.js";

/** What today's configs said in an earlier commit. */
export interface EarlierConfig {
  gates: Gate[];
  /** Those of `dataset.test`. */
  testSets: string[];
  /** By test set, as paths in the work tree. */
  manifests: Map<string, string>;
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

/** Undefined where the commit has none of the configs. */
export function configAt(
  checkout: Checkout,
  files: readonly string[],
  inferenceDir: string | undefined,
  host: Host,
): EarlierConfig | InputError | undefined {
  const today = outermost(files, host.root);
  // Deleting or renaming the usual config must not take its gates along unseen.
  const deleted = [join(host.root, "conf", "metrics.yaml")].filter((path) => !exists(path));
  checkout.copy([...files, ...deleted]);
  const root = checkout.placeOf(host.root);
  const there = (paths: string[]): string[] =>
    paths.filter((path) => isFile(checkout.placeOf(path))).map((path) => shownPath(host.root, path));
  if (there([...today, ...deleted]).length === 0) return undefined;

  const readWith = (then: Host): EarlierConfig => {
    const hasGates = (path: string): boolean =>
      new ConfigLoader(root).load(join(root, path), "the config").entries.has("gates");
    const metricsConfig =
      there([...today.slice(-1), ...deleted]).find(hasGates) ??
      (today.length > 2 ? there(today.slice(2))[0] : undefined);
    const [last, first] = there(today.slice(0, 2))
      .filter((path) => path !== metricsConfig)
      .reverse();
    const isTraining = first === undefined && last !== undefined && basename(last).startsWith("train");
    const earlier = isTraining ? { trainingConfig: last } : { trainingConfig: first, inferenceConfig: last };
    const choice = { ...earlier, metricsConfig, inferenceDir: inferenceDir && shownPath(host.root, inferenceDir) };
    const recipe = loadRecipe(choice, then);
    return {
      // The options stand in for the keys that are of no interest here.
      gates: planPolicy({ baseline: ".", transcripts: "hide" }, recipe).gates,
      testSets: configuredTestSets(recipe.config),
      manifests: manifestPaths(recipe.own("manifests"), host.root),
    };
  };
  const read = (): EarlierConfig => withSecretsNoted({ ...host, root }, readWith);
  const config = orInputError(read);
  if (!(config instanceof InputError)) return config;
  // It may have included a file that today's does not.
  for (const folder of new Set([...files, ...deleted].map((path) => dirname(path)))) {
    checkout.copy(checkout.filesUnder(folder).flatMap((name) => (isYaml(name) ? join(folder, name) : [])));
  }
  return orInputError(read);
}

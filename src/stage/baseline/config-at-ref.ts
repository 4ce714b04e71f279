import { dirname, join } from "node:path";
import { ConfigLoader } from "../../config/config-file.js";
import { exists, isFile } from "../../config/disk.js";
import { planPolicy } from "../../config/policy.js";
import { loadRecipe } from "../../config/recipe.js";
import { configuredTestSets, manifestTestSets } from "../../config/test-sets.js";
import type { SetUp } from "../../gate/baseline.js";
import { InputError } from "../../support/errors.js";
import type { Host } from "../../support/host.js";
import { shownPath } from "../../support/paths.js";
import { withSecretsNoted } from "../secrets.js";
import type { Checkout } from "./checkout.js";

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

export interface EarlierConfig {
  gates: SetUp["gates"];
  /** Those of `dataset.test`, and those that have a manifest. */
  configured: string[];
  withManifests: string[];
}

function read(stages: readonly string[], host: Host): EarlierConfig {
  const [metricsConfig, second, first] = stages.map((path) => shownPath(host.root, path)).reverse();
  // A single earlier config hands all its keys on, whichever stage it is of.
  const earlier = first ? { trainingConfig: first, inferenceConfig: second } : { trainingConfig: second };
  const recipe = loadRecipe({ ...earlier, metricsConfig }, host);
  const manifests = recipe.own("manifests");
  return {
    gates: planPolicy({ baseline: "unused", transcripts: "hide" }, recipe).gates,
    configured: configuredTestSets(recipe.config),
    withManifests: manifests ? manifestTestSets(manifests) : [],
  };
}

/** What today's configs said in the commit. Undefined where it has none of them. */
export function configAt(checkout: Checkout, files: readonly string[], host: Host): EarlierConfig | undefined {
  // Deleting or renaming the usual config must not take its gates along unseen.
  const usual = join(host.root, "conf", "metrics.yaml");
  const today = [...outermost(files, host.root), ...(exists(usual) ? [] : [usual])];
  checkout.copy([...files, ...today]);
  const there = today.map((path) => checkout.placeOf(path)).filter(isFile);
  const stages = there.slice(-3);
  if (stages.length === 0) return undefined;
  const then = { ...host, root: checkout.placeOf(host.root) };
  try {
    return withSecretsNoted(then, (watched) => read(stages, watched));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // It may have included a file that today's does not.
    const folders = new Set([...files, ...today].map((path) => dirname(path)));
    checkout.copy(
      [...folders].flatMap((folder) =>
        checkout
          .filesUnder(folder)
          .filter(isYaml)
          .map((name) => join(folder, name)),
      ),
    );
    return withSecretsNoted(then, (watched) => read(stages, watched));
  }
}

import type { Setting } from "../omegaconf/setting.js";
import { isInside, pathFrom } from "../support/disk.js";
import { InputError, orInputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import type { Recipe, RecipeOptions } from "./recipe.js";

// A flag that chooses the experiment must reach the folder that is scored. Otherwise an old folder passes for the new.

const isExpDirFlag = ({ node }: Setting): boolean => node.place.origin === "--exp_dir";

function pathOf(config: Setting | undefined, key: string, root: string): string | undefined {
  const typed = orInputError(() => config?.get(key)?.path());
  return typeof typed === "string" ? pathFrom(root, typed) : undefined;
}

function ignored(flag: string, setting: Setting): InputError {
  return setting.error(
    `inference_dir is ${setting.quoted} here, and ${flag} cannot move it. Pass --inference_dir in its place, or remove the key so that the folder follows ${flag}.`,
  );
}

/** The inference directory that the configs and flags agree on. Call this before any other setting is read. */
export function chosenInferenceDir(recipe: Recipe, options: RecipeOptions, root: string): string | undefined {
  const setting = recipe.config.get("inference_dir");
  if (!setting) return undefined;
  const folder = pathFrom(root, setting.path());
  if (options.inferenceDir) return folder;
  if (options.expDir && !recipe.hasUsed(isExpDirFlag) && !isInside(pathFrom(root, options.expDir), folder)) {
    throw ignored("--exp_dir", setting);
  }
  if (options.inferenceConfig && setting.top === recipe.config) {
    const named = pathOf(recipe.inference, "inference_dir", root);
    const isLiteral = setting.resolved() === setting;
    if (named === undefined ? isLiteral : named !== folder) throw ignored("--inference_config", setting);
  }
  return folder;
}

/** Refuses a flag that has had no say in the plan, unless it names the experiment that is scored anyway. */
export function refuseUnusedFlags(recipe: Recipe, options: RecipeOptions, inferenceDir: string, root: string): void {
  const { expDir, trainingConfig } = options;
  const refusal = (flag: string): InputError =>
    new InputError(
      `${flag} would have no effect: the folder to score is ${shownPath(root, inferenceDir)}, outside its experiment, and nothing else uses it. Drop the flag, or pass the right folder as --inference_dir.`,
    );
  if (expDir && !recipe.hasUsed(isExpDirFlag) && !isInside(pathFrom(root, expDir), inferenceDir))
    throw refusal("--exp_dir");
  if (
    !trainingConfig ||
    options.inferenceDir ||
    recipe.hasUsed(({ top, parent }) => !!parent && top === recipe.training)
  )
    return;
  const experiment = pathOf(recipe.training, "exp_dir", root);
  if (experiment === undefined || !isInside(experiment, inferenceDir)) throw refusal("--training_config");
}

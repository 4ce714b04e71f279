import { inConf, type RecipeOptions } from "./recipe.js";

/** For the Action and Nx, which always stand in a recipe: naming an inference directory must not cost it its gates. */
export function withUsualConfig<T extends RecipeOptions>(options: T, root: string): T {
  if (!options.inferenceDir) return options;
  return { ...options, metricsConfig: options.metricsConfig ?? inConf(root, "metrics") };
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { builtInWithId } from "../metrics/registry.js";
import { TEMPLATE_METRICS } from "../metrics/templates.js";
import { isFile } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { mapValues } from "../support/records.js";
import type { MetricPlan } from "./plan.js";
import type { Recipe } from "./recipe.js";
import { builtInMetric } from "./targets.js";

/** The script that imports a recipe's system. It is read as text, and never run. */
export const runScript = (root: string): string[] => [join(root, "run.py")].filter(isFile);

/** The systems that a recipe's script and configs name, outside comments. */
export function systemsOf(recipe: Recipe, root: string): string[] {
  const texts = [...runScript(root), ...recipe.provenance().configFiles.filter(isFile)].map((path) =>
    readFileSync(path, "utf8").replace(/#.*/g, ""),
  );
  const names = texts.flatMap((text) => [...text.matchAll(/\b(?:espnet3\.systems|TEMPLATE)\.(?:esp2_)?(\w+)/g)]);
  return [...new Set(names.map(([, name]) => `esp2_${name}`))];
}

/** The metrics of the system's template. Undefined for ASR, whose code the other systems borrow, and where none is named. */
export function systemMetrics(
  recipe: Recipe,
  root: string,
  isThere: (binding: string) => boolean = () => false,
): MetricPlan[] | undefined {
  const systems = systemsOf(recipe, root).filter((name) => Object.hasOwn(TEMPLATE_METRICS, name));
  if (systems.length === 0) return undefined;
  const entries = systems.length === 1 ? TEMPLATE_METRICS[systems[0]] : [];
  if (entries.length === 0)
    throw new InputError(`There are no default metrics for ${systems.join(" with ")}. List them under metrics:.`);
  return entries.flatMap(({ id, inputs, dataFiles = {} }) => {
    const builtIn = builtInWithId(id);
    if (!builtIn) return [];
    const { olderForm } = builtIn;
    const areThere = (bindings: typeof inputs): boolean => Object.values(bindings).every(isThere);
    const older = olderForm && !areThere(inputs) && areThere(olderForm.inputs) ? olderForm : undefined;
    const files = mapValues(dataFiles, (name) => `${recipe.config.get("data_dir")?.path() ?? "data"}/${name}`);
    const options = { ...older?.options, ...files };
    return builtInMetric(builtIn, older?.inputs ?? inputs, `the default metrics of ${systems[0]}`, options);
  });
}

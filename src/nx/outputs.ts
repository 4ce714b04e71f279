import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { GIVEN_OUTPUT_DIR, GIVEN_TEST_SET } from "../plan/given-files.js";
import { PAGE_FILE } from "../plan/layout.js";
import { planMetrics } from "../plan/metric-entries.js";
import { metricFlags, withFlags } from "../plan/metric-flags.js";
import type { MetricPlan, Plan } from "../plan/plan.js";
import { chooseConfigs, loadRecipe } from "../plan/recipe.js";
import { filesWritten } from "../plan/sources.js";
import { systemMetrics } from "../plan/system-metrics.js";
import { defaultMetrics } from "../plan/targets.js";
import { configuredTestSets } from "../plan/test-sets.js";
import { hasOwnPage } from "../run/own-page.js";
import { isFile, isInside, namesIn, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import type { MeasureTask } from "./options.js";

/** Stands for the test sets that inference has yet to leave. */
const ANY_TEST_SET = "*";

/**
 * The files that a task may write. Nx hashes this list, so it follows from the configs alone, whatever exp/ holds.
 * It is only a forecast: the digest holds it to the plan, and the executor to the files that were written.
 */
export function declaredFiles({ options, host }: MeasureTask): string[] {
  const recipe = loadRecipe(chooseConfigs(options, host.root), host);
  const folder = options.outputDir ?? (options.hyp ? GIVEN_OUTPUT_DIR : recipe.config.get("inference_dir")?.path());
  if (folder === undefined) throw new InputError("Missing key inference_dir.");
  const entries = recipe.own("metrics");
  const names = options.hyp ? [GIVEN_TEST_SET] : configuredTestSets(recipe.config);
  const defaults = (): MetricPlan[] =>
    (options.hyp ? undefined : systemMetrics(recipe, host.root)) ?? defaultMetrics(undefined);
  const sketch: Partial<Plan> = {
    outputDir: pathFrom(host.root, folder),
    testSets: (names.length > 0 ? names : [ANY_TEST_SET]).map((name) => ({
      name,
      sources: new Map(),
      attributes: new Map(),
    })),
    metrics: withFlags(entries && planMetrics(entries, host.root), metricFlags(options), () => undefined, defaults),
    alignments: !options.noAlignments,
    html: options.html ?? false,
  };
  return filesWritten(sketch as Plan);
}

export const asOutputs = (workspace: string, files: readonly string[]): string[] =>
  files.map((path) => `{workspaceRoot}/${shownPath(workspace, path)}`);

export const outputsKey = (workspace: string, files: readonly string[]): string =>
  createHash("sha256").update(asOutputs(workspace, files).join("\n")).digest("hex").slice(0, 16);

function linkOnTheWay(workspace: string, path: string): string | undefined {
  if (path.length <= workspace.length) return undefined;
  const above = linkOnTheWay(workspace, dirname(path));
  return above ?? (lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? path : undefined);
}

/** Why Nx cannot be trusted to store and restore these files, if it cannot. */
export function restoreProblem(workspace: string, files: readonly string[]): string | undefined {
  for (const path of files) {
    if (!isInside(workspace, path))
      return `${dirname(path)} is outside the workspace. Set outputDir to cache the task.`;
    const shown = shownPath(workspace, path);
    if (/[!?@+*|,{}[\]()]/.test(shown.replace(`/${ANY_TEST_SET}/`, "/"))) {
      return `Nx would read ${shown} as a pattern. Set outputDir, or rename it, to cache the task.`;
    }
    const link = linkOnTheWay(workspace, path);
    if (link) {
      return `${shownPath(workspace, link)} is a symbolic link, which a restore would replace. Set outputDir to cache the task.`;
    }
  }
  return undefined;
}

/** The declared files, with these test sets in place of the pattern. */
const spelledOut = (declared: readonly string[], testSets: (outputDir: string) => string[]): string[] =>
  declared.flatMap((path) => {
    const [outputDir, name] = path.split(`${sep}${ANY_TEST_SET}${sep}`);
    return name === undefined ? path : testSets(outputDir).map((testSet) => join(outputDir, testSet, name));
  });

/** The first of a run's files that Nx would not store, and so not restore. */
export function undeclaredFile(
  plan: Plan,
  written: readonly string[],
  declared: readonly string[],
): string | undefined {
  const folders = new Set(written.map((path) => basename(dirname(path))));
  const stored = new Set(spelledOut(declared, () => [...folders]));
  const path = written.find((each) => !stored.has(each));
  return path && shownPath(plan.root, path);
}

/** Why a hit would not leave the files that this run does, if it would not. */
export function replayProblem(plan: Plan, declared: readonly string[]): string | undefined {
  const written = new Set(filesWritten(plan));
  const lost = undeclaredFile(plan, [...written], declared);
  if (lost) return `${lost} is not among the target's outputs, and a hit would not restore it.`;
  const isLeft = (path: string): boolean => !written.has(path) && isFile(path);
  const page = join(plan.outputDir, PAGE_FILE);
  const outdated =
    isLeft(page) && hasOwnPage(plan.outputDir) ? page : filesWritten({ ...plan, alignments: true }).find(isLeft);
  if (outdated) return `${shownPath(plan.root, outdated)} is left from an earlier run, and a hit would not remove it.`;
  const stray = spelledOut(declared, namesIn).find(isLeft);
  return (
    stray && `${shownPath(plan.root, stray)} belongs to no test set or metric of this run. Remove it to cache the task.`
  );
}

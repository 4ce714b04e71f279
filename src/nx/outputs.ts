import { createHash } from "node:crypto";
import { lstatSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { ANY_TEST_SET, forecastPlan } from "../plan/forecast.js";
import { PAGE_FILE } from "../plan/layout.js";
import type { Plan } from "../plan/plan.js";
import { filesWritten } from "../plan/sources.js";
import { hasOwnPage } from "../run/own-page.js";
import { isFile, isInside, namesIn } from "../support/disk.js";
import { shownPath } from "../support/paths.js";
import type { MeasureTask } from "./options.js";

/**
 * The files that a task may write. Nx hashes this list, so it follows from the configs alone, whatever exp/ holds.
 * It is only a forecast: the digest holds it to the plan, and the executor to the files that were written.
 */
export const declaredFiles = ({ options, host }: MeasureTask): string[] => filesWritten(forecastPlan(options, host));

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

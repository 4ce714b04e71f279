import { join, relative } from "node:path";
import { transcriptsIn } from "../inputs/folder.js";
import { isStoredSideFile, sideFiles } from "../metrics/side-files.js";
import { STATE_FILE } from "../plan/layout.js";
import type { Plan } from "../plan/plan.js";
import { dataFiles } from "../plan/sources.js";
import { testSetFilesIn } from "../plan/test-sets.js";
import { RESULT_FILES } from "../run/stored/open.js";
import { isFile, isFolder, isInside, namesIn, pathFrom } from "../support/disk.js";
import { commitOf } from "../support/git.js";
import type { Host } from "../support/host.js";

export const refOf = (baseline: string): string | undefined => /^git:(.*)$/s.exec(baseline)?.[1];

/** The subfolders that hold SCP files. */
export const foldersWithScp = (folder: string): string[] =>
  namesIn(folder).filter((name) => testSetFilesIn(join(folder, name)).length > 0);

/** The side files that a plan's results would have in a folder, for later runs to read. */
export const storedSideFiles = ({ testSets, metrics }: Plan, folder: string): string[] =>
  testSets.flatMap(({ name }) =>
    metrics.flatMap(({ stem }) =>
      sideFiles(stem)
        .filter(isStoredSideFile)
        .map((file) => join(folder, name, file)),
    ),
  );

function filesIn(folder: string, plan: Plan): string[] {
  if (plan.given) {
    const hasResults = RESULT_FILES.some((name) => isFile(join(folder, name)));
    if (!hasResults) return transcriptsIn(folder).map((name) => join(folder, name));
  }
  const moved = dataFiles(plan)
    .filter((path) => isInside(plan.inferenceDir, path))
    .map((path) => join(folder, relative(plan.inferenceDir, path)));
  // One file of each other test set, since its presence alone decides whether a test set is gone.
  const others = foldersWithScp(folder)
    .filter((name) => !plan.testSets.some((testSet) => testSet.name === name))
    .map((name) => join(folder, name, testSetFilesIn(join(folder, name))[0]));
  return [...RESULT_FILES.map((name) => join(folder, name)), ...moved, ...others, ...storedSideFiles(plan, folder)];
}

/**
 * What a plan's baseline consists of: the existing files that a path may read, or the commit that a git ref names.
 * It never throws: a baseline that is not there has neither.
 */
export function baselineInputs(plan: Plan, host: Host): { files: string[]; commit?: string } {
  const { baseline } = plan.policy;
  if (baseline === undefined) return { files: [] };
  const ref = refOf(baseline);
  if (ref !== undefined) return { files: [], commit: commitOf(host, ref) };
  const path = pathFrom(plan.root, baseline);
  const beside = join(path, "..");
  const files = isFolder(path)
    ? filesIn(path, plan)
    : [path, join(beside, STATE_FILE), ...storedSideFiles(plan, beside)];
  return { files: [...new Set(files)].filter(isFile) };
}

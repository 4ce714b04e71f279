import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { exists, isFile, isFolder, nearestBeside } from "../../config/disk.js";
import { REPORT_FILE, STATE_FILE } from "../../config/layout.js";
import type { Plan } from "../../config/plan.js";
import { replan } from "../../config/sources.js";
import { scpFilesIn } from "../../config/test-sets.js";
import { type FinishedRun, type SetUp, setUpOf } from "../../gate/baseline.js";
import { InputError } from "../../support/errors.js";
import { shownPath } from "../../support/paths.js";
import { foldersWithScp, RESULT_FILES } from "./inputs.js";
import { type BaselineRequest, isPlan, type PendingBaseline, planFromConfigs } from "./request.js";
import { rescore, scorablePart } from "./rescore.js";
import { readResultFile, readResults } from "./results.js";

export const asStored =
  (stored: FinishedRun, ...setUps: SetUp[]): PendingBaseline =>
  async () => ({ ...stored, setUps: [setUpOf(stored.run), ...setUps] });

/** The test sets that a baseline has files for. A folder that today's run has too, and does not score, is no test set. */
export function setUpOfFiles(names: readonly string[], today: Plan | undefined): SetUp {
  const isIgnored = (name: string): boolean =>
    !!today && isFolder(join(today.inferenceDir, name)) && !today.testSets.some((testSet) => testSet.name === name);
  return { gates: [], testSets: names.filter((name) => !isIgnored(name)), metrics: undefined };
}

function refuseOverwriting(path: string, shownAs: string, outputDir: string | undefined): void {
  if (outputDir === undefined || !isFolder(outputDir)) return;
  const written = RESULT_FILES.map((name) => join(realpathSync(outputDir), name));
  const read = isFolder(path)
    ? RESULT_FILES.map((name) => join(realpathSync(path), name))
    : [join(realpathSync(dirname(path)), basename(path))];
  if (!read.some((file) => written.includes(file) || (exists(file) && written.includes(realpathSync(file))))) return;
  throw new InputError(
    `This run would overwrite its baseline, ${shownAs}. Copy the baseline elsewhere, pass --output_dir, or commit it and use git:REF.`,
  );
}

/** Today's plan on the baseline's folder, or why there can be none. */
async function planOn(folder: string, { today, host }: BaselineRequest): Promise<Plan | InputError> {
  try {
    return isPlan(today) ? replan(today, folder) : await planFromConfigs(today, host, folder);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

function nothingIn(folder: string, shownAs: string, plan: Plan | InputError, root: string): InputError {
  if (scpFilesIn(folder).length > 0) {
    return new InputError(
      `The baseline ${shownAs} looks like one test set. Pass the folder above it, ${shownPath(root, dirname(folder))}.`,
    );
  }
  const found = foldersWithScp(folder);
  if (found.length === 0) {
    return new InputError(
      `The baseline ${shownAs} has no results, and no test sets with SCP files. Pass an earlier run's output folder or inference directory.`,
    );
  }
  if (plan instanceof InputError) return plan;
  const [lacking] = plan.testSets.flatMap(({ sources }) => [...sources.values()]).filter(({ path }) => !isFile(path));
  const cause = lacking ? `${shownPath(root, lacking.path)} does not exist` : `it has only ${found.join(", ")}`;
  return new InputError(
    `The baseline ${shownAs} has no hypotheses for this run's test sets: ${cause}. Check that it is a run of this recipe.`,
  );
}

/** A report, a metrics.json, or a folder. One with hypotheses is scored again, unless its results are preferred. */
export async function fromPath(
  path: string,
  request: BaselineRequest,
  prefersResults = false,
): Promise<PendingBaseline> {
  const { host, today, outputDir } = request;
  const shownAs = shownPath(host.root, path);
  if (!exists(path)) {
    throw new InputError(
      `The baseline ${shownAs} does not exist.${nearestBeside(path) || " Pass an earlier run's folder, its report.json or metrics.json, or git:REF."}`,
    );
  }
  refuseOverwriting(path, shownAs, outputDir);
  if (!isFolder(path)) return asStored(readResultFile(path, shownAs));

  const stored = readResults(path, shownAs, [STATE_FILE, REPORT_FILE]);
  if (stored && prefersResults) return asStored(stored);
  const plan = await planOn(path, request);
  const part = plan instanceof InputError ? undefined : scorablePart(plan, path);
  if (!part) {
    const results = stored ?? readResults(path, shownAs);
    if (results) return asStored(results);
    throw nothingIn(path, shownAs, plan, host.root);
  }
  const names = [...part.testSets.map(({ name }) => name), ...foldersWithScp(path)];
  const setUps = [setUpOfFiles(names, isPlan(today) ? today : part), ...(stored ? [setUpOf(stored.run)] : [])];
  return async () => ({ ...(await rescore(part, path, stored, request)), setUps });
}

import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type FinishedRun, type SetUp, setUpOf } from "../gate/baseline.js";
import { REPORT_FILE, STATE_FILE } from "../plan/layout.js";
import type { Plan } from "../plan/plan.js";
import { replan } from "../plan/sources.js";
import { scpFilesIn } from "../plan/test-sets.js";
import { readResultFile, readResults } from "../run/stored/open.js";
import { exists, isFile, isFolder, nearestBeside } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import { foldersWithScp, RESULT_FILES } from "./files.js";
import { type BaselineRequest, isPlan, orInputError, type PendingBaseline, planFromConfigs } from "./request.js";
import { rescore, scorablePart } from "./rescore.js";
import { refuseStaleResults } from "./stale.js";

const asStored =
  (stored: FinishedRun, ...more: SetUp[]): PendingBaseline =>
  async () => ({ ...stored, setUps: [setUpOf(stored.run), ...more] });

/** Those of today's test sets that a baseline has a folder for. Even an empty one shows that the test set is not new. */
export const begunIn = (folder: string, testSets: readonly string[]): SetUp => ({
  gates: [],
  testSets: testSets.filter((name) => isFolder(join(folder, name))),
  metrics: undefined,
});

const namesOf = ({ testSets }: Plan): string[] => testSets.map(({ name }) => name);

/** Which of a baseline's folders are test sets. One that today's run has too, and does not score, is none. */
export function testSetsAmong(folders: readonly string[], { inferenceDir, testSets }: Plan): string[] {
  return folders.filter(
    (name) => testSets.some((testSet) => testSet.name === name) || !isFolder(join(inferenceDir, name)),
  );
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
  if (stored && prefersResults) {
    await refuseStaleResults(stored.run, path, request, "baseline");
    return asStored(stored);
  }
  const plan = orInputError(() => (isPlan(today) ? replan(today, path) : planFromConfigs(today, host, path)));
  const part = plan instanceof InputError ? undefined : scorablePart(plan, path);
  if (plan instanceof InputError || !part) {
    const results = stored ?? readResults(path, shownAs);
    if (results) return asStored(results, begunIn(path, isPlan(today) ? namesOf(today) : []));
    throw nothingIn(path, shownAs, plan, host.root);
  }
  const testSets = [
    // `compare` adds those of its candidate.
    ...(prefersResults ? [] : begunIn(path, namesOf(plan)).testSets),
    ...namesOf(part),
    ...testSetsAmong(foldersWithScp(path), isPlan(today) ? today : plan),
  ];
  const setUps: SetUp[] = [{ gates: [], testSets, metrics: undefined }, ...(stored ? [setUpOf(stored.run)] : [])];
  return async () => ({ ...(await rescore(part, path, stored, request)), setUps });
}

import { realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { REPORT_FILE, STATE_FILE } from "../plan/layout.js";
import type { Plan } from "../plan/plan.js";
import { testSetFilesIn } from "../plan/test-sets.js";
import type { Run } from "../run/run.js";
import { RESULT_FILES, readResultFile, readResults } from "../run/stored/open.js";
import { exists, isFile, isFolder, nearestBeside } from "../support/disk.js";
import { asInputError, InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import { foldersWithScp } from "./files.js";
import type { PendingRun } from "./request.js";
import { entriesOf, isGiven, isPlan, nounOf, type OpenRequest, planFromConfigs } from "./request.js";
import type { Scorable } from "./rescore.js";
import { readsAudio, replan, rescore, scorablePart, scoreAside } from "./rescore.js";
import { refuseStaleResults } from "./stale.js";
import type { Yardstick } from "./yardstick.js";
import { yardstickOf, yardstickOfFolders } from "./yardstick.js";

/** Those of today's test sets that a baseline has a folder for. Even an empty one shows that the test set is not new. */
export const begunIn = (folder: string, testSets: readonly string[]): Yardstick =>
  yardstickOfFolders(testSets.filter((name) => isFolder(join(folder, name))));

const asStored =
  (run: Run, ...more: Yardstick[]): PendingRun =>
  async () => ({ run, yardsticks: [yardstickOf(run), ...more] });

const namesOf = ({ testSets }: Plan): string[] => testSets.map(({ name }) => name);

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

function nothingIn(folder: string, shownAs: string, scorable: Scorable | InputError, request: OpenRequest): InputError {
  const [noun, { root }] = [nounOf(request), request.host];
  if (testSetFilesIn(folder).length > 0) {
    return new InputError(
      `The ${noun} ${shownAs} looks like one test set. Pass the folder above it, ${shownPath(root, dirname(folder))}.`,
    );
  }
  const found = foldersWithScp(folder);
  if (found.length === 0) {
    return new InputError(
      `The ${noun} ${shownAs} has no results, and no test sets with SCP files. Pass an earlier run's output folder or inference directory.`,
    );
  }
  if (scorable instanceof InputError) return scorable;
  if (scorable.entries.every(readsAudio)) {
    return new InputError(
      `The ${noun} ${shownAs} has no stored results, and its audio may have been overwritten since it was made. Measure it when it is made, and keep the results.`,
    );
  }
  const [lacking] = scorable.plan.testSets
    .flatMap(({ sources }) => [...sources.values()])
    .filter(({ path }) => !isFile(path));
  const cause = lacking ? `${shownPath(root, lacking.path)} does not exist` : `it has only ${found.join(", ")}`;
  return new InputError(
    `The ${noun} ${shownAs} has no hypotheses for this run's test sets: ${cause}. Check that it is a run of this recipe.`,
  );
}

/** Today's metrics on the folder's files. */
async function planOn(folder: string, request: OpenRequest): Promise<Scorable> {
  const { today, host } = request;
  const plan = isPlan(today) ? today : planFromConfigs(today, host, folder);
  const entries = await entriesOf(plan, request);
  return { plan: isPlan(today) ? replan({ plan, entries }, folder) : plan, entries };
}

async function fromFolder(folder: string, shownAs: string, request: OpenRequest): Promise<PendingRun> {
  const { today } = request;
  const stored = readResults(folder, shownAs, [STATE_FILE, REPORT_FILE]);
  if (stored && request.as !== "baseline") {
    await refuseStaleResults(stored, folder, request);
    return asStored(stored);
  }
  const values = (): Run | undefined => stored ?? readResults(folder, shownAs);
  if (request.as === "candidate") {
    const results = foldersWithScp(folder).length === 0 && values();
    return asStored(results || { ...(await scoreAside(await planOn(folder, request), request)), gates: [] });
  }
  const begun = begunIn(folder, isPlan(today) ? namesOf(today) : []);
  const scorable = await planOn(folder, request).catch(asInputError);
  const part = scorable instanceof InputError ? undefined : scorablePart(scorable, folder, stored);
  if (!part) {
    const results = values();
    if (results) return asStored(results, begun);
    throw nothingIn(folder, shownAs, scorable, request);
  }
  // Only its results can say that a folder with SCP files was no test set.
  const earlier = stored ? yardstickOf(stored) : yardstickOfFolders(foldersWithScp(folder));
  return async () => {
    const run = await rescore(part, folder, stored, request);
    return { run, yardsticks: [yardstickOf(run), earlier, begun] };
  };
}

/** A report, a metrics.json, or a folder. */
export async function fromPath(path: string, request: OpenRequest): Promise<PendingRun> {
  const shownAs = shownPath(request.host.root, path);
  if (!exists(path)) {
    const remedy = nearestBeside(path) || " Pass an earlier run's folder, its report.json or metrics.json, or git:REF.";
    throw new InputError(`The ${nounOf(request)} ${shownAs} does not exist.${remedy}`);
  }
  refuseOverwriting(path, shownAs, request.outputDir);
  if (isGiven(request.today)) {
    const load = (await import("./from-given.js")).givenAtPath(path, request.today, request);
    return async () => asStored(await load())();
  }
  return isFolder(path) ? fromFolder(path, shownAs, request) : asStored(readResultFile(path, shownAs));
}

import { basename, join } from "node:path";
import { openGiven } from "../engine/open-given.js";
import type { GivenFile, GivenFiles } from "../inputs/given/files.js";
import type { GivenPlan } from "../plan/plan.js";
import type { Run } from "../run/run.js";
import { RESULT_FILES, readResultFile, readResults } from "../run/stored/open.js";
import { exists, isFile, isFolder, isSameFile } from "../support/disk.js";
import { InputError, orInputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import type { Checkout } from "./checkout.js";
import { entriesOf, type OpenRequest } from "./request.js";
import { readsAudio, scoreAside } from "./rescore.js";

// Baselines for a run on given files, where no inference directory says what is the baseline's own.

const movedTo = (file: GivenFile, path: string): GivenFile => ({ ...file, path, isStdin: false, copy: undefined });

async function scored(plan: GivenPlan, given: GivenFiles, request: OpenRequest): Promise<Run> {
  const entries = (await entriesOf(plan, request)).filter((entry) => !readsAudio(entry));
  const opened = await openGiven({ ...plan, given }, entries, join(request.scratch, "given"));
  return { ...(await scoreAside({ plan: opened, entries }, request)), gates: [] };
}

/** Whisper's output ends in `.json` too, so a file of another name holds results only if it reads as such. */
export function resultsAt(path: string, shownAs: string): Run | undefined {
  if (isFolder(path)) return readResults(path, shownAs);
  if (RESULT_FILES.includes(basename(path))) return readResultFile(path, shownAs);
  const results = /\.json$/i.test(path) && isFile(path) ? orInputError(() => readResultFile(path, shownAs)) : undefined;
  return results instanceof InputError ? undefined : results;
}

/** Stored results, or else older hypotheses, which are scored against today's references. An older table has its own. */
export function givenAtPath(path: string, plan: GivenPlan, request: OpenRequest): () => Promise<Run> {
  const shownAs = shownPath(plan.root, path);
  const results = resultsAt(path, shownAs);
  if (results) return async () => results;
  const { given } = plan;
  if (request.as !== "candidate" && !given.hyp.isStdin && isSameFile(path, given.hyp.path)) {
    throw new InputError(`The baseline ${shownAs} is what this run scores. Pass an older copy, or git:REF.`);
  }
  if (isFolder(path) && !isFolder(given.hyp.path)) {
    throw new InputError(
      `The baseline ${shownAs} has no results. Pass an earlier output folder, or the older file itself.`,
    );
  }
  const isOneTable = given.ref?.path === given.hyp.path;
  const ref = given.ref && isOneTable ? movedTo(given.ref, path) : given.ref;
  return () => scored(plan, { ...given, ref, hyp: movedTo(given.hyp, path) }, request);
}

/** The given files as a commit has them. Undefined if it lacks the hypotheses; references that it lacks are today's. */
export function givenAtCommit(
  checkout: Checkout,
  plan: GivenPlan,
  request: OpenRequest,
): (() => Promise<Run>) | undefined {
  const committed = (file: GivenFile): GivenFile | undefined => {
    if (file.isStdin) return undefined;
    checkout.copy([file.path, ...checkout.filesUnder(file.path).map((name) => join(file.path, name))]);
    return exists(checkout.placeOf(file.path)) ? movedTo(file, checkout.placeOf(file.path)) : undefined;
  };
  const { given, testSets } = plan;
  const hyp = committed(given.hyp);
  if (!hyp) return undefined;
  const ref = given.ref && (committed(given.ref) ?? given.ref);
  const attributes = [...testSets[0].attributes].map(
    ([name, source]) => [name, { ...source, path: checkout.locate([source.path])[0] }] as const,
  );
  const then = { ...plan, testSets: [{ ...testSets[0], attributes: new Map(attributes) }] };
  return () => scored(then, { ...given, ref, hyp }, request);
}

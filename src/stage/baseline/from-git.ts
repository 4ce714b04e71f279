import { join } from "node:path";
import { isFile } from "../../config/disk.js";
import { REPORT_FILE, STATE_FILE } from "../../config/layout.js";
import { columnOf } from "../../config/names.js";
import type { Plan } from "../../config/plan.js";
import { type Baseline, type FinishedRun, setUpOf } from "../../gate/baseline.js";
import { InputError } from "../../support/errors.js";
import { commitOf, git } from "../../support/git.js";
import type { Host } from "../../support/host.js";
import { shownPath } from "../../support/paths.js";
import { Checkout } from "./checkout.js";
import { configAt } from "./config-at-ref.js";
import { setUpOfFiles } from "./from-path.js";
import { dataFiles, RESULT_FILES } from "./inputs.js";
import { type BaselineRequest, isPlan, type PendingBaseline, planFromConfigs } from "./request.js";
import { rescore, scorablePart } from "./rescore.js";
import { readResults } from "./results.js";

function unknownRef(ref: string, host: Host): InputError {
  const { ok, problem } = git(host, ["rev-parse", "--git-dir"]);
  if (!ok) return new InputError(`The baseline git:${ref} needs git and a repository: ${problem}`);
  return new InputError(
    `The baseline git:${ref} names no commit in this clone. Check the name; a shallow checkout has to fetch it first.`,
  );
}

/** Today's plan on the commit's files. A file that is not committed is read from today's, as a dataset column may be. */
function planAt(checkout: Checkout, plan: Plan): Plan {
  checkout.copy(dataFiles(plan));
  const then = (path: string): string => (isFile(checkout.placeOf(path)) ? checkout.placeOf(path) : path);
  const testSets = plan.testSets.map(({ name, sources }) => ({
    name,
    sources: new Map([...sources].map(([binding, source]) => [binding, { ...source, path: then(source.path) }])),
    // Rows are grouped by today's speakers.
    speakers: undefined,
  }));
  return { ...plan, testSets };
}

function resultsAt(
  checkout: Checkout,
  folders: string[],
  forms: string[],
  { host, showsTranscripts }: BaselineRequest,
): FinishedRun | undefined {
  for (const folder of new Set(folders)) {
    const files = checkout.filesUnder(folder);
    const wanted = files.filter(
      (name) => forms.includes(name) || (showsTranscripts && /^[^/]+\/[^/]+_edits\.bin$/.test(name)),
    );
    checkout.copy(wanted.map((name) => join(folder, name)));
    const results = readResults(checkout.placeOf(folder), shownPath(host.root, checkout.placeOf(folder)), forms);
    if (results) return results;
  }
  return undefined;
}

/** The gates and the test sets that the commit had, by its configs and its folders. */
function setUpAt(
  checkout: Checkout,
  plan: Plan | undefined,
  request: BaselineRequest,
): Pick<Baseline, "setUps" | "unreadable"> {
  const committed = plan ? checkout.filesUnder(plan.inferenceDir) : [];
  const folders = [...new Set(committed.flatMap((name) => /^([^/.][^/]*)\/[^/]+\.scp$/i.exec(name)?.[1] ?? []))];
  const files = setUpOfFiles(folders, plan);
  try {
    const config = configAt(checkout, request.configFiles, request.host);
    if (!config) return { setUps: [files] };
    const readsManifests = plan?.metrics.some(({ inputs }) => inputs?.hyp && columnOf(inputs.hyp));
    const found = [...files.testSets, ...(readsManifests ? config.withManifests : [])];
    return {
      setUps: [
        { gates: config.gates, testSets: config.configured.length > 0 ? config.configured : found, metrics: undefined },
      ],
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { setUps: [files], unreadable: error.withoutTranscripts.split("\n")[0] };
  }
}

async function open(ref: string, checkout: Checkout, request: BaselineRequest): Promise<PendingBaseline> {
  const { host, today, outputDir } = request;
  const plan = isPlan(today)
    ? today
    : await planFromConfigs(today, host).catch((error: unknown) => {
        // Where shards are merged there may be no inference directory, and then only results can be compared.
        if (error instanceof InputError) return undefined;
        throw error;
      });
  const folders = [outputDir, plan?.inferenceDir].filter((folder) => folder !== undefined);
  const part = plan && scorablePart(planAt(checkout, plan), checkout.folder);
  const stored = resultsAt(checkout, folders, part ? [STATE_FILE, REPORT_FILE] : RESULT_FILES, request);
  const { setUps, unreadable } = setUpAt(checkout, plan, request);
  if (stored) setUps.push(setUpOf(stored.run));
  if (part) {
    setUps[0].testSets.push(...part.testSets.map(({ name }) => name));
    return async () => ({ ...(await rescore(part, checkout.folder, stored, request)), setUps, unreadable });
  }
  if (stored) {
    setUps[0].testSets.push(...setUpOf(stored.run).testSets);
    return async () => ({ ...stored, setUps, unreadable });
  }
  const places = [...new Set(folders)].map((folder) => shownPath(host.root, folder)).join(" or ");
  throw new InputError(
    `The baseline git:${ref} has neither this run's hypotheses nor its results${places && ` in ${places}`}. Commit them there, or pass another baseline.`,
  );
}

/** The hypotheses that a commit has where today's are, scored again. Failing those, its results. */
export async function fromGit(ref: string, request: BaselineRequest): Promise<PendingBaseline> {
  const { host } = request;
  const commit = commitOf(host, ref);
  if (commit === undefined) throw unknownRef(ref, host);
  const checkout = new Checkout(host, commit, join(request.scratch, "commit"));
  const copy = checkout.placeOf(host.root);
  const named = (text: string): string =>
    [copy, shownPath(host.root, copy)].reduce((result, place) => result.replaceAll(`${place}/`, () => `${ref}:`), text);
  const inTermsOfRef = (error: unknown): never => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(named(error.message), { withoutTranscripts: named(error.withoutTranscripts) });
  };
  const pending = await open(ref, checkout, request).catch(inTermsOfRef);
  return () => pending().catch(inTermsOfRef);
}

import { basename, join } from "node:path";
import type { Source } from "../inputs/source.js";
import { isStoredSideFile } from "../metrics/side-files.js";
import { REPORT_FILE, STATE_FILE } from "../plan/layout.js";
import { metricFlags } from "../plan/metric-flags.js";
import { columnOf } from "../plan/names.js";
import type { Plan } from "../plan/plan.js";
import { isTestSetFile } from "../plan/test-sets.js";
import type { Run } from "../run/run.js";
import { RESULT_FILES, readResults } from "../run/stored/open.js";
import { isFile } from "../support/disk.js";
import { InputError, orInputError } from "../support/errors.js";
import { commitOf, git } from "../support/git.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { Checkout } from "./checkout.js";
import { yardstickAt } from "./commit-yardstick.js";
import { configAt, type EarlierConfig, formerPath } from "./config-at-commit.js";
import type { PendingRun } from "./request.js";
import { entriesOf, isGiven, isPlan, nounOf, type OpenRequest, planFromConfigs } from "./request.js";
import { rescore, scorablePart } from "./rescore.js";
import type { OpenedRun } from "./yardstick.js";
import { yardstickOf } from "./yardstick.js";

function unknownRef(ref: string, request: OpenRequest): InputError {
  const { host } = request;
  const { ok, problem } = git(host, ["rev-parse", "--git-dir"]);
  if (!ok) return new InputError(`The ${nounOf(request)} git:${ref} needs git and a repository: ${problem}`);
  return new InputError(
    `The ${nounOf(request)} git:${ref} names no commit in this clone. Check the name; a shallow checkout has to fetch it first.`,
  );
}

/** Where the commit may have had a source: in the manifest or Kaldi directory that its config named, or where it is now. */
function choicesFor(binding: string, source: Source, manifest: string | undefined): Source[] {
  const column = columnOf(binding);
  if (column === undefined || manifest === undefined) return [source];
  const inKaldi = source.column !== undefined ? column : basename(source.path);
  return [{ format: "manifest", path: manifest, column }, { format: "scp", path: join(manifest, inKaldi) }, source];
}

/** Today's plan on the commit's files. One that is not committed is read from today's, as a dataset column may be. */
function planAt(checkout: Checkout, plan: Plan, config: EarlierConfig | undefined): Plan {
  const former = (path: string): string => formerPath(path, plan, config);
  const choices = plan.testSets.map(({ name, sources }) =>
    [...sources].map(([binding, source]) => ({
      binding,
      source,
      all: choicesFor(binding, { ...source, path: former(source.path) }, config?.manifests.get(name)),
    })),
  );
  const sourceFiles = choices.flat().flatMap(({ all }) => all.map(({ path }) => path));
  const attributeFiles = plan.testSets.flatMap(({ attributes }) =>
    [...attributes.values()].map(({ path }) => former(path)),
  );
  checkout.copy([...sourceFiles, ...attributeFiles]);
  const committed = (all: Source[]): Source | undefined =>
    all.map((source) => ({ ...source, path: checkout.placeOf(source.path) })).find(({ path }) => isFile(path));
  const testSets = plan.testSets.map(({ name, attributes }, at) => ({
    name,
    sources: new Map(choices[at].map(({ binding, source, all }) => [binding, committed(all) ?? source])),
    attributes: new Map(
      [...attributes].flatMap(([key, source]) => {
        const there = committed([{ ...source, path: former(source.path) }]);
        return there ? [[key, there] as const] : [];
      }),
    ),
  }));
  return { ...plan, testSets };
}

function resultsAt(checkout: Checkout, folders: string[], forms: string[], { root, redactor }: Host): Run | undefined {
  const isSideFile = (name: string): boolean =>
    redactor.showsTranscripts && name.split("/").length === 2 && isStoredSideFile(name);
  for (const folder of folders) {
    checkout.copy(
      checkout
        .filesUnder(folder)
        .flatMap((name) => (forms.includes(name) || isSideFile(name) ? join(folder, name) : [])),
    );
    const place = checkout.placeOf(folder);
    const results = readResults(place, shownPath(root, place), forms);
    if (results) return results;
  }
  return undefined;
}

/** The test sets that the commit had, by its configs or else by its folders. */
function testSetsAt(checkout: Checkout, plan: Plan | undefined, config: EarlierConfig | undefined): string[] {
  if (plan?.given) return plan.testSets.map(({ name }) => name);
  if (config && config.testSets.length > 0) return config.testSets;
  if (!plan) return [];
  const folders = checkout
    .filesUnder(formerPath(plan.inferenceDir, plan, config))
    .map((name) => name.split("/"))
    .flatMap(([folder, file, deeper]) =>
      file && !deeper && !folder.startsWith(".") && isTestSetFile(file) ? folder : [],
    );
  const readsOnlyColumns = plan.metrics.every(({ inputs = {} }) => Object.values(inputs).every(columnOf));
  return [...folders, ...(readsOnlyColumns && config ? config.manifests.keys() : [])];
}

async function open(ref: string, checkout: Checkout, request: OpenRequest): Promise<PendingRun> {
  const { host, today, outputDir, configFiles } = request;
  // Where shards are merged there may be no inference directory, and then only results can be compared.
  const planned = isPlan(today) ? today : orInputError(() => planFromConfigs(today, host));
  const plan = planned instanceof InputError ? undefined : planned;
  const found = configAt(checkout, configFiles, { inferenceDir: plan?.inferenceDir }, host);
  const config = found instanceof InputError ? undefined : found;

  const folders = [...new Set([outputDir, plan?.given ? undefined : plan?.inferenceDir])].flatMap((folder) =>
    folder === undefined ? [] : formerPath(folder, plan, config),
  );
  const stored = resultsAt(checkout, folders, [STATE_FILE, REPORT_FILE], host);
  const scorable = plan &&
    !plan.given && { plan: planAt(checkout, plan, config), entries: await entriesOf(plan, request) };
  const part = scorable && scorablePart(scorable, checkout.folder, stored);
  const flagged = isPlan(today) ? today : { flags: metricFlags(today), missing: today.missing };
  const yardsticks = [
    { ...(await yardstickAt(checkout, found, host.root, flagged)), testSets: testSetsAt(checkout, plan, config) },
    ...(stored ? [yardstickOf(stored)] : []),
  ];
  const opened = (run: Run): Omit<OpenedRun, "label"> => ({ run, yardsticks: [...yardsticks, yardstickOf(run)] });
  const placeOf = (path: string): string => checkout.locate([plan ? formerPath(path, plan, config) : path])[0];
  const sliced = async (run: Run): Promise<Run> => (await request.slicedAt?.(run, placeOf)) ?? run;
  if (part) return async () => opened(await sliced(await rescore(part, checkout.folder, stored, request)));
  const load = isGiven(today) && (await import("./from-given.js")).givenAtCommit(checkout, today, request);
  if (load) return async () => opened(await sliced(await load()));
  const results = stored ?? resultsAt(checkout, folders, RESULT_FILES, host);
  if (results) return async () => opened(results);
  if (planned instanceof InputError) throw planned.amend(`The configs must say where to look in git:${ref}. `);
  if (plan?.given) {
    throw new InputError(
      `The ${nounOf(request)} git:${ref} does not have ${shownPath(host.root, plan.inferenceDir)}. Commit it there, or pass another ${nounOf(request)}.`,
    );
  }
  const places = folders.map((folder) => shownPath(host.root, folder)).join(" or ");
  throw new InputError(
    `The ${nounOf(request)} git:${ref} has neither hypotheses nor results in ${places}. Commit them there, or pass another ${nounOf(request)}.`,
  );
}

/** The hypotheses that a commit has where today's are, scored again. Failing those, its results. */
export async function fromGit(ref: string, request: OpenRequest): Promise<PendingRun> {
  const { host } = request;
  const commit = commitOf(host, ref);
  if (commit === undefined) throw unknownRef(ref, request);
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

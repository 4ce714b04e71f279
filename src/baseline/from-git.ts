import { basename, join } from "node:path";
import { testSetsOf } from "../compare/score.js";
import { type FinishedRun, type SetUp, setUpOf } from "../gate/baseline.js";
import { REPORT_FILE, STATE_FILE } from "../plan/layout.js";
import { columnOf } from "../plan/names.js";
import type { Plan, Source } from "../plan/plan.js";
import { readResults } from "../run/stored/open.js";
import { isFile } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { commitOf, git } from "../support/git.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { Checkout } from "./checkout.js";
import { configAt, type EarlierConfig, formerPath } from "./config-at-commit.js";
import { RESULT_FILES } from "./files.js";
import { testSetsAmong } from "./from-path.js";
import { type BaselineRequest, isPlan, orInputError, type PendingBaseline, planFromConfigs } from "./request.js";
import { rescore, scorablePart } from "./rescore.js";

function unknownRef(ref: string, host: Host): InputError {
  const { ok, problem } = git(host, ["rev-parse", "--git-dir"]);
  if (!ok) return new InputError(`The baseline git:${ref} needs git and a repository: ${problem}`);
  return new InputError(
    `The baseline git:${ref} names no commit in this clone. Check the name; a shallow checkout has to fetch it first.`,
  );
}

/** Where the commit may have had a source: in the manifest or Kaldi directory that its config named, or where it is now. */
function choicesFor(binding: string, source: Source, manifest: string | undefined): Source[] {
  const column = columnOf(binding);
  if (column === undefined || manifest === undefined) return [source];
  const inKaldi = source.format === "manifest" ? column : basename(source.path);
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
  checkout.copy([...sourceFiles, ...plan.testSets.flatMap(({ speakers }) => (speakers ? former(speakers) : []))]);
  const committed = (all: Source[]): Source | undefined =>
    all.map((source) => ({ ...source, path: checkout.placeOf(source.path) })).find(({ path }) => isFile(path));
  const testSets = plan.testSets.map(({ name, speakers }, at) => ({
    name,
    sources: new Map(choices[at].map(({ binding, source, all }) => [binding, committed(all) ?? source])),
    speakers: speakers && [checkout.placeOf(former(speakers))].find(isFile),
  }));
  return { ...plan, testSets };
}

function resultsAt(
  checkout: Checkout,
  folders: string[],
  forms: string[],
  request: BaselineRequest,
): FinishedRun | undefined {
  const isEdits = (name: string): boolean => request.showsTranscripts && /^[^/]+\/[^/]+_edits\.bin$/.test(name);
  for (const folder of folders) {
    checkout.copy(
      checkout.filesUnder(folder).flatMap((name) => (forms.includes(name) || isEdits(name) ? join(folder, name) : [])),
    );
    const place = checkout.placeOf(folder);
    const results = readResults(place, shownPath(request.host.root, place), forms);
    if (results) return results;
  }
  return undefined;
}

/** The test sets that the commit had, by its configs or else by its folders. */
function testSetsAt(checkout: Checkout, plan: Plan | undefined, config: EarlierConfig | undefined): string[] {
  if (config && config.testSets.length > 0) return config.testSets;
  if (!plan) return [];
  const folders = checkout
    .filesUnder(formerPath(plan.inferenceDir, plan, config))
    .flatMap((name) => /^([^/.][^/]*)\/[^/]+\.scp$/i.exec(name)?.[1] ?? []);
  const readsManifests = plan.metrics.some(({ inputs }) => inputs?.hyp && columnOf(inputs.hyp));
  // With no config to ask, a folder that this run passes over is taken to have been passed over then.
  const scanned = config ? folders : testSetsAmong(folders, plan);
  return [...scanned, ...(readsManifests && config ? config.manifests.keys() : [])];
}

function open(ref: string, checkout: Checkout, request: BaselineRequest): PendingBaseline {
  const { host, today, outputDir, configFiles } = request;
  // Where shards are merged there may be no inference directory, and then only results can be compared.
  const planned = isPlan(today) ? today : orInputError(() => planFromConfigs(today, host));
  const plan = planned instanceof InputError ? undefined : planned;
  const found = configAt(checkout, configFiles, { inferenceDir: plan?.inferenceDir }, host);
  const config = found instanceof InputError ? undefined : found;
  const unreadable = found instanceof InputError ? found.withoutTranscripts.split("\n")[0] : undefined;

  const folders = [...new Set([outputDir, plan?.inferenceDir])].flatMap((folder) =>
    folder === undefined ? [] : formerPath(folder, plan, config),
  );
  const part = plan && scorablePart(planAt(checkout, plan, config), checkout.folder);
  const stored = resultsAt(checkout, folders, part ? [STATE_FILE, REPORT_FILE] : RESULT_FILES, request);
  const scored = part?.testSets.map(({ name }) => name) ?? (stored ? testSetsOf(stored.run) : []);
  const setUps: SetUp[] = [
    { gates: config?.gates ?? [], testSets: [...scored, ...testSetsAt(checkout, plan, config)], metrics: undefined },
    ...(stored ? [setUpOf(stored.run)] : []),
  ];
  if (part) return async () => ({ ...(await rescore(part, checkout.folder, stored, request)), setUps, unreadable });
  if (stored) return async () => ({ ...stored, setUps, unreadable });
  if (planned instanceof InputError) throw planned.amend(`The configs must say where to look in git:${ref}. `);
  const places = folders.map((folder) => shownPath(host.root, folder)).join(" or ");
  throw new InputError(
    `The baseline git:${ref} has neither hypotheses nor results in ${places}. Commit them there, or pass another baseline.`,
  );
}

/** The hypotheses that a commit has where today's are, scored again. Failing those, its results. */
export function fromGit(ref: string, request: BaselineRequest): PendingBaseline {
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
  const pending = orInputError(() => open(ref, checkout, request));
  return pending instanceof InputError ? inTermsOfRef(pending) : () => pending().catch(inTermsOfRef);
}

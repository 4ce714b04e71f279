import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Source } from "../inputs/source.js";
import { leadsToSameSource } from "../inputs/source.js";
import type { BaseMetric } from "../metrics/base-metric.js";
import { checkScores, type Scores } from "../metrics/contract.js";
import { NoValueError } from "../metrics/errors.js";
import type { Role } from "../metrics/field.js";
import { Recorder, spoolsFor } from "../metrics/recorder.js";
import type { MetricPass } from "../metrics/runner.js";
import { attempt, conclude, streamRows } from "../metrics/runner.js";
import { REFERENCE_WORDS, SELF_SCORED } from "../metrics/too-good.js";
import type { Plan, TestSetPlan } from "../plan/plan.js";
import { missingSource } from "../plan/sources.js";
import { inputsWithRole } from "../run/measurement.js";
import type { Measurement, MetricRun, Run } from "../run/run.js";
import { exists, isFolder } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import { own } from "../support/records.js";
import { Spool } from "../support/spool.js";
import { finishMeasurement } from "./finish.js";
import type { Entry } from "./instantiate.js";
import { readsOwnFiles } from "./instantiate.js";
import { withMissing } from "./missing.js";
import { describeEntry } from "./signature.js";
import { WorkerPool } from "./threads/worker-pool.js";

export interface Progress {
  testSet: string;
  /** From 0 to 1, of this test set. */
  share: number;
}

export interface ScoreRequest {
  /** Where the artifacts go, in the layout of an output folder. */
  folder: string;
  /** Where the edits and details files go, in the same layout, if they are wanted. */
  textFolder: string | undefined;
  /** Threads for these entries that outlast the plan. The caller stops them. */
  pool?: WorkerPool;
  onProgress?(progress: Progress): void;
}

interface EntryPass extends MetricPass {
  metric: BaseMetric;
  entry: Entry;
}

function sourcesFor(
  { plan: { inputs = {} }, metric }: Entry,
  plan: Plan,
  testSet: TestSetPlan,
): Record<string, Source> {
  const entries = Object.entries(inputs).map(([input, binding]): [string, Source] => {
    const source = testSet.sources.get(binding);
    const isThere = source && (plan.given || (exists(source.path) && !isFolder(source.path)));
    if (!source || !isThere) throw missingSource(plan, testSet, binding);
    return [input, { ...source, kind: metric.inputs.find(({ name }) => name === input)?.kind }];
  });
  return Object.fromEntries(entries);
}

function passFor(entry: Entry, plan: Plan, testSet: TestSetPlan, { folder, textFolder }: ScoreRequest): EntryPass {
  const metric = entry.forTestSet();
  const updates = !readsOwnFiles(metric);
  const spoolIn =
    (into: string | undefined) =>
    (name: string): Spool | undefined =>
      into && updates ? new Spool(join(into, testSet.name, name), join(plan.outputDir, testSet.name, name)) : undefined;
  const recorder = new Recorder(
    metric,
    spoolsFor(metric, spoolIn(plan.alignments ? folder : undefined), spoolIn(textFolder)),
  );
  return { entry, metric, sources: sourcesFor(entry, plan, testSet), recorder, updates };
}

/** Metrics that share a file are read together, and must then agree on all their ids. */
function groupByFiles(passes: readonly EntryPass[]): EntryPass[][] {
  const pathsOf = (pass: MetricPass): string[] => Object.values(pass.sources).map(({ path }) => path);
  let groups: EntryPass[][] = [];
  for (const pass of passes) {
    const sharesFile = (other: MetricPass): boolean =>
      other.metric.foldsIds === pass.metric.foldsIds && pathsOf(other).some((path) => pathsOf(pass).includes(path));
    const joined = groups.filter((group) => group.some(sharesFile));
    groups = [...groups.filter((group) => !joined.includes(group)), [...joined.flat(), pass]];
  }
  return groups;
}

/** A metric that overrides `call` reads its files itself, once they have been checked. */
async function callWhole(pass: EntryPass, plan: Plan, testSet: string, folder: string): Promise<Scores> {
  const { metric, sources } = pass;
  const system = { sources: sourcesWithRole(pass, "system"), missing: plan.missing ?? ("fail" as const) };
  const copies = join(folder, ".inputs");
  try {
    const data = await (await import("./whole-files.js")).asScpFiles(sources, { root: plan.root, system }, copies);
    const result = await attempt(metric, "call", () => metric.call(data, testSet, folder));
    return checkScores(metric.constructor.name, metric.outputs, result);
  } finally {
    rmSync(copies, { recursive: true, force: true });
  }
}

/** One shard may hold no reference tokens where the whole does. */
function withoutValue(error: unknown): Scores {
  if (error instanceof NoValueError) return {};
  throw error;
}

function sourcesWithRole({ metric, sources }: EntryPass, role: Role): Source[] {
  return inputsWithRole(metric, role).flatMap((name) => own(sources, name) ?? []);
}

function isSelfScored(pass: EntryPass): boolean {
  const references = sourcesWithRole(pass, "reference");
  return sourcesWithRole(pass, "system").some((system) =>
    references.some((source) => leadsToSameSource(system, source)),
  );
}

/** Never more than the distinct digests. A set of them all would take a quarter of the time of short Mandarin rows. */
function fewestDistinct(digests: Uint32Array): number {
  const seen = new Uint8Array(2 * digests.length);
  let count = 0;
  for (let row = 0; row < digests.length; row++) {
    const slot = (digests[row] >>> 1) % seen.length;
    count += 1 - seen[slot];
    seen[slot] = 1;
  }
  return count;
}

/** References that are single words, and mostly repeats, are class labels. */
function refuseLabels({ size = 0, rows }: Measurement): void {
  if (size < 20 || rows?.tallies[REFERENCE_WORDS] !== size) return;
  const { ref = new Uint32Array(0) } = rows.digests;
  if (2 * fewestDistinct(ref) > size || 2 * new Set(ref).size > size) return;
  throw new InputError("the references look like class labels, not transcripts. Name the metrics that you want.");
}

/** Scores every test set with every entry. */
export async function scorePlan(plan: Plan, entries: readonly Entry[], request: ScoreRequest): Promise<Run> {
  // A missing file stops the run before any time is spent.
  for (const testSet of plan.testSets) for (const entry of entries) sourcesFor(entry, plan, testSet);
  const metrics = await Promise.all(
    entries.map(
      async (entry): Promise<MetricRun> => ({
        ...withMissing(await describeEntry(entry, plan.root), plan.missing),
        measurements: [],
      }),
    ),
  );
  const pool = request.pool ?? new WorkerPool(entries, plan.threads);

  const scoreGroup = async (passes: EntryPass[], { name: testSet, attributes }: TestSetPlan): Promise<void> => {
    const utterances = await streamRows(passes, {
      root: plan.root,
      attributes,
      missing: plan.missing ?? "fail",
      isMissingAsked: plan.missing !== undefined,
      foldIds: passes[0].metric.foldsIds,
      dispatcher: (feeds) =>
        pool.dispatcher(
          feeds,
          passes.map(({ entry }) => entry),
        ),
      onProgress: (share) => request.onProgress?.({ testSet, share }),
    });
    for (const pass of passes) {
      const info = metrics[entries.indexOf(pass.entry)];
      try {
        const scores = pass.updates
          ? await conclude(pass, join(request.folder, testSet)).catch(plan.partial ? withoutValue : undefined)
          : await callWhole(pass, plan, testSet, request.folder);
        if (isSelfScored(pass)) pass.recorder.add({ tallies: { [SELF_SCORED]: 1 } });
        const measurement = finishMeasurement({ ...pass, info, testSet, scores, utterances });
        if (pass.entry.plan.isGuess) refuseLabels(measurement);
        info.measurements.push(measurement);
      } catch (error) {
        const [reference] = sourcesWithRole(pass, "reference");
        const file = reference ? ` (${shownPath(plan.root, reference.path)})` : "";
        throw error instanceof InputError ? error.amend(`${info.name} on ${testSet}${file}: `) : error;
      }
    }
  };

  const scoreTestSet = async (testSet: TestSetPlan): Promise<void> => {
    const passes = entries.map((entry) => passFor(entry, plan, testSet, request));
    try {
      for (const { metric } of passes) await attempt(metric, "prepare", () => metric.prepare());
      for (const group of groupByFiles(passes)) await scoreGroup(group, testSet);
    } finally {
      for (const { recorder } of passes) recorder.discard();
    }
  };

  try {
    await pool.expect(plan);
    for (const testSet of plan.testSets) await scoreTestSet(testSet);
    // A promise that a metric left rejected must end the run before it has results.
    await new Promise(setImmediate);
  } finally {
    if (!request.pool) pool.stop();
  }
  return { metrics, gates: plan.policy.gates };
}

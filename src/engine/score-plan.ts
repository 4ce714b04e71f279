import { rmSync } from "node:fs";
import { join } from "node:path";
import { isSameSource, type Utterances } from "../inputs/join.js";
import { BaseMetric } from "../metrics/base-metric.js";
import { checkScores, type Scores } from "../metrics/contract.js";
import { NoTokensError } from "../metrics/errors.js";
import { endRecording, Recording } from "../metrics/recorder.js";
import { attempt, conclude, type Job, streamRows } from "../metrics/runner.js";
import { alignmentFile, editsFile } from "../plan/layout.js";
import type { Plan, Source, TestSetPlan } from "../plan/plan.js";
import { missingSource } from "../plan/sources.js";
import type { Measurement, Run } from "../run/run.js";
import { exists, isFolder } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import { Spool } from "../support/spool.js";
import type { Entry } from "./instantiate.js";
import { describeEntry } from "./signature.js";
import { Crew } from "./threads/worker-pool.js";

export interface Progress {
  testSet: string;
  /** From 0 to 1, of this test set. */
  share: number;
}

export interface ScoreRequest {
  /** Where the artifacts go, in the layout of an output folder. */
  folder: string;
  /** Where the edits files go, in the same layout, if they are wanted. */
  editsFolder: string | undefined;
  onProgress?(progress: Progress): void;
}

interface EntryJob extends Job {
  entry: Entry;
}

function sourcesFor({ plan: { inputs = {} } }: Entry, plan: Plan, testSet: TestSetPlan): Record<string, Source> {
  const entries = Object.entries(inputs).map(([input, binding]): [string, Source] => {
    const source = testSet.sources.get(binding);
    if (!source || !exists(source.path) || isFolder(source.path)) throw missingSource(plan, testSet, binding);
    return [input, source];
  });
  return Object.fromEntries(entries);
}

function jobFor(entry: Entry, plan: Plan, testSet: TestSetPlan, { folder, editsFolder }: ScoreRequest): EntryJob {
  const spool = (into: string, name: string): Spool =>
    new Spool(join(into, testSet.name, name), join(plan.outputDir, testSet.name, name));
  const { stem } = entry.plan;
  const metric = entry.forTestSet();
  const recording = new Recording(
    plan.alignments ? spool(folder, alignmentFile(stem)) : undefined,
    editsFolder === undefined ? undefined : spool(editsFolder, editsFile(stem)),
  );
  const updates = metric.call === BaseMetric.prototype.call;
  return { entry, metric, sources: sourcesFor(entry, plan, testSet), recording, updates };
}

/** Jobs that share a file are read together, and must then agree on all their ids. */
function groupByFiles(jobs: readonly EntryJob[]): EntryJob[][] {
  const pathsOf = (job: Job): string[] => Object.values(job.sources).map(({ path }) => path);
  let groups: EntryJob[][] = [];
  for (const job of jobs) {
    const meets = (other: Job): boolean =>
      other.metric.foldsIds === job.metric.foldsIds && pathsOf(other).some((path) => pathsOf(job).includes(path));
    const met = groups.filter((group) => group.some(meets));
    groups = [...groups.filter((group) => !met.includes(group)), [...met.flat(), job]];
  }
  return groups;
}

/** A metric that overrides `call` reads its files itself, once they have been checked. */
async function callWhole(job: EntryJob, plan: Plan, testSet: string, folder: string): Promise<Scores> {
  const { metric, sources } = job;
  const copies = join(folder, ".inputs");
  try {
    const data = await (await import("./whole-files.js")).asScpFiles(sources, plan.root, copies);
    const result = await attempt(metric, "call", () => metric.call(data, testSet, folder));
    return checkScores(metric.constructor.name, metric.outputs, result);
  } finally {
    rmSync(copies, { recursive: true, force: true });
  }
}

/** One shard may hold no reference tokens where the whole does. */
function withoutValue(error: unknown): Scores {
  if (error instanceof NoTokensError) return {};
  throw error;
}

function measurementOf(
  { metric, sources, recording }: Job,
  testSet: string,
  scores: Scores,
  utterances: Utterances,
): Measurement {
  const perUtterance = recording.finish(utterances.ids.size);
  const { ref, hyp } = sources;
  if (ref && hyp && isSameSource(ref, hyp)) perUtterance.tallies.selfScored = 1;
  const edits = Object.keys(perUtterance.counts).length > 0 ? recording.edits : undefined;
  edits?.publish();
  return { testSet, scores, state: metric.state(), utterances, ...perUtterance, editsPath: edits?.path };
}

/** Scores every test set with every entry. */
export async function scorePlan(plan: Plan, entries: readonly Entry[], request: ScoreRequest): Promise<Run> {
  // A missing file stops the run before any time is spent.
  for (const testSet of plan.testSets) for (const entry of entries) sourcesFor(entry, plan, testSet);
  const measurements = new Map(entries.map((entry): [Entry, Measurement[]] => [entry, []]));
  const crew = new Crew(plan, entries);

  const scoreGroup = async (jobs: EntryJob[], { name, speakers }: TestSetPlan): Promise<void> => {
    const utterances = await streamRows(jobs, {
      root: plan.root,
      speakers,
      foldIds: jobs[0].metric.foldsIds,
      dispatcher: (lanes) => crew.dispatcher(lanes),
      onProgress: (share) => request.onProgress?.({ testSet: name, share }),
    });
    for (const job of jobs) {
      try {
        const scores = job.updates
          ? await conclude(job.metric, join(request.folder, name)).catch(plan.partial ? withoutValue : undefined)
          : await callWhole(job, plan, name, request.folder);
        measurements.get(job.entry)?.push(measurementOf(job, name, scores, utterances));
      } catch (error) {
        const file = job.sources.ref ? ` (${shownPath(plan.root, job.sources.ref.path)})` : "";
        throw error instanceof InputError ? error.amend(`${job.entry.plan.name} on ${name}${file}: `) : error;
      }
    }
  };

  const scoreTestSet = async (testSet: TestSetPlan): Promise<void> => {
    const jobs = entries.map((entry) => jobFor(entry, plan, testSet, request));
    try {
      for (const { metric } of jobs) await attempt(metric, "prepare", () => metric.prepare());
      for (const group of groupByFiles(jobs)) await scoreGroup(group, testSet);
    } finally {
      for (const { metric } of jobs) endRecording(metric);
    }
  };

  try {
    await crew.start();
    for (const testSet of plan.testSets) await scoreTestSet(testSet);
    // A promise that a metric left rejected must end the run before it has results.
    await new Promise(setImmediate);
  } finally {
    crew.stop();
  }
  const described = entries.map(async (entry) => ({
    ...(await describeEntry(entry, plan.root)),
    measurements: measurements.get(entry) ?? [],
  }));
  return { metrics: await Promise.all(described), gates: plan.policy.gates };
}

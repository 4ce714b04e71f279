import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { isSameSource, Join, type JoinOptions, type Rows, type Utterances } from "../inputs/join.js";
import { alignmentFile } from "../plan/layout.js";
import type { Source } from "../plan/plan.js";
import { onFile } from "../support/file-errors.js";
import { shownPath } from "../support/paths.js";
import { Spool } from "../support/spool.js";
import { StringTable } from "../text/string-table.js";
import type { BaseMetric, InputPaths } from "./base-metric.js";
import { checkInputNames, checkScores, type Scores } from "./contract.js";
import { blame, contractError } from "./errors.js";
import { Lane } from "./feeder.js";
import { endRecording, Recording, recordings } from "./recorder.js";

const MOST_ROWS_AT_ONCE = 1 << 20;

/** One metric on one test set. */
export interface Job {
  metric: BaseMetric;
  /** For each bound input. */
  sources: Record<string, Source>;
  recording: Recording;
  /** False for a metric that reads its files itself. */
  updates: boolean;
}

/** Takes batches to the metrics and their results, in order, to the recordings. */
export interface Dispatcher {
  dispatch(rows: Rows): void | Promise<void>;
  finish?(): Promise<void>;
}

export interface StreamOptions extends JoinOptions {
  dispatcher?(lanes: Lane[]): Dispatcher;
  onProgress?(share: number): void;
}

export function dispatchInTurn(lanes: readonly Lane[]): Dispatcher {
  return {
    dispatch(rows: Rows): void {
      for (const lane of lanes) recordings.get(lane.metric)?.add(lane.update(rows));
    },
  };
}

/** Runs one of a metric's own methods. */
export async function attempt<T>(metric: BaseMetric, step: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw blame(metric.constructor.name, step, error);
  }
}

export function checkBinding(name: string, metric: BaseMetric, bound: readonly string[]): void {
  if (bound.length === 0 && metric.inputs.length > 0) {
    throw contractError(`${name} declares inputs; bind them in the metrics config`);
  }
  checkInputNames(name, metric.inputs, bound);
}

/** Reads the jobs' files once, and updates all their metrics from the start. */
export async function streamRows(jobs: Job[], options: StreamOptions): Promise<Utterances> {
  const sources: Source[] = [];
  const lanes = jobs.map(({ metric, sources: bound, recording, updates }) => {
    metric.reset();
    recordings.set(metric, recording);
    const inputs = metric.inputs.flatMap(({ name }) => {
      if (!Object.hasOwn(bound, name)) return [];
      const known = sources.findIndex((source) => isSameSource(source, bound[name]));
      const column = known >= 0 ? known : sources.push(bound[name]) - 1;
      return [[name, { column, file: shownPath(options.root, bound[name].path) }] as const];
    });
    return new Lane(metric, {
      inputs: Object.fromEntries(inputs),
      root: options.root,
      wanted: recording.wanted,
      updates,
    });
  });
  if (sources.length === 0) return { ids: new StringTable(), speakers: undefined };
  const chunkSize = Math.max(1, Math.floor(Math.min(MOST_ROWS_AT_ONCE, ...jobs.map(({ metric }) => metric.chunkSize))));
  const files = await Join.open(sources, options);
  try {
    const dispatcher = (options.dispatcher ?? dispatchInTurn)(lanes);
    for (let rows = files.read(chunkSize); rows !== undefined; rows = files.read(chunkSize)) {
      await dispatcher.dispatch(rows);
      options.onProgress?.(files.progress);
    }
    await dispatcher.finish?.();
    return files.utterances();
  } finally {
    files.close();
  }
}

/** Computes a metric's scores from its state, then has it write its artifacts. */
export async function conclude(metric: BaseMetric, testDir: string | undefined): Promise<Scores> {
  const { name } = metric.constructor;
  const scores = await attempt(metric, "compute", () => checkScores(name, metric.outputs, metric.compute()));
  if (testDir === undefined) return scores;
  onFile("write", testDir, () => mkdirSync(testDir, { recursive: true }));
  await attempt(metric, "writeArtifacts", () => metric.writeArtifacts(testDir));
  return scores;
}

function sourcesOf(data: InputPaths): Record<string, Source> {
  const entries = Object.entries(data ?? {}).map(([name, path]): [string, Source] => {
    if (typeof path !== "string" || path === "")
      throw contractError(`The input "${name}" must be the path of an SCP file.`);
    return [name, { format: "scp", path: resolve(path) }];
  });
  return Object.fromEntries(entries);
}

/** The runner for one metric. */
export async function callMetric(
  metric: BaseMetric,
  data: InputPaths,
  testName: string,
  outputDir?: string,
): Promise<Scores> {
  const sources = sourcesOf(data);
  checkBinding(metric.constructor.name, metric, Object.keys(sources));
  await attempt(metric, "prepare", () => metric.prepare());
  const testDir = outputDir === undefined ? undefined : join(outputDir, testName);
  const recording = new Recording(
    testDir === undefined ? undefined : new Spool(join(testDir, alignmentFile(metric.artifactStem))),
  );
  try {
    await streamRows([{ metric, sources, recording, updates: true }], { root: resolve(), foldIds: metric.foldsIds });
    return await conclude(metric, testDir);
  } finally {
    endRecording(metric);
  }
}

export async function* iterateRows(
  data: InputPaths,
  foldIds: boolean,
): AsyncGenerator<[string, Record<string, string>]> {
  const sources = sourcesOf(data);
  const names = Object.keys(sources);
  if (names.length === 0) return;
  const files = await Join.open(Object.values(sources), { root: resolve(), foldIds });
  try {
    for (let rows = files.read(1000); rows !== undefined; rows = files.read(1000)) {
      const { ids, columns } = rows;
      for (let row = 0; row < ids.length; row++) {
        yield [ids.at(row), Object.fromEntries(names.map((name, at) => [name, columns[at].at(row)]))];
      }
    }
  } finally {
    files.close();
  }
}

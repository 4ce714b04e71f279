import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { timedFormatOf } from "../inputs/formats.js";
import { Join, type JoinOptions, type Rows } from "../inputs/join.js";
import type { Missing, Source } from "../inputs/source.js";
import { isSameSource } from "../inputs/source.js";
import type { Utterances } from "../inputs/utterances.js";
import { onFile } from "../support/file-errors.js";
import { shownPath } from "../support/paths.js";
import { Spool } from "../support/spool.js";
import { StringTable } from "../text/string-table.js";
import { CheckedFeeder } from "./checked-feeder.js";
import { checkInputNames, checkScores, type Scores } from "./contract.js";
import { blame, contractError } from "./errors.js";
import type { Feeder } from "./feeder.js";
import type { InputPaths, Metric, OneSided } from "./metric.js";
import { Recorder, spoolsFor } from "./recorder.js";

const MOST_ROWS_AT_ONCE = 1 << 20;
/** Ctrl-C is only seen between turns of the event loop, so scoring gives it one this often. */
const TURN_MS = 100;

/** The tally of the references that have no row of the system's. */
export const MISSING_ROWS = "missingRows";
/** The tally of the system's rows that were left out for want of a reference. */
export const EXTRA_ROWS = "extraRows";

/** One metric on one test set. */
export interface MetricPass {
  metric: Metric;
  /** For each bound input. */
  sources: Record<string, Source>;
  recorder: Recorder;
  /** False for a metric that reads its files itself. */
  updates: boolean;
}

export interface Feed {
  feeder: Feeder;
  recorder: Recorder;
}

/** Takes batches to the metrics and their results, in order, to the recorders. */
export interface Dispatcher {
  dispatch(rows: Rows): void | Promise<void>;
  finish?(): Promise<void>;
}

export interface StreamOptions extends Omit<JoinOptions, "system"> {
  /** Unset where no flag could change it. */
  missing?: Missing | "fail";
  /** Whether `missing` was asked for, and so outranks the metrics' own rules. */
  isMissingAsked?: boolean;
  dispatcher?(feeds: Feed[]): Dispatcher;
  onProgress?(share: number): void;
}

export function dispatchInTurn(feeds: readonly Feed[]): Dispatcher {
  return {
    dispatch(rows: Rows): void {
      for (const { feeder, recorder } of feeds) feeder.commit(feeder.measure(rows), recorder);
    },
  };
}

/** Runs one of a metric's own methods. */
export async function attempt<T>(metric: Metric, step: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw blame(metric.constructor.name, step, error);
  }
}

export function checkBinding(name: string, metric: Metric, bound: readonly string[]): void {
  if (bound.length === 0 && metric.inputs.length > 0) {
    throw contractError(`${name} declares inputs; bind them in the metrics config`);
  }
  checkInputNames(name, metric.inputs, bound);
}

/** Metrics that are read together keep their way with one-sided rows only if they all have the same. */
function sharedRules(passes: readonly MetricPass[]): OneSided | undefined {
  const [first, ...others] = passes.map(({ metric }) => metric.oneSided);
  return others.every((rules) => isDeepStrictEqual(rules, first)) ? first : undefined;
}

/** Reads the passes' files once, and updates all their metrics from the start. */
export async function streamRows(passes: MetricPass[], options: StreamOptions): Promise<Utterances> {
  const sources: Source[] = [];
  const references = new Set<Source>();
  const feeds = passes.map(({ metric, sources: bound, recorder, updates }): Feed => {
    metric.reset();
    const inputs = metric.inputs.flatMap(({ name, role }) => {
      if (!Object.hasOwn(bound, name)) return [];
      const known = sources.findIndex((source) => isSameSource(source, bound[name]));
      const column = known >= 0 ? known : sources.push(bound[name]) - 1;
      if (role === "reference") references.add(sources[column]);
      return [[name, { column, file: shownPath(options.root, bound[name].path) }] as const];
    });
    const plan = { inputs: Object.fromEntries(inputs), root: options.root, wanted: recorder.wanted, updates };
    return { feeder: new CheckedFeeder(metric, plan), recorder };
  });
  if (sources.length === 0) return { ids: new StringTable(), attributes: new Map() };
  const chunkSize = Math.max(
    1,
    Math.floor(Math.min(MOST_ROWS_AT_ONCE, ...passes.map(({ metric }) => metric.chunkSize))),
  );
  const rules = sharedRules(passes);
  const missing = rules && !options.isMissingAsked ? rules.onlyInRef : options.missing;
  const skipsExtra = rules?.onlyInHyp === "skip" && missing !== "fail";
  const system = missing && { sources: sources.filter((source) => !references.has(source)), missing, skipsExtra };
  const files = await Join.open(sources, { ...options, system });
  try {
    const dispatcher = (options.dispatcher ?? dispatchInTurn)(feeds);
    let nextTurn = Date.now() + TURN_MS;
    for (let rows = files.read(chunkSize); rows !== undefined; rows = files.read(chunkSize)) {
      for (const { feeder } of feeds) feeder.check(rows);
      await dispatcher.dispatch(rows);
      options.onProgress?.(files.progress);
      if (Date.now() < nextTurn) continue;
      await new Promise(setImmediate);
      nextTurn = Date.now() + TURN_MS;
    }
    await dispatcher.finish?.();
    for (const [name, count] of Object.entries({ [MISSING_ROWS]: files.missingRows, [EXTRA_ROWS]: files.extraRows })) {
      if (count > 0) for (const { recorder } of feeds) recorder.add({ tallies: { [name]: count } });
    }
    return files.utterances();
  } finally {
    files.close();
  }
}

export function computeScores(metric: Metric): Promise<Scores> {
  return attempt(metric, "compute", () => checkScores(metric.constructor.name, metric.outputs, metric.compute()));
}

/** Computes a metric's scores from its state, then writes its alignments and has it write its own artifacts. */
export async function conclude(
  { metric, recorder }: Pick<MetricPass, "metric" | "recorder">,
  testDir: string,
): Promise<Scores> {
  const scores = await computeScores(metric);
  onFile("write", testDir, () => mkdirSync(testDir, { recursive: true }));
  recorder.publishText();
  await attempt(metric, "writeArtifacts", () => metric.writeArtifacts(testDir));
  return scores;
}

function sourcesOf(data: InputPaths, inputs: Metric["inputs"] = []): Record<string, Source> {
  const entries = Object.entries(data ?? {}).map(([name, path]): [string, Source] => {
    if (typeof path !== "string" || path === "")
      throw contractError(`The input "${name}" must be the path of an SCP file.`);
    const kind = inputs.find((field) => field.name === name)?.kind;
    return [name, { format: timedFormatOf(path)?.name ?? "scp", path: resolve(path), kind }];
  });
  return Object.fromEntries(entries);
}

/** The runner for one metric. */
export async function callMetric(
  metric: Metric,
  data: InputPaths,
  testName: string,
  outputDir?: string,
): Promise<Scores> {
  const sources = sourcesOf(data, metric.inputs);
  checkBinding(metric.constructor.name, metric, Object.keys(sources));
  await attempt(metric, "prepare", () => metric.prepare());
  const testDir = outputDir === undefined ? undefined : join(outputDir, testName);
  const forPeople = (name: string): Spool | undefined =>
    testDir === undefined ? undefined : new Spool(join(testDir, name));
  const recorder = new Recorder(
    metric,
    spoolsFor(metric, forPeople, () => undefined),
  );
  try {
    const pass = { metric, sources, recorder, updates: true };
    await streamRows([pass], { root: resolve(), foldIds: metric.foldsIds });
    return await (testDir === undefined ? computeScores(metric) : conclude(pass, testDir));
  } finally {
    recorder.discard();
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

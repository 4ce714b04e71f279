import { resolve } from "node:path";
import type { Outcome } from "./commands/hooks.js";
import type { BaseMetric } from "./metrics/base-metric.js";
import type { MetricEntry } from "./plan/instances.js";
import type { CompareOptions, MeasureOptions, MergeOptions, ScoreOptions } from "./plan/options.js";
import type { TableOptions } from "./plan/table-options.js";
import type { SystemTable } from "./report/table/data.js";
import type { Report } from "./run/stored/report.js";
import type { Environment } from "./support/ci.js";
import { InputError } from "./support/errors.js";
import type { Host } from "./support/host.js";
import { createHost } from "./support/host.js";

export * from "./metrics/index.js";
export type { MetricEntry } from "./plan/instances.js";
export type { CompareOptions, MeasureOptions, MergeOptions, ScoreOptions } from "./plan/options.js";
export type { TableOptions } from "./plan/table-options.js";
export type { SystemTable } from "./report/table/data.js";
export type { BaselineResult as Comparison, Check, Explanation, Report, Result } from "./run/stored/report.js";
export { InputError } from "./support/errors.js";

/** Where a run takes place. The defaults are those of the process. */
export interface HostOptions {
  /** The recipe root, where relative paths start. */
  cwd?: string;
  /** For `oc.env`, and to tell whether this is CI. */
  env?: Environment;
}

export interface InstanceOptions {
  /** Names, as in `--metrics`, or metrics that are built already. Those take the place of the config's. */
  metrics?: readonly string[] | readonly (BaseMetric | MetricEntry)[];
}

const areNames = (metrics: InstanceOptions["metrics"]): metrics is readonly string[] =>
  Array.isArray(metrics) && metrics.length > 0 && metrics.every((each) => typeof each === "string");

/** Runs a command. What it throws has been through the redactor, as its report has. */
async function reportOf(
  { cwd = ".", env = process.env }: HostOptions,
  command: (host: Host) => Promise<Outcome>,
): Promise<Report> {
  const host = createHost(resolve(cwd), env);
  try {
    return (await command(host)).report;
  } catch (error) {
    throw host.redactor.safeError(error);
  }
}

/** Runs the measure stage. A failed gate is `passed: false`; bad input throws an `InputError`. */
export function measure({
  cwd,
  env,
  metrics,
  ...options
}: Omit<MeasureOptions, "dryRun" | "metrics"> & InstanceOptions & HostOptions = {}): Promise<Report> {
  return reportOf({ cwd, env }, async (host) => {
    if ((options as MeasureOptions).dryRun)
      throw new InputError("measure() has no dry run. Use the command line for that.");
    const [{ planMeasure }, { runPlan }] = await Promise.all([
      import("./plan/plan-measure.js"),
      import("./commands/run-plan.js"),
    ]);
    if (areNames(metrics)) return runPlan(planMeasure({ ...options, metrics: [...metrics] }, host), host);
    const instances = metrics && (await (await import("./plan/instances.js")).planInstances(metrics));
    return runPlan(planMeasure(options, host, instances), host);
  });
}

/** Scores two files or two folders, or one table that has both sides. */
export function score(table: string, options?: ScoreOptions & HostOptions): Promise<Report>;
export function score(ref: string, hyp: string, options?: ScoreOptions & HostOptions): Promise<Report>;
export function score(
  first: string,
  second?: string | (ScoreOptions & HostOptions),
  third?: ScoreOptions & HostOptions,
): Promise<Report> {
  const [files, { cwd, env, ...options } = {}] =
    typeof second === "string" ? [[first, second], third] : [[first], second];
  return reportOf({ cwd, env }, async (host) =>
    (await import("./commands/score.js")).scoreCommand(files, options, host),
  );
}

/** Gates one finished run against another. Each is a folder, a report.json, a metrics.json or `git:REF`. */
export function compare(
  baseline: string,
  candidate: string,
  { cwd, env, ...options }: CompareOptions & HostOptions = {},
): Promise<Report> {
  return reportOf({ cwd, env }, async (host) =>
    (await import("./commands/compare.js")).compareCommand(baseline, candidate, options, host),
  );
}

/** Sets finished runs side by side. Each is anything that a baseline can be. */
export async function table(
  runs: readonly string[],
  { cwd = ".", env = process.env, ...options }: Omit<TableOptions, "format" | "json"> & HostOptions = {},
): Promise<SystemTable> {
  const host = createHost(resolve(cwd), env);
  try {
    return (await (await import("./commands/table.js")).tableCommand(runs, options, host)).table;
  } catch (error) {
    throw host.redactor.safeError(error);
  }
}

/** Combines the output folders of shards. */
export function merge(
  folders: readonly string[],
  { cwd, env, ...options }: MergeOptions & HostOptions,
): Promise<Report> {
  return reportOf({ cwd, env }, async (host) =>
    (await import("./commands/merge.js")).mergeCommand(folders, options, host),
  );
}

import { resolve } from "node:path";
import type { CompareOptions, MeasureOptions, MergeOptions, ScoreOptions } from "./plan/options.js";
import type { Report } from "./run/stored/report.js";
import { InputError } from "./support/errors.js";
import type { Host } from "./support/host.js";

export * from "./metrics/index.js";
export type { Check, Comparison, Explanation, Report, Result } from "./run/stored/report.js";
export type { CompareOptions, MeasureOptions, MergeOptions, ScoreOptions };
export { InputError };

/** Where a run takes place. The defaults are those of the process. */
export interface Place {
  /** The recipe root, where relative paths start. */
  cwd?: string;
  /** For `oc.env`, and to tell whether this is CI. */
  env?: Host["env"];
}

const hostOf = ({ cwd = ".", env = process.env }: Place): Host => ({ root: resolve(cwd), env });

/** Runs the measure stage. A failed gate is `passed: false`; bad input throws an `InputError`. */
export async function measure({ cwd, env, ...options }: Omit<MeasureOptions, "dryRun"> & Place = {}): Promise<Report> {
  if ((options as MeasureOptions).dryRun)
    throw new InputError("measure() has no dry run. Use the command line for that.");
  const [{ planMeasure }, { runPlan }, { withSecretsNoted }] = await Promise.all([
    import("./plan/plan-measure.js"),
    import("./commands/run-plan.js"),
    import("./commands/secrets.js"),
  ]);
  const host = hostOf({ cwd, env });
  const plan = withSecretsNoted(host, (watched) => planMeasure(options, watched));
  return (await runPlan(plan, host)).report;
}

/** Scores one pair of SCP or trn files. */
export async function score(
  ref: string,
  hyp: string,
  { cwd, env, ...options }: ScoreOptions & Place = {},
): Promise<Report> {
  const { scoreFiles } = await import("./commands/score.js");
  return (await scoreFiles(ref, hyp, options, hostOf({ cwd, env }))).report;
}

/** Gates one finished run against another. Each is a folder, a report.json, a metrics.json or `git:REF`. */
export async function compare(
  baseline: string,
  candidate: string,
  { cwd, env, ...options }: CompareOptions & Place = {},
): Promise<Report> {
  const { compareRuns } = await import("./commands/compare.js");
  return (await compareRuns(baseline, candidate, options, hostOf({ cwd, env }))).report;
}

/** Combines the output folders of shards. */
export async function merge(
  folders: readonly string[],
  { cwd, env, ...options }: MergeOptions & Place,
): Promise<Report> {
  const { mergeRuns } = await import("./commands/merge.js");
  return (await mergeRuns(folders, options, hostOf({ cwd, env }))).report;
}

import type { CompareOptions, MeasureOptions, MergeOptions, ScoreOptions } from "./config/options.js";
import type { Report } from "./report/schema.js";
import { InputError } from "./support/errors.js";
import type { Host } from "./support/host.js";
export * from "./metrics/index.js";
export type { Check, Comparison, Explanation, Report, Result } from "./report/schema.js";
export type { CompareOptions, MeasureOptions, MergeOptions, ScoreOptions };
export { InputError };
/** Where a run takes place. The defaults are those of the process. */
export interface Place {
    /** The recipe root, where relative paths start. */
    cwd?: string;
    /** For `oc.env`, and to tell whether this is CI. */
    env?: Host["env"];
}
/** Runs the measure stage. A failed gate is `passed: false`; bad input throws an `InputError`. */
export declare function measure({ cwd, env, ...options }?: Omit<MeasureOptions, "dryRun"> & Place): Promise<Report>;
/** Scores one pair of SCP or trn files. */
export declare function score(ref: string, hyp: string, { cwd, env, ...options }?: ScoreOptions & Place): Promise<Report>;
/** Gates one finished run against another. Each is a folder, a report.json, a metrics.json or `git:REF`. */
export declare function compare(baseline: string, candidate: string, { cwd, env, ...options }?: CompareOptions & Place): Promise<Report>;
/** Combines the output folders of shards. */
export declare function merge(folders: readonly string[], { cwd, env, ...options }: MergeOptions & Place): Promise<Report>;

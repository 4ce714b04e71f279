import type { Yardstick } from "../baseline/yardstick.js";
import type { Progress } from "../engine/score-plan.js";
import type { Report } from "../run/stored/report.js";

/** A baseline that an entry point found by itself, or why it found none. */
export type FoundBaseline =
  /** `spec` is what `--baseline` takes; `label` is what the report calls it, and `revision` what the history does. */
  | { spec: string; label: string; revision?: string }
  /** `missing` says why, and how to get one. Unless it is `needed`, regression gates read "not checked". */
  | { missing: string; needed: boolean };

/** What an entry point has found out about the run's base. */
export interface Found {
  /** In place of the policy's baseline. */
  baseline?: FoundBaseline;
  /** What the run is held to besides its baseline, such as the config of a pull request's base. */
  yardsticks?: Yardstick[];
  /** A folder of results whose history the run continues, in place of the baseline's. */
  historyFolder?: string;
}

/** Where an entry point takes part in a run. */
export interface StageHooks extends Found {
  onProgress?(progress: Progress): void;
  /** Asked only when a comparison failed and the policy does not accept it already. True means `--accept`. */
  accept?(failed: Report): Promise<boolean>;
}

export interface Outcome {
  report: Report;
  /** The text of metrics.json. */
  metricsJson: string;
  /** The files that were written, as absolute paths. */
  files: string[];
}

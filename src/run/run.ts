import type { Utterances } from "../inputs/join.js";
import type { PerUtterance } from "../metrics/recorder.js";
import type { State } from "../metrics/state.js";
import type { Gate } from "../plan/gates.js";
import type { BuiltInName } from "../plan/plan.js";
import type { Json } from "../support/json.js";

/** One metric on one test set. */
export interface Measurement extends PerUtterance {
  testSet: string;
  /** As metrics.json reports them. */
  scores: Record<string, number>;
  /** Undefined where JSON cannot hold it, or the file with the text states was left behind. */
  state: State | undefined;
  /** Metrics that read the same files share one. Empty for a metric with no inputs. */
  utterances: Utterances;
  /** The file with the alignments of the rows that have errors, if it is at hand. See `readEdits`. */
  editsPath: string | undefined;
}

export interface OutputInfo {
  name: string;
  /** Undefined where the metric does not say. */
  higherIsBetter: boolean | undefined;
}

/** One entry of `metrics:` on every test set. `key`, `name` and `stem` are the plan's. */
export interface MetricRun {
  key: string;
  name: string;
  stem: string;
  builtIn: BuiltInName | undefined;
  outputs: OutputInfo[];
  /** All that decides the scores besides the rows. Two runs are comparable when these are deeply equal. */
  settings: Record<string, Json>;
  measurements: Measurement[];
}

/** A scored run: just computed, merged from shards, or read back from its output folder. */
export interface Run {
  metrics: MetricRun[];
  /** The gates that were in force, so that a later run can tell whether its own are looser. */
  gates: Gate[];
}

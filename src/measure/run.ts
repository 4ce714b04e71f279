import type { Gate } from "../config/gates.js";
import type { BuiltInName } from "../config/plan.js";
import type { IdTable } from "../inputs/id-table.js";
import type { State } from "../metrics/state.js";
import type { Json } from "../support/json.js";

/** The rows that a measurement covers. Metrics that read the same files share one. */
export interface Utterances {
  ids: IdTable;
  /** From `utt2spk`: the speakers' names, and for each row an index into them. */
  speakers: { names: string[]; ofRow: Uint32Array } | undefined;
}

/** One metric on one test set. */
export interface Measurement {
  testSet: string;
  /** As metrics.json reports them. */
  scores: Record<string, number>;
  /** Undefined where the file with the text states was left behind. */
  state: State | undefined;
  /** Empty for a metric with no inputs. */
  utterances: Utterances;
  /** For each output that is an error rate: four counts a row, in the order of `COUNT_NAMES`. */
  counts: Record<string, Uint32Array>;
  /** A digest of each row's `ref` input, for a metric that has one. Spacing and Unicode form do not change it. */
  referenceDigests: Uint32Array | undefined;
  /** The same for the `hyp` input. */
  hypothesisDigests: Uint32Array | undefined;
  /** Sums that the metric kept in order to tell whether its score is meaningful. */
  tallies: Record<string, number>;
  /** The file with the alignments of the rows that have errors, if it is at hand. See `readEdits`. */
  editsPath: string | undefined;
}

export interface OutputInfo {
  name: string;
  higherIsBetter: boolean;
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

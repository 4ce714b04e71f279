import type { Source } from "../inputs/source.js";
import type { Utterances } from "../inputs/utterances.js";
import type { Field } from "../metrics/field.js";
import type { Doubt, Scoring } from "../metrics/metric.js";
import type { Rate } from "../metrics/rate.js";
import { builtInWithKey } from "../metrics/registry.js";
import type { State } from "../metrics/state.js";
import type { RowTable, Totals } from "../metrics/table.js";
import type { Gate } from "../plan/gates.js";
import type { Json } from "../support/json.js";
import type { TokenUnit } from "../text/tokens.js";
import type { Line } from "./stored/history.js";

/** What is kept of each row of a measurement, and what it takes to merge it with other shards'. */
export interface MeasuredRows {
  /** Metrics that read the same files share one. Empty for a metric with no inputs. */
  utterances: Utterances;
  /** For each bound input, a digest of each row. */
  digests: Record<string, Uint32Array>;
  /** Undefined for a metric that gives no numbers for each row. */
  table: RowTable | undefined;
  tallies: Record<string, number>;
  /** Undefined where JSON cannot hold it, or the file with the text states was left behind. */
  state: State | undefined;
  /** The side files that are at hand. See `readEdits` and `readDetails`. */
  alignmentPath?: string;
  editsPath?: string;
  detailsPath?: string;
  /** For a shard: the file that each input was read from. */
  sources?: Record<string, Source>;
}

/** Digests of all the rows together, in any order: `references`, `hypotheses`, and one for each further reference input. */
export type Fingerprint = Record<string, number>;

/** One metric on one test set. A report.json gives it no rows, and a metrics.json only its scores. */
export interface Measurement {
  testSet: string;
  /** As metrics.json reports them. */
  scores: Record<string, number>;
  /** The outputs that are error rates, with their columns. */
  rates: Record<string, Rate>;
  doubts: Doubt[];
  /** How many utterances there were. */
  size?: number;
  totals?: Totals;
  fingerprint?: Fingerprint;
  rows?: MeasuredRows;
}

export type InputInfo = Pick<Field, "name" | "kind" | "role">;

export interface OutputInfo {
  name: string;
  /** Undefined where the metric does not say. */
  higherIsBetter?: boolean;
  places?: number;
  /** Whether it only adds detail to another output. */
  secondary?: boolean;
}

/** All that decides a metric's scores besides the rows. Two runs are comparable when these are deeply equal. */
export type Settings = Record<string, Json>;

/** What is known of an entry of `metrics:` apart from its scores. `key`, `name` and `stem` are the plan's. */
export interface MetricInfo {
  key: string;
  name: string;
  stem: string;
  /** Its id in the registry. */
  builtIn?: string;
  /** The bound ones. */
  inputs: InputInfo[];
  outputs: OutputInfo[];
  /** Undefined for an entry of a metrics.json. */
  settings?: Settings;
  /** What its alignments are of, if it aligns. */
  unit?: TokenUnit;
  hasPublicKeys?: boolean;
  /** Where each input was read, for a run that was just scored. */
  bindings?: Record<string, string>;
  /** How any set of its rows is scored. It is code, so a run that was read back has it only after `withScoring`. */
  scoring?: Scoring;
}

export interface MetricRun extends MetricInfo {
  measurements: Measurement[];
}

/** A scored run: just computed, merged from shards, or read back. */
export interface Run {
  metrics: MetricRun[];
  /** The gates that were in force, so that a later run can tell whether its own are looser. */
  gates: Gate[];
  /** Undefined for a run that has only been scored, and for a metrics.json. */
  history?: Line[];
}

export const testSetsOf = ({ metrics }: Run): string[] => [
  ...new Set(metrics.flatMap(({ measurements }) => measurements.map(({ testSet }) => testSet))),
];

export const hasSettings = ({ metrics }: Run): boolean => metrics.every(({ settings }) => settings !== undefined);

/** The entry of another run that has this key. ESPnet has had several paths for some of its classes. */
export function counterpartOf<T extends Pick<MetricInfo, "key">>(key: string, others: readonly T[]): T | undefined {
  const classOf = (path: string): string => builtInWithKey(path)?.id ?? path;
  return others.find((other) => other.key === key) ?? others.find((other) => classOf(other.key) === classOf(key));
}

/** The names of what a test set's rows can be grouped by. */
export const attributesOf = ({ metrics }: Run, name: string): string[] =>
  metrics.flatMap(({ measurements }) =>
    measurements.flatMap(({ testSet, rows }) =>
      testSet === name && rows ? [...rows.utterances.attributes.keys()] : [],
    ),
  );

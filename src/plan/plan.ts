import type { GivenFiles } from "../inputs/given/files.js";
import type { Missing, Source } from "../inputs/source.js";
import type { BaseMetric } from "../metrics/base-metric.js";
import type { Json } from "../support/json.js";
import type { Gate } from "./gates.js";

export interface TestSetPlan {
  name: string;
  /** The source behind each binding that a metric uses, such as `hyp` or `dataset:text`. */
  sources: ReadonlyMap<string, Source>;
  /** What its rows can be grouped by. `utt2spk` gives the speaker. */
  attributes: ReadonlyMap<string, Source>;
  /** Its entry of `manifests:`, which may have further attributes. */
  manifest?: string;
}

export type MetricTarget =
  /** An id in the registry. */
  | { builtIn: string }
  | { module: string; exportName: string }
  /** From the library's caller. `ofBuiltIn` is the id of its class, if that is built in. */
  | { instance: BaseMetric; ofBuiltIn: string | undefined };

export interface MetricPlan {
  /** Set for a default metric where nothing says that the task is ASR. */
  isGuess?: boolean;
  /** The key in metrics.json: the entry's `name`, else the class path. */
  key: string;
  /** What tables and gates call the entry: its `name`, else the bare class name. */
  name: string;
  /** How the names of its artifacts start: the entry's `name`, else `wer`, `cer` and so on. */
  stem: string;
  target: MetricTarget;
  /** The constructor's options as written, with `\` in paths turned to `/`. */
  options: Record<string, Json>;
  /** Declared input -> binding. Undefined when the entry binds nothing. */
  inputs: Record<string, string> | undefined;
  /** Where the entry stands, as `conf/metrics.yaml:4`, for messages. */
  origin: string;
}

/** What the flags say about the metrics. */
export interface MetricFlags {
  /** Those of `--metrics`. */
  names: string[] | undefined;
  options: { key: string; value: Json; flag: string }[];
}

/** How a finished run is judged. */
export interface Policy {
  gates: Gate[];
  /** A path from the recipe root, or `git:REF`. */
  baseline: string | undefined;
  /** Unset means: fail under CI, warn elsewhere. */
  ifNoBaseline: "fail" | "warn" | undefined;
  accept: boolean;
  /** What the history of later runs calls this one. */
  revision?: string;
  transcripts: "auto" | "show" | "hide";
  /** The attributes whose slices are reported. */
  by?: string[];
  /** The table of `--metadata` and the file of `--rows`, as paths from the root. */
  metadata?: string;
  rows?: string;
}

/** What the configuration itself was made from. */
export interface Provenance {
  /** Every config file and include that was read, and each file that `load_line` read. */
  configFiles: string[];
  /** The metrics config, as a path from the recipe root. */
  metricsConfig: string | undefined;
}

/** Everything that a run will read, compute and write. Its paths are absolute. Making one runs no user code, and reads no transcript but the start of a given `.json` file. */
export interface Plan extends Provenance {
  root: string;
  /** For given files: the hypotheses' file or folder. */
  inferenceDir: string;
  /** What `--ref` and `--hyp` name. `openGiven` finds the sources in them; until then the test set's only list the files. */
  given?: GivenFiles;
  /** Unset leaves it to the metrics' rules, which mostly fail. */
  missing?: Missing | "fail";
  /** `metrics` has them already. They are kept for the config of a baseline's commit. */
  flags?: MetricFlags;
  /** What the report says was scored. */
  label: string;
  outputDir: string;
  testSets: TestSetPlan[];
  metrics: MetricPlan[];
  policy: Policy;
  /** For one shard of the data: the gates are stored with its results, but not applied. */
  partial: boolean;
  alignments: boolean;
  /** Whether confusions and alignments are reported even if no file of them is kept. */
  explains?: boolean;
  html: boolean;
  /** How many threads to use; unset leaves it to the size of the input. */
  threads: number | undefined;
}

export type GivenPlan = Plan & { given: GivenFiles };

import type { Json } from "../support/json.js";
import type { MetricClass } from "./base-metric.js";
import { alignmentFile, detailsFile, editsFile } from "./side-files.js";

/** What is known of a built-in metric before its code is loaded. */
export interface BuiltIn {
  /** Results store this to say which class made them, so it never changes. */
  id: string;
  /** What tables and gates call an entry that has no `name`. The default is the id. */
  name?: string;
  /** Its key in metrics.json. */
  key: string;
  /** Other spellings of `_target_`, besides the id and the key. */
  spellings?: readonly string[];
  /** The paths that ESPnet's older recipes use. These are keyed as written, and read `ref` and `hyp` unless bound. */
  olderKeys?: readonly string[];
  /** What an entry with no `inputs:` means, as ESPnet's older recipes write it: the file of each input, and options. */
  olderForm?: { inputs: Readonly<Record<string, string>>; options?: Readonly<Record<string, Json>> };
  /** How the names of its files start. */
  stem: string;
  /** Its name in `--metrics`. */
  flag?: string;
  /** The options that it has where `--metrics` names it, unless they are set. */
  flagOptions?: Readonly<Record<string, Json>>;
  /** What it measures, spelled out, for `--help`. */
  summary: string;
  /** The names of its options, for `--set`. */
  options: readonly string[];
  /** The names of the inputs that it needs, the references first. */
  inputs: readonly string[];
  /** Whether it runs where no metric is named. */
  isDefault?: boolean;
  /** Whether its inputs are of the kind `segments`. */
  readsSegments?: boolean;
  /** The formats of hypotheses for which it alone runs where no metric is named. */
  defaultFor?: readonly string[];
  /** It takes the place of the built-in metric with this id where the hypotheses are in one of these formats. */
  standsIn?: { for: string; hypFormats: readonly string[] };
  /** Why it cannot score hypotheses in a format, by the format's name. */
  refusals?: Readonly<Record<string, string>>;
  /** Columns that count those of its errors that are due to something, each with what that is. */
  errorsDueTo?: Readonly<Record<string, string>>;
  /** What a reader must know of these settings to compare the score with another tool's, as a sentence. */
  remark?(settings: Readonly<Record<string, Json>>): string | undefined;
  /** The options that are paths of files, whether or not anything is there yet. */
  fileOptions?: readonly string[];
  /** The files that it writes in each test set's folder. */
  writes(stem: string): string[];
  /** It runs a program, which may read anything, and it keeps no state. */
  isProgram?: boolean;
  /** Raise this when what it computes changes, so that older results are not compared with newer. */
  version?: number;
  load(): Promise<MetricClass>;
}

export const withAlignments = (stem: string): string[] => [alignmentFile(stem), editsFile(stem)];
export const withDetails = (stem: string): string[] => [detailsFile(stem)];

/** What the error rates' entries have in common. */
export const ERROR_RATE = { options: ["clean_types", "scoring"], inputs: ["ref", "hyp"], writes: withAlignments };

/** The options of each of ESPnet's three error rates. */
export const RATE_OPTIONS = {
  WER: ERROR_RATE.options,
  CER: [...ERROR_RATE.options, "spaces"],
  TER: [...ERROR_RATE.options, "bpemodel"],
};

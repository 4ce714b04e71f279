import type { MetricClass } from "./base-metric.js";
import { alignmentFile, editsFile } from "./side-files.js";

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
  /** How the names of its files start. */
  stem: string;
  /** Its name in `--metrics`. */
  flag?: string;
  /** What it measures, spelled out, for `--help`. */
  summary: string;
  /** The names of its options, for `--set`. */
  options: readonly string[];
  /** The names of the inputs that it needs, the references first. */
  inputs: readonly string[];
  /** Whether it runs where no metric is named. */
  isDefault?: boolean;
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

const withAlignments = (stem: string): string[] => [alignmentFile(stem), editsFile(stem)];

const ERROR_RATE = { options: ["clean_types", "scoring"], inputs: ["ref", "hyp"], writes: withAlignments };

/** The whole path counts: ESPnet has unrelated classes that are also named WER and TER. */
const espnetAsr = (id: string, summary: string, ownOptions: string[] = []): Omit<BuiltIn, "load"> => {
  const stem = id.toLowerCase();
  return {
    ...ERROR_RATE,
    id,
    key: `espnet3.systems.esp2_asr.metrics.${stem}.${id}`,
    spellings: [`${stem}.${id}`],
    olderKeys: [`espnet3.systems.asr.metrics.${stem}.${id}`],
    stem,
    flag: stem,
    summary,
    options: [...ERROR_RATE.options, ...ownOptions],
  };
};

/** Every built-in metric. A new one is its file and an entry here. */
export const BUILT_INS: readonly BuiltIn[] = [
  {
    ...espnetAsr("WER", "word error rate"),
    isDefault: true,
    load: async () => (await import("./error-rates/wer.js")).WER,
  },
  {
    ...espnetAsr("CER", "character error rate", ["spaces"]),
    isDefault: true,
    load: async () => (await import("./error-rates/cer.js")).CER,
  },
  {
    ...espnetAsr("TER", "token error rate, over SentencePiece pieces", ["bpemodel"]),
    fileOptions: ["bpemodel"],
    load: async () => (await import("./error-rates/ter.js")).TER,
  },
  {
    ...ERROR_RATE,
    id: "KeywordWER",
    key: "speech_measure.KeywordWER",
    stem: "keyword_wer",
    summary: "word error rate on listed words, and on the rest",
    options: [...ERROR_RATE.options, "keywords_file"],
    inputs: ["ref", "hyp", "keywords"],
    fileOptions: ["keywords_file"],
    load: async () => (await import("./error-rates/keyword-wer.js")).KeywordWER,
  },
  {
    ...ERROR_RATE,
    id: "MixedErrorRate",
    key: "speech_measure.MixedErrorRate",
    stem: "mer",
    flag: "mer",
    summary: "mixed error rate, for code-switched speech (not jiwer's match error rate)",
    load: async () => (await import("./error-rates/mixed-error-rate.js")).MixedErrorRate,
  },
  {
    id: "Command",
    key: "speech_measure.Command",
    stem: "command",
    summary: "the numbers that a program prints as JSON",
    options: ["command", "inputs", "roles", "outputs", "timeout", "cwd"],
    inputs: [],
    writes: () => [],
    isProgram: true,
    load: async () => (await import("./command.js")).Command,
  },
];

export const builtInWithId = (id: string | undefined): BuiltIn | undefined => BUILT_INS.find((each) => each.id === id);

/** The class behind a key of metrics.json, if it is built in. */
export const builtInWithKey = (key: string): BuiltIn | undefined =>
  BUILT_INS.find((each) => each.key === key || each.olderKeys?.includes(key));

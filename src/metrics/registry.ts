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

/** The whole path counts: ESPnet has unrelated classes that are also named WER and TER. */
const espnetAsr = (id: string): Omit<BuiltIn, "load"> => {
  const stem = id.toLowerCase();
  return {
    id,
    key: `espnet3.systems.esp2_asr.metrics.${stem}.${id}`,
    spellings: [`${stem}.${id}`],
    olderKeys: [`espnet3.systems.asr.metrics.${stem}.${id}`],
    stem,
    flag: stem,
    writes: withAlignments,
  };
};

/** Every built-in metric. A new one is its file and an entry here. */
export const BUILT_INS: readonly BuiltIn[] = [
  { ...espnetAsr("WER"), isDefault: true, load: async () => (await import("./error-rates/wer.js")).WER },
  { ...espnetAsr("CER"), isDefault: true, load: async () => (await import("./error-rates/cer.js")).CER },
  { ...espnetAsr("TER"), fileOptions: ["bpemodel"], load: async () => (await import("./error-rates/ter.js")).TER },
  {
    id: "KeywordWER",
    key: "speech_measure.KeywordWER",
    stem: "keyword_wer",
    fileOptions: ["keywords_file"],
    writes: withAlignments,
    load: async () => (await import("./error-rates/keyword-wer.js")).KeywordWER,
  },
  {
    id: "MixedErrorRate",
    key: "speech_measure.MixedErrorRate",
    stem: "mer",
    flag: "mer",
    writes: withAlignments,
    load: async () => (await import("./error-rates/mixed-error-rate.js")).MixedErrorRate,
  },
  {
    id: "Command",
    key: "speech_measure.Command",
    stem: "command",
    writes: () => [],
    isProgram: true,
    load: async () => (await import("./command.js")).Command,
  },
];

export const builtInWithId = (id: string | undefined): BuiltIn | undefined => BUILT_INS.find((each) => each.id === id);

/** The class behind a key of metrics.json, if it is built in. */
export const builtInWithKey = (key: string): BuiltIn | undefined =>
  BUILT_INS.find((each) => each.key === key || each.olderKeys?.includes(key));

import { type BuiltIn, ERROR_RATE, RATE_OPTIONS } from "./built-in.js";
import { LABEL_METRICS } from "./labels/entries.js";
import { MEETING_METRICS } from "./meetings/entries.js";
import { LEFT_OUT_OPTIONS } from "./meetings/left-out.js";
import { RANKING_METRICS } from "./ranking/entries.js";
import { SPEED_METRICS } from "./speed/entries.js";
import { TAGGED_METRICS } from "./tagged/entries.js";
import { TRANSLATION_METRICS } from "./translation/entries.js";

export { whyMetricIsLeftOut, whyOptionIsLeftOut } from "./meetings/left-out.js";
export type { BuiltIn };

/** The whole path counts: ESPnet has unrelated classes that are also named WER and TER. */
const espnetAsr = (id: keyof typeof RATE_OPTIONS, summary: string): Omit<BuiltIn, "load"> => {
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
    options: RATE_OPTIONS[id],
  };
};

/** Every built-in metric. A new one is its file and an entry here, or in its family's `entries.ts`. */
export const BUILT_INS: readonly BuiltIn[] = [
  {
    ...espnetAsr("WER", "word error rate"),
    isDefault: true,
    load: async () => (await import("./error-rates/wer.js")).WER,
  },
  {
    ...espnetAsr("CER", "character error rate"),
    refusals: { ctm: LEFT_OUT_OPTIONS.characters },
    isDefault: true,
    load: async () => (await import("./error-rates/cer.js")).CER,
  },
  {
    ...espnetAsr("TER", "token error rate, over SentencePiece pieces"),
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
  ...MEETING_METRICS,
  ...TAGGED_METRICS,
  ...TRANSLATION_METRICS,
  ...LABEL_METRICS,
  ...RANKING_METRICS,
  ...SPEED_METRICS,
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

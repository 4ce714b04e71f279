import { type BuiltIn, withDetails } from "../built-in.js";

const inputs = ["ref", "hyp"];

export const TRANSLATION_METRICS: readonly BuiltIn[] = [
  {
    id: "BLEU",
    key: "espnet3.systems.esp2_st.metrics.bleu.BLEU",
    olderForm: { inputs: { ref: "ref", hyp: "hyp" } },
    stem: "bleu",
    flag: "bleu",
    flagOptions: { also_lowercase: false, chrf: false, ter: false },
    summary: "BLEU for translations, as sacrebleu computes it",
    options: ["clean_types", "tokenize", "also_lowercase", "lc_remove_punctuation", "chrf", "ter"],
    inputs,
    writes: (stem) => [`${stem}_detail`, ...withDetails(stem)],
    load: async () => (await import("./bleu.js")).BLEU,
  },
  {
    id: "ChrF",
    name: "chrF2",
    key: "speech_measure.ChrF",
    stem: "chrf",
    flag: "chrf",
    summary: "character n-gram F-score for translations (chrF2)",
    options: ["clean_types"],
    inputs,
    writes: withDetails,
    load: async () => (await import("./chrf.js")).ChrF,
  },
  {
    id: "TranslationEditRate",
    name: "MT_TER",
    key: "speech_measure.TranslationEditRate",
    stem: "mt_ter",
    flag: "mt_ter",
    summary: "translation edit rate, which counts a moved phrase as one edit",
    options: ["clean_types"],
    inputs,
    writes: withDetails,
    load: async () => (await import("./translation-edit-rate.js")).TranslationEditRate,
  },
];

import { type BuiltIn, withAlignments } from "../built-in.js";
import { intentFile, lidFiles } from "./files.js";

const REF_AND_HYP = { ref: "ref", hyp: "hyp" };
const LABELS = { inputs: ["ref", "hyp"], writes: withAlignments };
const OLDER_OUTPUTS = { older_outputs: true };

/** What follows from the place of a class in ESPnet's classification system. */
export function espnetCls(
  stem: string,
  id: string,
  files: Record<string, string>,
): Pick<BuiltIn, "id" | "key" | "olderKeys" | "olderForm" | "stem" | "flag" | "inputs"> {
  return {
    id,
    key: `espnet3.systems.esp2_cls.metrics.${stem}.${id}`,
    olderKeys: [`espnet3.systems.cls.metrics.${stem}.${id}`],
    olderForm: { inputs: files },
    stem,
    flag: stem,
    inputs: Object.keys(files),
  };
}

export const WITH_TOKEN_LIST = { options: ["token_list"], fileOptions: ["token_list"] };

export const LABEL_METRICS: readonly BuiltIn[] = [
  {
    ...LABELS,
    ...espnetCls("wa", "WA", REF_AND_HYP),
    summary: "weighted accuracy: the share of rows that are exactly right",
    options: [],
    load: async () => (await import("./classification.js")).WA,
  },
  {
    ...LABELS,
    ...espnetCls("ua", "UA", REF_AND_HYP),
    ...WITH_TOKEN_LIST,
    summary: "unweighted accuracy: the mean of the classes' recalls",
    load: async () => (await import("./classification.js")).UA,
  },
  {
    ...LABELS,
    ...espnetCls("macro_f1", "MacroF1", REF_AND_HYP),
    ...WITH_TOKEN_LIST,
    summary: "the mean of the classes' F1 scores",
    load: async () => (await import("./classification.js")).MacroF1,
  },
  {
    ...LABELS,
    id: "Accuracy",
    key: "espnet3.systems.esp2_lid.metrics.accuracy.Accuracy",
    olderForm: { inputs: REF_AND_HYP, options: OLDER_OUTPUTS },
    stem: "accuracy",
    flag: "accuracy",
    summary: "accuracy of labels such as languages, over rows and over classes",
    options: ["older_outputs"],
    load: async () => (await import("./language-id.js")).Accuracy,
  },
  {
    ...LABELS,
    id: "ClassificationReport",
    key: "espnet3.systems.esp2_lid.metrics.classification_report.ClassificationReport",
    olderForm: { inputs: REF_AND_HYP, options: OLDER_OUTPUTS },
    stem: "classification_report",
    flag: "classification_report",
    summary: "precision, recall and F1 of labels, as means over classes",
    options: ["older_outputs"],
    writes: (stem) => [...withAlignments(stem), ...lidFiles(stem)],
    load: async () => (await import("./language-id.js")).ClassificationReport,
  },
  {
    ...LABELS,
    id: "IntentAccuracy",
    key: "espnet3.systems.esp2_slu.metrics.intent_accuracy.IntentAccuracy",
    olderForm: { inputs: { ref: "ref_intent", hyp: "hyp_intent" }, options: OLDER_OUTPUTS },
    stem: "intent_accuracy",
    flag: "intent_accuracy",
    summary: "the share of intents that are exactly right",
    options: ["write_errors", "older_outputs"],
    writes: (stem) => [...withAlignments(stem), intentFile(stem)],
    load: async () => (await import("./intent-accuracy.js")).IntentAccuracy,
  },
];

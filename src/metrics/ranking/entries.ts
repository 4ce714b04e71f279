import { type BuiltIn, withDetails } from "../built-in.js";
import { espnetCls, WITH_TOKEN_LIST } from "../labels/entries.js";
import { distributionFile } from "./files.js";

const REF_AND_SCORE = { ref: "ref", score: "score" };

export const RANKING_METRICS: readonly BuiltIn[] = [
  {
    ...espnetCls("mean_ap", "MAP", REF_AND_SCORE),
    ...WITH_TOKEN_LIST,
    name: "mAP",
    flag: "map",
    summary: "mean average precision, from a score for each class",
    writes: withDetails,
    load: async () => (await import("./class-scores.js")).MAP,
  },
  {
    ...espnetCls("auc", "AUC", REF_AND_SCORE),
    ...WITH_TOKEN_LIST,
    summary: "mean area under the ROC curve, from a score for each class",
    writes: withDetails,
    load: async () => (await import("./class-scores.js")).AUC,
  },
  {
    id: "EER",
    key: "espnet3.systems.esp2_spk.metrics.eer.EER",
    stem: "eer",
    flag: "eer",
    summary: "equal error rate of verification trials",
    options: [],
    inputs: ["label", "score"],
    writes: (stem) => [distributionFile(stem), ...withDetails(stem)],
    load: async () => (await import("./eer.js")).EER,
  },
  {
    id: "MinDCF",
    name: "minDCF",
    key: "espnet3.systems.esp2_spk.metrics.min_dcf.MinDCF",
    stem: "min_dcf",
    flag: "min_dcf",
    summary: "minimum detection cost of verification trials",
    options: ["p_target", "c_miss", "c_fa"],
    inputs: ["label", "score"],
    writes: withDetails,
    load: async () => (await import("./min-dcf.js")).MinDCF,
  },
];

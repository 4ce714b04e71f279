/** An entry of `metrics:` in one of ESPnet's templates. */
export interface TemplateEntry {
  /** Its id in the registry. */
  id: string;
  /** Its bindings in today's template. */
  inputs: Readonly<Record<string, string>>;
  /** Options that name a file in the recipe's `data_dir`. */
  dataFiles?: Readonly<Record<string, string>>;
}

const each = (ids: readonly string[], entry: Omit<TemplateEntry, "id">): TemplateEntry[] =>
  ids.map((id) => ({ id, ...entry }));

const CLASSES = { ref: "dataset:label", hyp: "hyp" };
const dataFiles = { token_list: "token_list" };

/**
 * The metrics that ESPnet runs where a recipe lists none, by the system's name in `espnet3.systems`.
 * The ASR system has the registry's defaults. An empty list means that its template's cannot be run here.
 */
export const TEMPLATE_METRICS: Readonly<Record<string, readonly TemplateEntry[]>> = {
  esp2_st: [{ id: "BLEU", inputs: { ref: "dataset:text", hyp: "text" } }],
  esp2_cls: [
    { id: "WA", inputs: CLASSES },
    ...each(["UA", "MacroF1"], { inputs: CLASSES, dataFiles }),
    ...each(["MAP", "AUC"], { inputs: { ref: CLASSES.ref, score: "score" }, dataFiles }),
  ],
  esp2_lid: each(["Accuracy", "ClassificationReport"], { inputs: { ref: "dataset:lid_labels", hyp: "language" } }),
  esp2_slu: [
    { id: "IntentAccuracy", inputs: { ref: "dataset:intent", hyp: "hyp_intent" } },
    ...each(["WER", "CER"], { inputs: { ref: "ref_transcript", hyp: "hyp_transcript" } }),
  ],
  esp2_spk: each(["EER", "MinDCF"], { inputs: { label: "dataset:spk_labels", score: "score" } }),
  // Its tags come from a Python function.
  esp2_s2t: [],
  esp2_enh: [],
};

import { type BuiltIn, ERROR_RATE, RATE_OPTIONS } from "../built-in.js";

function entryOf(name: keyof typeof RATE_OPTIONS, token: string, files: string[] = []): BuiltIn {
  const stem = name.toLowerCase();
  return {
    ...ERROR_RATE,
    id: `Tagged${name}`,
    name,
    key: `espnet3.systems.esp2_s2t.metrics.${stem}.${name}`,
    olderForm: { inputs: { ref: "ref", hyp: "hyp" } },
    stem,
    summary: `${token} error rate once tags such as <eng> are taken out`,
    options: [...RATE_OPTIONS[name], "nlsyms", "remove_tags", "ref_cleaner", "hyp_cleaner"],
    fileOptions: ["nlsyms", ...files],
    load: async () => (await import("./tagged-error-rates.js"))[`Tagged${name}`],
  };
}

export const TAGGED_METRICS: readonly BuiltIn[] = [
  entryOf("WER", "word"),
  entryOf("CER", "character"),
  entryOf("TER", "token", ["bpemodel"]),
];

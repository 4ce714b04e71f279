import { pathFrom, withSlashes } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { parseOptions, type ScoreOptions, scoreOptions } from "./options.js";
import type { Plan, Source } from "./plan.js";
import { builtInMetric } from "./targets.js";

const CLASSES = { wer: "WER", cer: "CER", ter: "TER", mer: "MixedErrorRate" } as const;

/** Two files as one test set. With no `outputDir`, nothing is to be written. */
export function planScore(ref: string, hyp: string, given: ScoreOptions, host: Host): Plan {
  const options = parseOptions(scoreOptions, given);
  const { bpemodel, cleanTypes, scoring } = options;
  const { root } = host;
  const names = [...new Set(options.metrics ?? (["wer", "cer"] as const))];
  if (names.includes("ter") && !bpemodel)
    throw new InputError("ter needs a SentencePiece model. Pass --bpemodel FILE.");
  const metrics = names.map((name) =>
    builtInMetric(CLASSES[name], { ref: "ref", hyp: "hyp" }, "the command line", {
      ...(name === "ter" && bpemodel && { bpemodel: withSlashes(bpemodel) }),
      ...(cleanTypes && { clean_types: cleanTypes }),
      ...(scoring && { scoring }),
    }),
  );
  const source = (file: string): Source => ({
    format: /\.trn$/i.test(file) ? "trn" : "scp",
    path: pathFrom(root, file),
  });
  const sources = new Map([
    ["ref", source(ref)],
    ["hyp", source(hyp)],
  ]);
  return {
    root,
    inferenceDir: root,
    outputDir: pathFrom(root, options.outputDir ?? "."),
    testSets: [{ name: "test", sources, speakers: undefined }],
    metrics,
    policy: {
      gates: [],
      baseline: undefined,
      ifNoBaseline: undefined,
      accept: false,
      transcripts: options.transcripts ?? "auto",
    },
    partial: false,
    alignments: options.outputDir !== undefined,
    html: options.html ?? false,
    threads: options.threads,
    configFiles: [],
    variables: new Map(),
  };
}

import type { Source } from "../inputs/source.js";
import type { BuiltIn } from "../metrics/registry.js";
import { BUILT_INS } from "../metrics/registry.js";
import { pathFrom, withSlashes } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { pathLabel } from "../support/paths.js";
import { parseOptions, type ScoreOptions, scoreOptions } from "./options.js";
import type { Plan } from "./plan.js";
import { builtInMetric } from "./targets.js";

/** Two files as one test set. With no `outputDir`, nothing is to be written. */
export function planScore(ref: string, hyp: string, given: ScoreOptions, host: Host): Plan {
  const options = parseOptions(scoreOptions, given);
  const { bpemodel, cleanTypes, scoring } = options;
  const { root } = host;
  const chosen = options.metrics
    ? [...new Set(options.metrics)].flatMap((name) => BUILT_INS.filter(({ flag }) => flag === name))
    : BUILT_INS.filter(({ isDefault }) => isDefault);
  const takesModel = ({ fileOptions }: BuiltIn): boolean => fileOptions?.includes("bpemodel") ?? false;
  if (bpemodel && !chosen.some(takesModel))
    throw new InputError("No chosen metric takes --bpemodel. Add one to --metrics, such as ter.");
  const metrics = chosen.map((builtIn) =>
    builtInMetric(builtIn, { ref: "ref", hyp: "hyp" }, "the command line", {
      ...(bpemodel && takesModel(builtIn) && { bpemodel: withSlashes(bpemodel) }),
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
    label: [hyp, ref].map((file) => pathLabel(root, pathFrom(root, file))).join(" against "),
    outputDir: pathFrom(root, options.outputDir ?? "."),
    testSets: [{ name: "test", sources, attributes: new Map() }],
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
    metricsConfig: undefined,
  };
}

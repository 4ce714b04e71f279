import * as z from "zod/mini";
import { FORMAT_FLAGS } from "../inputs/formats.js";
import { MISSING } from "../inputs/source.js";
import { BUILT_INS, whyMetricIsLeftOut } from "../metrics/registry.js";
import { oneOf } from "../support/choice.js";
import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/nearest.js";

/** What a flag, an Action input or an executor option is generated from. */
export interface OptionInfo {
  /** The camel-case key. */
  name: string;
  type: "string" | "integer" | "number" | "boolean" | "list";
  /** The values that it, or each item of a list, may take. */
  choices: readonly string[] | undefined;
  /** Undefined for a boolean. */
  placeholder: string | undefined;
  description: string;
  required: boolean;
  /** Its heading in `--help`. */
  group?: string;
}

const declared = new WeakMap<z.core.$ZodType, Omit<OptionInfo, "name" | "required">>();

function option<T extends z.core.$ZodType>(
  schema: T,
  type: OptionInfo["type"],
  placeholder: string | undefined,
  description: string,
  choices?: readonly string[],
): T {
  declared.set(schema, { type, choices, placeholder, description });
  return schema;
}

export function group<T extends Record<string, z.core.$ZodType>>(heading: string, options: T): T {
  for (const schema of Object.values(options)) Object.assign(declared.get(schema) ?? {}, { group: heading });
  return options;
}

export const filled = z.string("needs a value").check(z.minLength(1, "is empty"));
const notEmpty = z.minLength(1, "is empty");

export const text = (placeholder: string, description: string) =>
  option(z.optional(filled), "string", placeholder, description);

export const flag = (description: string) =>
  option(z.optional(z.boolean("must be true or false")), "boolean", undefined, description);

function count(description: string) {
  const error = "must be a whole number of 1 or more";
  return option(z.optional(z.int(error).check(z.minimum(1, error))), "integer", "N", description);
}

export const choice = <const T extends readonly string[]>(choices: T, placeholder: string, description: string) =>
  option(z.optional(oneOf(choices)), "string", placeholder, description, choices);

export const list = <T extends z.core.$ZodType>(
  item: T,
  placeholder: string,
  description: string,
  choices?: readonly string[],
) => option(z.optional(z.array(item, "must be a list").check(notEmpty)), "list", placeholder, description, choices);

export const TRANSCRIPTS = ["auto", "show", "hide"] as const;
const METRIC_FLAGS = BUILT_INS.flatMap(({ flag }) => flag ?? []);
const STAGES = ["measure", "all"] as const;

const stage = z.enum(STAGES, {
  error: ({ input }) =>
    `cannot run ${JSON.stringify(input)}: speech-measure only measures. Run the other stages with ESPnet, then pass --stages measure.`,
});

const CONFIGS = group("Recipe", {
  trainingConfig: text("FILE", "The recipe's training config, which gives exp_dir"),
  inferenceConfig: text("FILE", "The recipe's inference config, which gives inference_dir and the test sets"),
  metricsConfig: text("FILE", "The metrics config: metrics, gates and manifests"),
  noConfig: flag("Read no config, not even conf/metrics.yaml"),
});

const formats = filled.check(
  z.superRefine((typed, context) => {
    const names = typed.split(",").map((name) => name.trim());
    const wrong = names.length > 2 ? typed : names.find((name) => !FORMAT_FLAGS.includes(name));
    if (wrong === undefined) return;
    const message = `takes ${FORMAT_FLAGS.join(", ")}, not "${wrong}".${didYouMean(wrong, FORMAT_FLAGS)}`;
    context.addIssue({ code: "custom", message, input: typed });
  }),
);

const INPUT = group("Input", {
  inputFormat: option(
    z.optional(formats),
    "string",
    "FORMAT",
    `How to read the files, whatever their endings: ${FORMAT_FLAGS.join(", ")}. Two, as lines,jsonl, are the references' and the hypotheses'`,
  ),
  refColumn: text("NAME", "The table's column with the references"),
  hypColumn: text("NAME", "The table's column with the hypotheses"),
  idColumn: text("NAME", "The column to join tables on, or row to pair their rows in order"),
  missing: choice(MISSING, "WHAT", "What to do with a reference that has no hypothesis (default: fail)"),
});

export const METRICS = group("Metrics", {
  metrics: list(
    oneOf(METRIC_FLAGS, whyMetricIsLeftOut),
    "NAMES",
    "The metrics to compute (default: the config's, or wer,cer)",
    METRIC_FLAGS,
  ),
  cleanTypes: list(
    filled,
    "NAMES",
    "Text cleaners for both sides, in order: names such as basic, or a YAML file of rules",
  ),
  scoring: text("RULES", "Whose scoring rules to follow, such as espnet or sclite; for der, pyannote or md-eval"),
  bpemodel: text("FILE", "The SentencePiece model, for ter"),
  set: list(filled, "KEY=VALUE", "An option for each chosen metric that has it, such as spaces=false"),
});

const LEVEL = "must be at least 0.5 and less than 1, such as 0.95";

const LIMITS = group("Gate", {
  max: list(filled, "WER=5", "Fail if an output is above this value"),
  min: list(filled, "BLEU=30", "Fail if an output is below this value"),
  maxRegression: list(filled, "WER=0.1", "Fail if an output is this much worse than the baseline: points, or 2% of it"),
  maxDrift: list(
    filled,
    "WER=0.2",
    "Fail if an output is this much worse than its best since the last accepted change",
  ),
  confidence: option(
    z.optional(z.number(LEVEL).check(z.minimum(0.5, LEVEL), z.lt(1, LEVEL))),
    "number",
    "LEVEL",
    "Fail such a regression only if it is also significant at this level, such as 0.95",
  ),
  ifNoBaseline: choice(
    ["fail", "warn"],
    "WHAT",
    "What a regression gate does with no usable baseline (default: fail, unless none is named and this is not CI)",
  ),
  accept: flag("Accept a regression or a changed set-up on purpose; absolute limits still hold"),
});

const GATE = group("Gate", {
  baseline: text(
    "BASELINE",
    "What to compare with: an output or inference folder, older hypotheses, a report, a metrics.json or git:REF",
  ),
  ...LIMITS,
  revision: text("NAME", "What the history of later runs calls this one, such as its commit"),
});

const DETAIL = group("Detail", {
  by: list(
    filled,
    "NAME",
    "Also score each slice by this: a manifest's column, an utt2NAME file or a column of the metadata",
  ),
  metadata: text("FILE", "A table with a row for each utterance, whose columns are for by and a gate's per"),
  rows: text("FILE", "Write a CSV with each utterance's counts, cause and attributes"),
});

const OUTPUT = group("Output", {
  json: flag("Print the report as JSON"),
  html: flag("Also write report.html"),
  transcripts: choice(TRANSCRIPTS, "WHEN", "Whether transcript text is printed, rendered or uploaded (default: auto)"),
});

const noAlignments = flag("Write no alignment files");
const threads = count("How many threads to use (default: by the size of the input)");

export const measureOptions = z.strictObject({
  ...group("Recipe", {
    stages: list(stage, "STAGE", "The stages to run, as in ESPnet; measure is the only one", STAGES),
    ...CONFIGS,
    expDir: text("DIR", "The experiment directory, in place of the configs' exp_dir"),
    inferenceDir: text("DIR", "The folder with one subfolder of SCP files for each test set"),
  }),
  ...group("Input", {
    ref: text("PATH", "The references: a file or a folder"),
    hyp: text(
      "PATH",
      "The hypotheses, in place of an inference directory: a file, a folder, or a table with both sides",
    ),
    ...INPUT,
  }),
  ...METRICS,
  ...GATE,
  ...DETAIL,
  ...group("Output", {
    outputDir: text("DIR", "Where to write the results (default: the inference directory; with hyp, measure-results)"),
    noAlignments,
    ...OUTPUT,
  }),
  partial: flag("This is one shard: measure it, and leave the gates and the baseline to merge"),
  dryRun: flag("Print the test sets, metrics and files, and score nothing"),
  threads,
});

/** The files are arguments, not options. */
export const scoreOptions = z.strictObject({
  ...INPUT,
  ...group("Metrics", {
    ...METRICS,
    metricsConfig: text("FILE", "A metrics config, for its metrics and gates (default: none)"),
  }),
  ...GATE,
  ...DETAIL,
  ...group("Output", {
    outputDir: text("DIR", "Where to write metrics.json, the report and the alignments (default: write nothing)"),
    noAlignments,
    ...OUTPUT,
  }),
  threads,
});

/** The baseline and the candidate are arguments, not options. */
export const compareOptions = z.strictObject({
  metricsConfig: CONFIGS.metricsConfig,
  noConfig: CONFIGS.noConfig,
  ...LIMITS,
  ...DETAIL,
  ...OUTPUT,
});

export const mergeOptions = z.strictObject({
  outputDir: option(z.string("is required").check(notEmpty), "string", "DIR", "Where to write the merged results"),
  shards: count("How many shards there must be (required)"),
  ...CONFIGS,
  missing: INPUT.missing,
  ...METRICS,
  ...GATE,
  ...DETAIL,
  ...OUTPUT,
});

/** Only a command line has these. */
export const printOptions = z.strictObject(
  group("Output", {
    format: choice(["text", "markdown", "json"], "FORMAT", "How to print the report (default: text)"),
  }),
);

/** `--json` is short for `--format json`. */
export function formatOf<T extends string>({ format, json }: { format?: T; json?: boolean }): T | "json" | "text" {
  if (json && format && format !== "json")
    throw new InputError(`--json does not go with --format ${format}. Drop one.`);
  return json ? "json" : (format ?? "text");
}

export type MeasureOptions = z.input<typeof measureOptions>;
export type ScoreOptions = z.input<typeof scoreOptions>;
export type CompareOptions = z.input<typeof compareOptions>;
export type MergeOptions = z.input<typeof mergeOptions>;

/** A schema's options, in the order of their declaration. */
export function describeOptions(schema: z.ZodMiniObject): OptionInfo[] {
  return Object.entries(schema.shape).flatMap(([name, field]) => {
    const info = declared.get(field);
    return info ? [{ name, ...info, required: field._zod.def.type !== "optional" }] : [];
  });
}

/** `metricsConfig` as `--metrics_config`. */
export const flagOf = (name: string): string => `--${name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`)}`;

import { distance } from "fastest-levenshtein";
import * as z from "zod/mini";
import { describeOptions, flagOf, measureOptions, mergeOptions, type OptionInfo } from "../plan/options.js";
import { parseOptions } from "../plan/parse-options.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { didYouMean } from "../support/nearest.js";

const described = <T extends z.core.$ZodType>(schema: T, description: string): T => {
  z.globalRegistry.add(schema, { description });
  return schema;
};
const text = (description: string): z.ZodMiniOptional<z.ZodMiniString<string>> =>
  described(z.optional(z.string()), description);
const choice = <const T extends readonly [string, ...string[]]>(choices: T, description: string) =>
  described(z._default(z.enum(choices, `takes ${choices.join(", ")}`), choices[0]), description);

/** The inputs that the command line has no flag for. */
const ownInputs = z.object({
  workingDirectory: text("The recipe's root, from the workspace. Other paths start there"),
  name: text("Keys the comment, the artifact and the baseline (default: from the working directory and the configs)"),
  mode: choice(
    ["measure", "merge", "comment"],
    "measure scores the outputs; merge joins this run's shards; comment posts the result of a workflow_run",
  ),
  shard: described(
    z.optional(z.string().check(z.regex(/^.+\/\s*[1-9]\d*$/, "takes this shard's name and their number, such as 2/4"))),
    "Measure and upload one shard, such as 2/4, and leave the verdict to a job with mode: merge",
  ),
  comment: choice(["always", "on-regression", "never"], "When to comment on a pull request"),
  artifact: described(
    z._default(z.stringbool({ truthy: ["true"], falsy: ["false"], error: "must be true or false" }), true),
    "Upload the results, which are also the baseline of later runs",
  ),
  retentionDays: described(
    z.optional(
      z.pipe(z.string().check(z.regex(/^[1-9]\d{0,2}$/, "takes a number of days, such as 30")), z.transform(Number)),
    ),
    "How long the artifacts are kept (default: as long as the repository allows for a baseline, else 7 days)",
  ),
  acceptLabel: text("The label that accepts a pull request's regression or changed set-up. Empty turns it off"),
  githubToken: text("Reads the baseline and the labels, and writes the comment"),
  jobStatus: text(
    "After a failed step, other than one of this Action, nothing is scored. Set it to success to score anyway",
  ),
});

/** The runner fills these in. */
const DEFAULTS: Record<string, string> = {
  workingDirectory: ".",
  mode: "measure",
  comment: "always",
  artifact: "true",
  acceptLabel: "measure-accepted",
  githubToken: "${{ github.token }}",
  jobStatus: "${{ job.status }}",
  html: "true",
};

const REWORDED: Record<string, string> = {
  baseline:
    "What to compare with: auto (the base commit), none, a folder, a report, a metrics.json or git:REF (default: auto, unless the metrics config names one)",
  ifNoBaseline: "What a pull request's regression gate does with no usable baseline (default: fail)",
  outputDir:
    "Where to write the results (default: the inference directory; with hyp, measure-results; for a merge, a temporary folder)",
  shards: "With mode: merge, how many shards there must be (default: as many as the shards say)",
  revision: "What the history of later runs calls this one (default: its commit)",
  json: "Print the report as JSON in the log",
};

// The input `shard` stands for `partial` here.
const { partial: _, ...stageOptions } = measureOptions.shape;
const coreInputs = z.object({ ...stageOptions, shards: mergeOptions.shape.shards });
export type CoreOptions = z.output<typeof coreInputs>;

export interface Inputs extends z.output<typeof ownInputs> {
  options: CoreOptions;
}

/** An entry of action.yml. */
export interface InputInfo {
  description: string;
  default?: string;
}

const kebab = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

function coreDescription({ name, description, choices, type, placeholder }: OptionInfo): string {
  const form = choices
    ? `. One of ${choices.join(", ")}`
    : type === "list"
      ? `. Such as ${placeholder}; several go on lines of their own`
      : "";
  return (REWORDED[name] ?? description) + (name === "stages" ? "" : form);
}

export function describeInputs(): Record<string, InputInfo> {
  const own = Object.entries(ownInputs.shape).map(([key, field]) => [key, z.globalRegistry.get(field)?.description]);
  const core = describeOptions(coreInputs).map((info) => [info.name, coreDescription(info)]);
  return Object.fromEntries(
    [...own, ...core].map(([key = "", description = ""]) => [kebab(key), { description, default: DEFAULTS[key] }]),
  );
}

/** The core's messages name flags, and a workflow's author knows them as inputs. */
export function inActionTerms(message: string): string {
  const inputs = new Map(describeOptions(coreInputs).map(({ name }) => [flagOf(name), kebab(name)]));
  return message.replace(/(?<![\w-])--[a-z_]+\b/g, (flag) => inputs.get(flag) ?? flag);
}

const isJudging = (input: string): boolean => /^(max|min|confidence|baseline)\b/.test(input);

/**
 * The runner only warns of an input that action.yml lacks, and a mistyped gate would then be no gate. A variable of the
 * job such as INPUT_DIR looks just like an input, so a name that could be a variable's is refused only if it spells an
 * input in another way, or nearly spells a gate.
 */
function refuseUnknown(env: Host["env"]): void {
  const known = Object.keys(describeInputs());
  const letters = (name: string): string => name.replace(/[-_]/g, "");
  const isMistaken = (name: string, input: string): boolean => {
    const [typed, meant] = [letters(name), letters(input)];
    if (!isJudging(input)) return typed === meant;
    return distance(typed, meant) <= meant.length / 4 || [...typed].sort().join() === [...meant].sort().join();
  };
  for (const variable of Object.keys(env).filter((name) => name.startsWith("INPUT_"))) {
    const name = variable.slice("INPUT_".length).toLowerCase();
    if (known.includes(name)) continue;
    const unknown = `Unknown input "${name}".${didYouMean(name, known)}`;
    if (name.includes("-")) throw new InputError(unknown);
    if (known.some((input) => isMistaken(name, input)))
      throw new InputError(`${unknown} If ${variable} is a variable of the job, give it another name.`);
  }
}

function refuseMisplaced({ mode, shard, artifact, options }: Inputs): void {
  const refuse = (message: string): never => {
    throw new InputError(message);
  };
  const { shards } = options;
  const judging = Object.keys(options).map(kebab).filter(isJudging);
  if (shard && mode !== "measure") refuse(`shard does not go with mode: ${mode}. Give it to the jobs that measure.`);
  if (shard && options.hyp) refuse("shard is for an inference directory, and does not go with hyp. Drop one of them.");
  if ([options.ref, options.hyp].includes("-")) refuse("A step has no standard input. Give ref and hyp as paths.");
  if (shard && !artifact) refuse("A shard reaches the merge as an artifact, so shard needs artifact: true.");
  if (shards && mode !== "merge") refuse("shards goes with mode: merge. In a job that measures, write shard: 1/4.");
  if (options.dryRun && mode !== "measure") refuse(`dry-run does not go with mode: ${mode}.`);
  if ((shard || mode === "comment") && judging.length > 0) {
    const where = shard ? "the job with mode: merge" : "the job that measures";
    refuse(`This step judges nothing. Move ${judging.join(", ")} to ${where}.`);
  }
}

const valuesOf = (schema: z.ZodMiniObject, env: Host["env"]): Record<string, string | undefined> =>
  Object.fromEntries(
    Object.keys(schema.shape).map((key) => [key, env[`INPUT_${kebab(key).toUpperCase()}`]?.trim() || undefined]),
  );

/** Enough to find the comment of a step whose other inputs are refused. */
export function readIdentity(env: Host["env"]): Record<string, string | undefined> {
  return { ...valuesOf(ownInputs, env), ...valuesOf(coreInputs, env) };
}

export function readInputs(env: Host["env"]): Inputs {
  refuseUnknown(env);
  const own = z.safeParse(ownInputs, valuesOf(ownInputs, env));
  if (!own.success) {
    throw new InputError(
      own.error.issues.map(({ path, message }) => `${kebab(String(path[0]))} ${message}.`).join("\n"),
    );
  }
  const inputs = { ...own.data, options: parseOptions(coreInputs, valuesOf(coreInputs, env)) };
  refuseMisplaced(inputs);
  return inputs;
}

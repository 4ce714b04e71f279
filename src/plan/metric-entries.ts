import { distance } from "fastest-levenshtein";
import { type BuiltIn, whyMetricIsLeftOut } from "../metrics/registry.js";
import type { Setting } from "../omegaconf/setting.js";
import { exists, pathFrom, withSlashes } from "../support/disk.js";
import type { Json } from "../support/json.js";
import { didYouMean } from "../support/nearest.js";
import { shownPath } from "../support/paths.js";
import { unicodePattern } from "../support/pattern.js";
import { entrySchema } from "./metrics-schema.js";
import { bindingProblem, fileNameProblem } from "./names.js";
import type { MetricPlan } from "./plan.js";
import { BUILT_IN_TARGETS, builtInOf, findClash, type Identity, pathOptionsOf, snakeCase } from "./targets.js";
import { validated } from "./validate.js";

const FILE_AND_CLASS = unicodePattern(String.raw`^(.+\.[cm]?[jt]sx?)#([\p{ID_Start}$_][\p{ID_Continue}$]*)$`);
const NOT_OPTIONS = ["_target_", "_convert_", "_recursive_", "_partial_"];

/** The inputs that `<input>_key` can bind. */
const keyedInputs = (builtIn: BuiltIn | undefined): string[] =>
  builtIn?.olderForm ? Object.keys(builtIn.olderForm.inputs) : ["ref", "hyp"];

const COMMAND_ENTRY = `  - name: my_metric
    metric:
      _target_: Command
      command: [python, score.py, "{ref}", "{hyp}"]
      outputs: {MyScore: lower}
    inputs: {ref: ref, hyp: hyp}`;

function unknownClass(setting: Setting): Error {
  const typed = setting.text().slice(0, 400);
  const reason = whyMetricIsLeftOut(typed);
  if (reason) return setting.error(reason);
  const unknown = `unknown metric class ${setting.quoted}.`;
  const spellings = [...BUILT_IN_TARGETS.keys()];
  if (!typed.includes(".")) {
    const short = spellings.filter((spelling) => !spelling.includes("."));
    return setting.error(
      `${unknown}${didYouMean(typed, short)} Built in are ${short.join(", ")}; your own is ./file.ts#Class.`,
    );
  }
  // Another task's class of the same name is no typo: it scores differently.
  const near = spellings.filter((spelling) => distance(typed.toLowerCase(), spelling.toLowerCase()) <= 2);
  return setting.error(
    `${unknown}${didYouMean(typed, near)} speech-measure does not load Python classes. ` +
      `To report and gate one, run it with the Command metric, from a script that prints its outputs as JSON:\n${COMMAND_ENTRY}`,
  );
}

function identityOf(setting: Setting, root: string): Identity {
  const builtIn = BUILT_IN_TARGETS.get(setting.text());
  if (builtIn) return builtIn;
  if (!/[#/\\]|\.[cm]?[jt]s$/.test(setting.text())) throw unknownClass(setting);
  const [, file, name] = FILE_AND_CLASS().exec(setting.path()) ?? [];
  if (!file || !name || fileNameProblem(name)) {
    throw setting.error(
      `${setting.quoted} must name a TypeScript or JavaScript file and its class, as ./metrics/my-metric.ts#MyMetric.`,
    );
  }
  const module = pathFrom(root, file);
  const shown = shownPath(root, module);
  const key = `${shown.startsWith("../") ? "" : "./"}${shown}#${name}`;
  return { key, name, stem: snakeCase(name), target: { module, exportName: name } };
}

function bindingOf(setting: Setting): string {
  const binding = setting.path().replace(/^dataset:\s*/, "dataset:");
  const problem = bindingProblem(binding);
  if (problem) throw setting.error(`${setting.quoted} cannot be an SCP file's stem or a dataset:<column>: ${problem}.`);
  return binding;
}

function inputsOf(
  entry: Setting,
  metric: Setting,
  builtIn: BuiltIn | undefined,
  isOlder: boolean,
): MetricPlan["inputs"] {
  const written = entry.get("inputs");
  const inputs = new Map<string, string>();
  for (const [key, source] of written?.children() ?? [])
    inputs.set(written?.is("list") ? source.text() : key, bindingOf(source));
  const keys = keyedInputs(builtIn).map((input) => [input, metric.get(`${input}_key`)] as const);
  if (inputs.size === 0) {
    if (!isOlder && keys.every(([, key]) => !key)) return undefined;
    return Object.fromEntries(
      keys.map(([input, key]) => [input, key ? bindingOf(key) : (builtIn?.olderForm?.inputs[input] ?? input)]),
    );
  }
  // With both, `ref_key` says which of the inputs is the reference.
  const bound = new Map(inputs);
  for (const [, key] of keys) if (key && inputs.has(key.text())) bound.delete(key.text());
  for (const [input, key] of keys) {
    if (!key) continue;
    const source = inputs.get(key.text()) ?? bindingOf(key);
    if ((bound.get(input) ?? (inputs.has(key.text()) ? source : undefined)) !== source) {
      throw key.error(`${input}_key is ${key.quoted}, but inputs binds ${input} otherwise. Keep only inputs.`);
    }
    bound.set(input, source);
  }
  return Object.fromEntries(bound);
}

/** A backslash separates folders only in a string that names a file: elsewhere, as in a pattern, it stays. */
function withPaths(value: Json, root: string): Json {
  if (typeof value === "string")
    return value.indexOf("\\") > 0 && exists(pathFrom(root, value)) ? withSlashes(value) : value;
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => withPaths(item, root));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, withPaths(item, root)]));
}

function planEntry(entry: Setting, root: string): MetricPlan {
  validated(entrySchema, entry);
  const metric = entry.get("metric") ?? entry;
  const identity = identityOf(metric.get("_target_") ?? metric, root);
  const named = entry.get("name");
  const name = named?.text();
  const problem = name && fileNameProblem(name);
  if (named && problem) throw named.error(`${named.quoted} cannot name a metric's files: ${problem}.`);
  const builtIn = builtInOf(identity);
  const olderForm = entry.get("inputs") ? undefined : builtIn?.olderForm;
  const isOlder = olderForm !== undefined || (builtIn?.olderKeys?.includes(identity.key) ?? false);
  const notOptions = [...NOT_OPTIONS, ...keyedInputs(builtIn).map((input) => `${input}_key`)];
  const options = [...metric.children()].flatMap(([key, setting]): [string, Json][] => {
    if (notOptions.includes(key)) return [];
    const value = setting.json();
    return [
      [
        key,
        pathOptionsOf(identity).includes(key) && typeof value === "string" ? setting.path() : withPaths(value, root),
      ],
    ];
  });
  return {
    ...identity,
    ...(name && { key: name, name, stem: name }),
    options: { ...olderForm?.options, ...Object.fromEntries(options) },
    inputs: inputsOf(entry, metric, builtIn, isOlder),
    origin: entry.node.place.origin,
  };
}

/** The entries of `metrics:`. */
export function planMetrics(metrics: Setting, root: string): MetricPlan[] {
  const entries = metrics.items();
  const plans = entries.map((entry) => planEntry(entry, root));
  const [first, second] = findClash(plans) ?? [];
  if (!first || !second) return plans;
  const entry = entries[plans.indexOf(second)];
  const label = (entry.get("name") ?? entry.get("metric")?.get("_target_") ?? entry).quoted;
  throw entry.error(
    `${label} would overwrite the results of the entry at ${first.origin}. Give each a name of its own, as "name: wer_raw".`,
  );
}

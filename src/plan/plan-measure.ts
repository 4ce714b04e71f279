import { dirname, join } from "node:path";
import { exists, isFolder, nearestBeside, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { planMetrics } from "./metric-entries.js";
import { columnOf } from "./names.js";
import { type MeasureOptions, measureOptions, parseOptions } from "./options.js";
import type { MetricPlan, Plan } from "./plan.js";
import { planPolicy } from "./policy.js";
import { chooseConfigs, inConf, loadRecipe, type Recipe } from "./recipe.js";
import { builtInMetric } from "./targets.js";
import {
  checkManifestNames,
  configuredTestSets,
  manifestTestSets,
  type Places,
  planTestSet,
  scannedTestSets,
  scpFilesIn,
} from "./test-sets.js";

const bindingsOf = (metrics: MetricPlan[]): string[] => [
  ...new Set(metrics.flatMap(({ inputs }) => Object.values(inputs ?? {}))),
];

function missingInferenceDir(root: string, needsOnlyOutput: boolean): InputError {
  const ways = `Pass --inference_config ${inConf(root, "inference") ?? "FILE"} or --inference_dir DIR, or set inference_dir in the metrics config.`;
  const also = needsOnlyOutput ? " As every input comes from manifests, --output_dir DIR is enough." : "";
  return new InputError(`Missing key inference_dir, the folder with a subfolder for each test set. ${ways}${also}`);
}

function noTestSets({ root, inferenceDir }: Places): InputError {
  const shown = shownPath(root, inferenceDir);
  if (!exists(inferenceDir)) {
    const remedy = nearestBeside(inferenceDir) || " Run inference first, or pass --inference_dir.";
    return new InputError(`The inference directory ${shown} does not exist.${remedy}`);
  }
  if (!isFolder(inferenceDir)) return new InputError(`The inference directory ${shown} is a file, not a folder.`);
  const remedy =
    scpFilesIn(inferenceDir).length > 0
      ? `It looks like a test set itself: pass --inference_dir ${shownPath(root, dirname(inferenceDir))}, or use "speech-measure score REF HYP".`
      : "Each is a subfolder with SCP files, such as test/ref.scp and test/hyp.scp.";
  return new InputError(`No test sets in ${shown}. ${remedy}`);
}

function testSetNames(recipe: Recipe, places: Places, fromManifests: boolean): string[] {
  const configured = configuredTestSets(recipe.config);
  if (configured.length > 0) return configured;
  if (fromManifests && places.manifests) {
    const withColumns = scannedTestSets(places).filter((name) => isFolder(join(places.inferenceDir, name, "dataset")));
    return [...new Set([...manifestTestSets(places.manifests), ...withColumns])];
  }
  const scanned = scannedTestSets(places);
  if (scanned.length === 0) throw noTestSets(places);
  return scanned;
}

/** WER and CER on the files that inference left. Before it has run, a recipe gets those of ESPnet's template. */
function defaultMetrics(names: string[], places: Places, isRecipe: boolean): MetricPlan[] {
  const [plain, template] = [
    { ref: "ref", hyp: "hyp" },
    { ref: "dataset:text", hyp: "text" },
  ];
  const [first, second] = isRecipe ? [template, plain] : [plain, template];
  const layouts = [first, second, { ref: "dataset:text", hyp: "hyp" }, { ref: "ref", hyp: "text" }];
  const areThere = (...bindings: string[]): boolean =>
    names.some((name) => [...planTestSet(name, bindings, places).sources.values()].every(({ path }) => exists(path)));
  const inputs =
    layouts.find(({ ref, hyp }) => areThere(ref, hyp)) ?? layouts.find(({ hyp }) => areThere(hyp)) ?? first;
  return (["WER", "CER"] as const).map((name) => builtInMetric(name, inputs, "the default metrics"));
}

/** What a run of the stage will read, compute and write. */
export function planMeasure(given: MeasureOptions, host: Host): Plan {
  const options = parseOptions(measureOptions, given);
  const { root } = host;
  if (options.partial && (options.max || options.maxRegression || options.baseline)) {
    throw new InputError("A --partial run judges nothing. Pass --max, --max_regression and --baseline to merge.");
  }
  const recipe = loadRecipe(chooseConfigs(options, root), host);
  const policy = planPolicy(options, recipe);
  const entries = recipe.own("metrics");
  const configured = entries && planMetrics(entries, root);
  if (entries && configured?.length === 0 && policy.gates.length > 0) {
    throw entries.error(
      "metrics is empty, so the gates have nothing to check. List a metric, or remove the key to get WER and CER.",
    );
  }

  const manifests = recipe.own("manifests");
  const bindings = bindingsOf(configured ?? []);
  const fromManifests = !!manifests?.entries().size && bindings.length > 0 && bindings.every(columnOf);
  const typed = recipe.config.get("inference_dir")?.path() ?? (fromManifests ? options.outputDir : undefined);
  if (typed === undefined) throw missingInferenceDir(root, fromManifests);
  const inferenceDir = pathFrom(root, typed);
  const outputDir = options.outputDir ? pathFrom(root, options.outputDir) : inferenceDir;
  const places = { root, inferenceDir, outputDir, manifests };

  const names = testSetNames(recipe, places, fromManifests);
  if (manifests) checkManifestNames(manifests, names);
  const metrics = configured ?? defaultMetrics(names, places, recipe.hasInference);
  const testSets = names.map((name) => planTestSet(name, bindingsOf(metrics), places));
  return {
    root,
    inferenceDir,
    outputDir,
    testSets,
    metrics,
    policy: options.partial ? { ...policy, baseline: undefined } : policy,
    partial: options.partial ?? false,
    alignments: !options.noAlignments,
    html: options.html ?? false,
    threads: options.threads,
    ...recipe.provenance(),
  };
}

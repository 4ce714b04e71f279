import { dirname, join } from "node:path";
import { exists, isFolder, nearestBeside, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { pathLabel, shownPath } from "../support/paths.js";
import { givenFiles, refuseMixedInputs } from "./given-files.js";
import { chosenInferenceDir, refuseUnusedFlags } from "./inference-dir.js";
import { planMetrics } from "./metric-entries.js";
import { metricFlags, planWithFlags } from "./metric-flags.js";
import { columnOf } from "./names.js";
import { type MeasureOptions, measureOptions } from "./options.js";
import { parseOptions } from "./parse-options.js";
import type { MetricPlan, Plan, TestSetPlan } from "./plan.js";
import { completed, onGivenFiles, type Placed } from "./plan-score.js";
import { planPolicy } from "./policy.js";
import { chooseConfigs, inConf, loadRecipe, type Recipe } from "./recipe.js";
import { runScript, systemMetrics, systemsOf } from "./system-metrics.js";
import { defaultMetrics } from "./targets.js";
import {
  checkManifestNames,
  configuredTestSets,
  type Folders,
  manifestTestSets,
  planTestSet,
  scannedTestSets,
  testSetFilesIn,
} from "./test-sets.js";

const bindingsOf = (metrics: MetricPlan[]): string[] => [
  ...new Set(metrics.flatMap(({ inputs }) => Object.values(inputs ?? {}))),
];

function missingInferenceDir(root: string, needsOnlyOutput: boolean): InputError {
  const ways = `Pass --inference_config ${inConf(root, "inference") ?? "FILE"} or --inference_dir DIR, or set inference_dir in the metrics config. To score files of your own, pass --ref and --hyp.`;
  const also = needsOnlyOutput ? " As every input comes from manifests, --output_dir DIR is enough." : "";
  return new InputError(`Missing key inference_dir, the folder with a subfolder for each test set. ${ways}${also}`);
}

function noTestSets({ root, inferenceDir }: Folders): InputError {
  const shown = shownPath(root, inferenceDir);
  if (!exists(inferenceDir)) {
    const remedy = nearestBeside(inferenceDir) || " Run inference first, or pass --inference_dir.";
    return new InputError(`The inference directory ${shown} does not exist.${remedy}`);
  }
  if (!isFolder(inferenceDir)) return new InputError(`The inference directory ${shown} is a file, not a folder.`);
  const remedy =
    testSetFilesIn(inferenceDir).length > 0
      ? `It looks like a test set itself: pass --inference_dir ${shownPath(root, dirname(inferenceDir))}, or use "speech-measure score REF HYP".`
      : "Each is a subfolder with SCP files, such as test/ref.scp and test/hyp.scp.";
  return new InputError(`No test sets in ${shown}. ${remedy}`);
}

function testSetNames(recipe: Recipe, folders: Folders, fromManifests: boolean): string[] {
  const configured = configuredTestSets(recipe.config);
  if (configured.length > 0) return configured;
  if (fromManifests && folders.manifests) {
    const withColumns = scannedTestSets(folders).filter((name) =>
      isFolder(join(folders.inferenceDir, name, "dataset")),
    );
    return [...new Set([...manifestTestSets(folders.manifests), ...withColumns])];
  }
  const scanned = scannedTestSets(folders);
  if (scanned.length === 0) throw noTestSets(folders);
  return scanned;
}

/** The one of two bindings whose file is there. Before inference has run, that is `usual`. */
function presentBinding(input: string, usual: string, other: string, names: string[], folders: Folders): string {
  const [first, second] = [usual, other].map((binding) =>
    names
      .flatMap((name) => [...planTestSet(name, [binding], folders).sources.values()])
      .find(({ path }) => exists(path)),
  );
  if (!first || !second) return second ? other : usual;
  const [one, another] = [first, second].map(({ path }) => shownPath(folders.root, path));
  throw new InputError(
    `Both ${one} and ${another} could be the ${input}. Remove one, or list the metrics in conf/metrics.yaml with the one to read, as "inputs: {ref: ref, hyp: hyp}".`,
  );
}

/** For the default metrics: the files that inference left, in this tool's layout or in that of ESPnet's template. */
function defaultInputs(names: string[], folders: Folders, isRecipe: boolean): MetricPlan["inputs"] {
  const hyp = isRecipe
    ? presentBinding("hypotheses", "text", "hyp", names, folders)
    : presentBinding("hypotheses", "hyp", "text", names, folders);
  const [usual, other] = hyp === "hyp" ? ["ref", "dataset:text"] : ["dataset:text", "ref"];
  return { ref: presentBinding("references", usual, other, names, folders), hyp };
}

function manifestsLabel(testSets: TestSetPlan[], root: string): string {
  const files = testSets.flatMap(({ sources }) => [...sources.values()].map(({ path }) => pathLabel(root, path)));
  return [...new Set(files)].join(", ");
}

type Choose = (usual: () => MetricPlan["inputs"], defaults?: () => MetricPlan[]) => MetricPlan[];

function onInferenceDir(
  recipe: Recipe,
  named: string | undefined,
  options: MeasureOptions,
  choose: Choose,
  root: string,
): Placed {
  const manifests = recipe.own("manifests");
  const bindings = bindingsOf(choose(() => undefined));
  const fromManifests = !!manifests?.entries().size && bindings.length > 0 && bindings.every(columnOf);
  const typed = named ?? (fromManifests ? options.outputDir : undefined);
  if (typed === undefined) throw missingInferenceDir(root, fromManifests);
  const inferenceDir = pathFrom(root, typed);
  const outputDir = options.outputDir ? pathFrom(root, options.outputDir) : inferenceDir;
  const folders = { root, inferenceDir, outputDir, manifests };

  const names = testSetNames(recipe, folders, fromManifests);
  if (manifests) checkManifestNames(manifests, names);
  const usual = (): MetricPlan["inputs"] => defaultInputs(names, folders, recipe.inference !== undefined);
  const isThere = (binding: string): boolean =>
    names.some((name) => [...planTestSet(name, [binding], folders).sources.values()].some(({ path }) => exists(path)));
  const asrMetrics = (): MetricPlan[] => {
    const isGuess = !systemsOf(recipe, root).includes("esp2_asr");
    return defaultMetrics(usual()).map((metric) => ({ ...metric, ...(isGuess && { isGuess }) }));
  };
  const metrics = choose(usual, () => systemMetrics(recipe, root, isThere) ?? asrMetrics());
  const testSets = names.map((name) => planTestSet(name, bindingsOf(metrics), folders));
  refuseUnusedFlags(recipe, options, inferenceDir, root);
  const label = fromManifests ? manifestsLabel(testSets, root) : pathLabel(root, inferenceDir);
  return { inferenceDir, label, outputDir, testSets, metrics };
}

/** What a run of the stage will read, compute and write. `instances` take the place of the config's metrics. */
export function planMeasure(given: MeasureOptions, host: Host, instances?: MetricPlan[]): Plan {
  const options = parseOptions(measureOptions, given);
  const { root } = host;
  if (
    options.partial &&
    (options.max || options.min || options.maxRegression || options.maxDrift || options.baseline)
  ) {
    throw new InputError("A --partial run judges nothing. Pass --max, --max_regression and --baseline to merge.");
  }
  refuseMixedInputs(options);
  const files = options.hyp === undefined ? undefined : givenFiles({ ...options, hyp: options.hyp }, root);
  const recipe = loadRecipe(chooseConfigs(options, root), host);
  const named = files ? undefined : chosenInferenceDir(recipe, options, root);
  const policy = planPolicy(options, recipe);
  const entries = recipe.own("metrics");
  const configured = instances ?? (entries && planMetrics(entries, root));
  const flags = metricFlags(options);
  if (entries && configured?.length === 0 && !flags?.names && policy.gates.length > 0) {
    throw entries.error(
      "metrics is empty, so the gates have nothing to check. List a metric, or remove the key to get WER and CER.",
    );
  }
  const choose: Choose = (usual, defaults) => planWithFlags(configured, flags, usual, defaults, files);
  const placed = files
    ? onGivenFiles(
        files,
        choose(() => undefined),
        options,
        root,
      )
    : onInferenceDir(recipe, named, options, choose, root);
  const judged = options.partial ? { ...policy, baseline: undefined } : policy;
  const { metricsConfig, configFiles } = recipe.provenance();
  const read = configured || files ? configFiles : [...configFiles, ...runScript(root)];
  return completed({ ...placed, policy: judged, metricsConfig, configFiles: read }, options, host);
}

import { basename, join } from "node:path";
import { transcriptsIn } from "../inputs/folder.js";
import { sideFiles } from "../metrics/side-files.js";
import { exists, isFile, isFolder, isInside, nearestBeside, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Json } from "../support/json.js";
import { didYouMean } from "../support/nearest.js";
import { shownPath } from "../support/paths.js";
import { attributeFiles, attributeFolders, attributeNames } from "./attributes.js";
import { METRICS_FILE, PAGE_FILE, REPORT_FILE, STATE_FILE, TEXT_STATE_FILE } from "./layout.js";
import { columnOf } from "./names.js";
import type { MetricPlan, Plan, TestSetPlan } from "./plan.js";
import { builtInOf, FILE_OPTIONS } from "./targets.js";
import { testSetFilesIn } from "./test-sets.js";

function remedyFor(plan: Plan, testSet: TestSetPlan, binding: string, path: string): string {
  const folder = join(plan.inferenceDir, testSet.name);
  const column = columnOf(binding);
  if (path !== join(folder, column ? `dataset/${column}.scp` : `${binding}.scp`)) {
    return `${nearestBeside(path)}${column ? ` It is where manifests: says that ${testSet.name} has its "${column}" column.` : ""}`;
  }
  const there = testSetFilesIn(folder);
  const listed = there.length > 0 ? `The test set has ${there.slice(0, 20).join(", ")}.` : "";
  if (column) {
    return (
      ` ESPnet writes it from the recipe's Python dataset, which speech-measure does not run. To provide ${binding}, ` +
      `write that file with a line "<id> <${column}>" for each utterance, or name a JSON Lines, CSV or TSV file or a Kaldi data directory in the metrics config:\n` +
      `  manifests:\n    ${testSet.name}: data/${testSet.name}.jsonl${listed && `\n${listed}`}`
    );
  }
  if (there.includes(binding)) return ` ".scp" is added to a binding, so write "${binding.slice(0, -4)}".`;
  if (listed) {
    const nearest = didYouMean(
      basename(binding),
      there.map((name) => name.slice(0, -4)),
    );
    return `${nearest} ${listed} A metric's inputs: say which are read.`;
  }
  return " The folder has no SCP files. Run inference or, if it is no test set, move it or name the test sets in dataset.test.";
}

/** The error for a source that a run needs and that is not there. */
export function missingSource(plan: Plan, testSet: TestSetPlan, binding: string): InputError {
  const folder = join(plan.inferenceDir, testSet.name);
  const path = testSet.sources.get(binding)?.path ?? folder;
  const shown = (place: string): string => shownPath(plan.root, place);
  if (isFolder(path)) return new InputError(`${shown(path)} is a folder, not a file.`);
  if (isInside(folder, path) && !exists(folder)) {
    const absent = exists(plan.inferenceDir) ? folder : plan.inferenceDir;
    const what =
      absent === folder ? `test set ${testSet.name} has no folder` : `there is no inference directory ${shown(absent)}`;
    return new InputError(
      `${shown(path)} does not exist: ${what}.${nearestBeside(absent)} Run inference first, or pass --inference_dir.`,
    );
  }
  return new InputError(`${shown(path)} does not exist.${remedyFor(plan, testSet, binding, path)}`);
}

function stringsIn(value: Json): string[] {
  if (typeof value === "string") return [value];
  return value !== null && typeof value === "object" ? Object.values(value).flatMap(stringsIn) : [];
}

/** The existing files that a metric's options name, also as `--flag=file`: a model, a word list, a script. */
export function optionFiles(metric: MetricPlan, root: string): string[] {
  const candidates = stringsIn(metric.options).flatMap((text) => [text, text.slice(text.indexOf("=") + 1)]);
  const folders = [root, ...stringsIn(metric.options.cwd ?? null).map((cwd) => pathFrom(root, cwd))];
  return [...new Set(folders.flatMap((folder) => candidates.map((text) => pathFrom(folder, text))))].filter(isFile);
}

/** Every transcript, manifest and utt2spk of a plan. */
export function dataFiles({ testSets, given }: Plan): string[] {
  const paths = testSets.flatMap(({ sources, attributes }) =>
    [...sources.values(), ...attributes.values()].map(({ path }) => path),
  );
  return [...new Set(paths)].flatMap((path) =>
    given && isFolder(path) ? transcriptsIn(path).map((name) => join(path, name)) : path,
  );
}

/** Every file that may give the attributes of `--by` and `per:`. */
function sliceFiles(plan: Plan): string[] {
  const { policy, testSets, root } = plan;
  const files = attributeNames(policy, policy.gates).flatMap((name) =>
    testSets
      .filter(({ attributes }) => !attributes.has(name))
      .flatMap((testSet) => [
        ...attributeFiles(attributeFolders(plan, testSet), name).filter(isFile),
        ...[testSet.manifest ?? []].flat().filter(isFile),
      ]),
  );
  return policy.metadata === undefined ? files : [...files, pathFrom(root, policy.metadata)];
}

/** Every file that decides the scores, whether or not it exists yet, but for the baseline and what a module imports. */
export function filesRead(plan: Plan): string[] {
  const ofMetrics = plan.metrics.map((metric) => {
    const named = FILE_OPTIONS.flatMap((key) => stringsIn(metric.options[key] ?? null)).map((path) =>
      pathFrom(plan.root, path),
    );
    return [...("module" in metric.target ? [metric.target.module] : []), ...named, ...optionFiles(metric, plan.root)];
  });
  return [...new Set([plan.configFiles, dataFiles(plan), sliceFiles(plan), ...ofMetrics].flat())];
}

/** Every file that a run may write, but for a custom metric's own artifacts. */
export function filesWritten(plan: Plan): string[] {
  const ofMetric = (metric: MetricPlan): string[] => (builtInOf(metric)?.writes ?? sideFiles)(metric.stem);
  const isWanted = (file: string, { stem }: MetricPlan): boolean => plan.alignments || !sideFiles(stem).includes(file);
  const artifacts = plan.metrics.flatMap((metric) => ofMetric(metric).filter((file) => isWanted(file, metric)));
  const results = [
    ...[METRICS_FILE, REPORT_FILE, ...(plan.html ? [PAGE_FILE] : []), STATE_FILE, TEXT_STATE_FILE],
    ...plan.testSets.flatMap(({ name }) => artifacts.map((file) => join(name, file))),
  ].map((file) => join(plan.outputDir, file));
  return plan.policy.rows === undefined ? results : [...results, pathFrom(plan.root, plan.policy.rows)];
}

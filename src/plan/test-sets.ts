import { join } from "node:path";
import { timedFormatOf } from "../inputs/formats.js";
import type { Source } from "../inputs/source.js";
import { SPEAKER } from "../inputs/utterances.js";
import type { Setting } from "../omegaconf/setting.js";
import { exists, isFile, isFolder, isInside, namesIn, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import { REPORT_FILE } from "./layout.js";
import { columnOf, testSetProblem } from "./names.js";
import type { TestSetPlan } from "./plan.js";

/** Where the test sets' files are. */
export interface Folders {
  root: string;
  inferenceDir: string;
  outputDir: string;
  manifests: Setting | undefined;
}

/** The names in `dataset.test`, each once. */
export function configuredTestSets(config: Setting): string[] {
  const names = (config.get("dataset")?.get("test")?.items() ?? []).map((item) => {
    const name = item.is("scalar") ? item : item.get("name");
    if (!name) throw item.error(`${item.label} has no "name".`);
    const problem = testSetProblem(name.text());
    if (problem) throw name.error(`${name.quoted} cannot name a test set's folder: ${problem}.`);
    return name.text();
  });
  return [...new Set(names)];
}

export function manifestTestSets(manifests: Setting): string[] {
  return [...manifests.entries()].map(([name, entry]) => {
    const problem = testSetProblem(name);
    if (problem) throw entry.error(`"${name}" cannot name a test set's folder: ${problem}.`);
    return name;
  });
}

/** Whether a file's name marks its folder as a test set. Metrics write JSON there too, so not every such file does. */
export const isTestSetFile = (name: string): boolean =>
  /\.(?:scp$|(?:stm|ctm|rttm|seglst|seglst\.json)(?:\.gz)?$)|^(?:ref|hyp)\.json(?:\.gz)?$/i.test(name);

/** The SCP files, and the time-marked files that take their place. */
export const testSetFilesIn = (folder: string): string[] => namesIn(folder).filter(isTestSetFile);

/** The subfolders of the inference directory, but for those that only hold results. */
export function scannedTestSets({ root, inferenceDir, outputDir }: Folders): string[] {
  return namesIn(inferenceDir).filter((name) => {
    const folder = join(inferenceDir, name);
    if (!isFolder(folder)) return false;
    const holdsResults = isInside(folder, outputDir) || exists(join(folder, REPORT_FILE));
    if (holdsResults && testSetFilesIn(folder).length + testSetFilesIn(join(folder, "dataset")).length === 0)
      return false;
    const problem = testSetProblem(name);
    if (problem)
      throw new InputError(`${shownPath(root, folder)} cannot be a test set: ${problem}. Rename or move it.`);
    return true;
  });
}

/** Entries for other test sets are in order, since one metrics config may serve several inference configs. */
export function checkManifestNames(manifests: Setting, names: string[]): void {
  const plain = (name: string): string => name.toLowerCase().replaceAll("_", "-");
  const entries = manifests.entries();
  const without = new Map(names.filter((name) => !entries.has(name)).map((name) => [plain(name), name]));
  for (const [key, entry] of entries) {
    const meant = without.get(plain(key));
    if (meant && !names.includes(key)) throw entry.error(`no test set is named "${key}". Did you mean "${meant}"?`);
  }
}

function kaldiFile(folder: string, column: string): string {
  const [bare, scp] = [join(folder, column), join(folder, `${column}.scp`)];
  return isFile(bare) || (column === "text" && !exists(scp)) ? bare : scp;
}

function sourceOf(binding: string, folder: string, manifest: string | undefined): Source {
  const column = columnOf(binding);
  const timed = column === undefined && timedFormatOf(binding);
  if (timed) return { format: timed.name, path: join(folder, binding) };
  if (column === undefined) return { format: "scp", path: join(folder, `${binding}.scp`) };
  if (manifest === undefined) return { format: "scp", path: join(folder, "dataset", `${column}.scp`) };
  return isFolder(manifest)
    ? { format: "scp", path: kaldiFile(manifest, column) }
    : { format: "manifest", path: manifest, column };
}

export function planTestSet(name: string, bindings: string[], folders: Folders): TestSetPlan {
  const folder = join(folders.inferenceDir, name);
  const entry = folders.manifests?.entries().get(name);
  const manifest = entry && pathFrom(folders.root, entry.path());
  const speakers = [folder, ...(manifest ? [manifest] : [])].map((place) => join(place, "utt2spk")).find(exists);
  return {
    name,
    sources: new Map(bindings.map((binding) => [binding, sourceOf(binding, folder, manifest)])),
    manifest,
    attributes: new Map(speakers ? [[SPEAKER, { format: "scp", path: speakers }]] : []),
  };
}

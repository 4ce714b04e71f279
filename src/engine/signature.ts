import { createReadStream, readFileSync, statSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { BaseMetric } from "../metrics/base-metric.js";
import { builtInWithId } from "../metrics/registry.js";
import type { Locate } from "../plan/module-files.js";
import { moduleFiles } from "../plan/module-files.js";
import type { MetricPlan } from "../plan/plan.js";
import { builtInOf } from "../plan/targets.js";
import type { MetricInfo, Settings } from "../run/run.js";
import { isFile, pathFrom } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { onFile } from "../support/file-errors.js";
import type { Json } from "../support/json.js";
import { shownPath } from "../support/paths.js";
import { classOf } from "./construct.js";
import type { Entry } from "./instantiate.js";
import { declarationOf } from "./instantiate.js";

/** Options that change how a program runs but not what it gives. */
const RUNNING_OPTIONS = ["timeout", "cwd"];
/** Files up to this size may be text, whose line ends depend on the checkout. */
const TEXT_BYTES = 1 << 24;

async function digestOf(data: string | Uint8Array): Promise<string> {
  const { createHash } = await import("node:crypto");
  return `sha256:${createHash("sha256").update(data).digest("hex").slice(0, 32)}`;
}

async function digestOfFile(path: string): Promise<string> {
  if (statSync(path).size > TEXT_BYTES) {
    const hash = (await import("node:crypto")).createHash("sha256");
    for await (const chunk of createReadStream(path)) hash.update(chunk);
    return digestOf(hash.digest());
  }
  const bytes = onFile("read", path, () => readFileSync(path));
  return digestOf(bytes.includes(0) ? bytes : bytes.toString("latin1").replace(/^\xef\xbb\xbf|\r(?=\n)/g, ""));
}

/** Where a recipe's files are read. */
export interface RecipeFiles {
  root: string;
  locate: Locate;
}

/** A value with each file in place of its path, and nothing that depends on where the recipe lies. */
async function portable(
  value: Json,
  files: RecipeFiles,
  namesFile: (text: string) => boolean = () => true,
): Promise<Json> {
  const { root, locate } = files;
  if (typeof value === "string") {
    if (!namesFile(value)) return value;
    const named = value.slice(value.indexOf("=") + 1);
    const [whole, afterSign] = locate([pathFrom(root, value), pathFrom(root, named)]);
    if (isFile(whole)) return digestOfFile(whole);
    if (isFile(afterSign)) return value.slice(0, -named.length) + (await digestOfFile(afterSign));
    return value.startsWith(root) ? shownPath(root, value) : value;
  }
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return Promise.all(value.map((item) => portable(item, files, namesFile)));
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(
    await Promise.all(entries.map(async ([name, item]) => [name, await portable(item, files, namesFile)])),
  );
}

async function codeSettings(module: string, exportName: string, { locate }: RecipeFiles): Promise<Settings> {
  const places = locate(moduleFiles(module, locate).files);
  const [source, ...imported] = await Promise.all(
    places.map((path) => (isFile(path) ? digestOfFile(path) : "missing")),
  );
  return {
    "source code": await digestOf(exportName + source),
    ...(imported.length > 0 && { "imported code": await digestOf([...new Set(imported)].sort().join()) }),
  };
}

/** Of an instance, only its class and its plain fields can be seen. */
async function instanceSettings(metric: BaseMetric, files: RecipeFiles): Promise<Settings> {
  const isPlain = (value: unknown): boolean =>
    Array.isArray(value) ? value.every(isPlain) : ["string", "number", "boolean"].includes(typeof value);
  const fields = Object.entries(metric).filter(([name, value]) => name !== "artifactStem" && isPlain(value));
  const options = JSON.parse(JSON.stringify([fields, metric.rowProtocol()?.settings]));
  return {
    "source code": await digestOf(String(metric.constructor)),
    options: await digestOf(JSON.stringify(await portable(options, files, isAbsolute))),
  };
}

/**
 * The signature of an entry. It is stored and uploaded, so of options that may be secret it keeps only digests.
 * `metric` is needed for a built-in class alone, so no code of an earlier commit has to run.
 */
export async function settingsOf(
  plan: MetricPlan,
  metric: BaseMetric | undefined,
  files: RecipeFiles,
): Promise<Settings> {
  const { target } = plan;
  const builtIn = builtInOf(plan);
  const declared = builtIn && metric?.rowProtocol()?.settings;
  const settings: Settings = builtIn?.version ? { version: builtIn.version } : {};
  if (declared) {
    for (const [name, value] of Object.entries(declared)) {
      const isFileOption = builtIn.fileOptions?.includes(name) ?? false;
      if (value === undefined) continue;
      settings[name] = await portable(value, files, (text) => isFileOption || isAbsolute(text));
      const [path] = isFileOption && typeof value === "string" ? files.locate([pathFrom(files.root, value)]) : [];
      const reading = path && isFile(path) && metric?.rowProtocol()?.readingOf?.(name, path);
      if (reading) settings[name] = `${settings[name]} ${reading}`;
    }
    return settings;
  }
  if ("instance" in target) return instanceSettings(target.instance, files);
  for (const [name, value] of Object.entries(plan.options)) {
    if (value === null || (builtIn?.isProgram && RUNNING_OPTIONS.includes(name))) continue;
    settings[name] = await digestOf(JSON.stringify(await portable(value, files)));
  }
  return "module" in target
    ? { ...settings, ...(await codeSettings(target.module, target.exportName, files)) }
    : settings;
}

/** What is stored about an entry, so that later runs can compare or merge with it. */
export async function describeEntry(entry: Entry, root: string): Promise<MetricInfo> {
  return {
    ...declarationOf(entry),
    settings: await settingsOf(entry.plan, entry.metric, { root, locate: (paths) => paths }),
  };
}

/** A built-in metric as a stored run had it. It can score totals, but cannot read rows: its files stand as digests. */
export async function builtInFrom({ builtIn, settings, stem }: MetricInfo & { builtIn: string }): Promise<BaseMetric> {
  const { version = 1, ...options } = settings ?? {};
  const Metric = await classOf({ builtIn });
  if (version !== (builtInWithId(builtIn)?.version ?? 1)) {
    throw new InputError(
      `Another release of speech-measure scored ${builtIn} by other rules. Measure it again with this one.`,
    );
  }
  return Object.assign(new Metric(options as never), { artifactStem: stem });
}

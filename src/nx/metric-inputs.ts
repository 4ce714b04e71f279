import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Source } from "../inputs/source.js";
import type { BaseMetric } from "../metrics/base-metric.js";
import type { BuiltIn } from "../metrics/registry.js";
import { type ModuleFiles, moduleFiles } from "../plan/module-files.js";
import type { MetricPlan, Plan } from "../plan/plan.js";
import { builtInOf } from "../plan/targets.js";
import { isFile, isFolder, pathFrom } from "../support/disk.js";
import { shownPath } from "../support/paths.js";
import { packageVersions } from "./packages.js";

/** What the metrics depend on, beyond the files that a plan lists. */
export interface MetricInputs {
  files: string[];
  packages: string[];
  /** Why that may not be all. */
  problem: string | undefined;
}

export const filesAt = (path: string): string[] =>
  isFolder(path)
    ? readdirSync(path)
        .sort()
        .flatMap((name) => filesAt(join(path, name)))
    : [path];

async function valuesIn(source: Source, root: string): Promise<string[]> {
  const table = await (await import("../inputs/open-table.js")).openTable([source], shownPath(root, source.path));
  try {
    const batches: (readonly string[])[] = [];
    for (let rows = table.read(4096); rows.ids.length > 0; rows = table.read(4096))
      batches.push(rows.columns[0].strings());
    return batches.flat();
  } finally {
    table.file.close();
  }
}

/** Only the metric knows which of its inputs are audio, so every value is tried as a path. */
async function audioOf({ inputs = {} }: MetricPlan, plan: Plan): Promise<{ files: string[]; isOpaque: boolean }> {
  const sources = plan.testSets.flatMap(({ sources }) =>
    Object.values(inputs).flatMap((name) => sources.get(name) ?? []),
  );
  const values = (await Promise.all(sources.map((source) => valuesIn(source, plan.root)))).flat();
  // Kaldi writes a place in an archive as `file.ark:1234`.
  const paths = values.flatMap((value) => [value, value.replace(/:\d+$/, "")]);
  return {
    files: [...new Set(paths)].map((path) => resolve(plan.root, path)).filter(isFile),
    isOpaque: values.some((value) => value.endsWith("|") || value.includes("://")),
  };
}

interface Code extends ModuleFiles {
  mayReadAudio: boolean;
}

/** What a Command or a custom metric is made of, or why that cannot be hashed. */
function ownCode({ target, name }: MetricPlan, hasReads: boolean): Code | string {
  if (!hasReads) {
    return `${name} may read anything. To cache the task, list what else it reads in the option "reads", even if that is [].`;
  }
  if (!("module" in target)) return { files: [], packages: [], mayReadAudio: true };
  const code = moduleFiles(target.module);
  const text = code.files
    .filter(isFile)
    .map((path) => readFileSync(path, "utf8"))
    .join("\n");
  if (text.includes("writeArtifacts")) return `${name} writes files of its own, which Nx would not restore.`;
  return { ...code, mayReadAudio: text.includes("audio") };
}

async function builtInCode(builtIn: BuiltIn): Promise<Code> {
  const { inputs = [] } = (await builtIn.load()) as Pick<typeof BaseMetric, "inputs">;
  return { files: [], packages: [], mayReadAudio: inputs.some(({ kind }) => kind === "audio") };
}

/** `reads` is the user's word that nothing else is read. */
export async function metricInputs(plan: Plan, reads: readonly string[] | undefined): Promise<MetricInputs> {
  const files = (reads ?? []).map((typed) => filesAt(pathFrom(plan.root, typed)));
  const packages: string[] = [];
  const refused = (problem: string): MetricInputs => ({ files: [], packages: [], problem });
  for (const metric of plan.metrics) {
    const { name } = metric;
    const builtIn = builtInOf(metric);
    const code = builtIn && !builtIn.isProgram ? await builtInCode(builtIn) : ownCode(metric, reads !== undefined);
    if (typeof code === "string") return refused(code);
    files.push(code.files);
    packages.push(...packageVersions(code.packages));
    if (!code.mayReadAudio) continue;
    const audio = await audioOf(metric, plan);
    if (audio.isOpaque) return refused(`An input of ${name} names a URL or a command, whose audio cannot be hashed.`);
    if (audio.files.length > 0 && plan.policy.baseline) {
      return refused(`${name} reads audio, and the baseline's is not hashed.`);
    }
    files.push(audio.files);
  }
  return { files: files.flat(), packages, problem: undefined };
}

import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import type { MetricPlan, Plan, Source } from "../plan/plan.js";
import { isFile, isFolder, pathFrom } from "../support/disk.js";
import { shownPath } from "../support/paths.js";
import { type MetricCode, metricCode } from "./metric-code.js";

/** What Commands and custom metrics depend on, beyond the files that a plan lists. */
export interface MetricInputs {
  files: string[];
  packages: string[];
  /** Why that may not be all. */
  problem: string | undefined;
}

const filesAt = (path: string): string[] =>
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

function folderIn({ options }: MetricPlan, root: string): string | undefined {
  let found: string | undefined;
  JSON.stringify(options, (_key, value: unknown) => {
    if (typeof value === "string" && /\w/.test(value) && isFolder(pathFrom(root, value))) found ??= value;
    return value;
  });
  return found;
}

function doubtAbout(metric: MetricPlan, code: MetricCode | undefined, root: string): string | undefined {
  if (code === undefined) return "runs a program";
  const folder = folderIn(metric, root);
  return code.doubt ?? (folder && `is given the folder ${folder}`);
}

/** `reads` is the user's word that nothing else is read. */
export async function metricInputs(plan: Plan, reads: readonly string[] | undefined): Promise<MetricInputs> {
  const files = (reads ?? []).map((typed) => filesAt(pathFrom(plan.root, typed)));
  const packages: string[] = [];
  const refused = (problem: string): MetricInputs => ({ files: [], packages: [], problem });
  for (const metric of plan.metrics) {
    const { target, name } = metric;
    if ("builtIn" in target && target.builtIn !== "Command") continue;
    const code = "module" in target ? metricCode(target.module) : undefined;
    if (code?.text.includes("writeArtifacts"))
      return refused(`${name} writes files of its own, which Nx would not restore.`);
    const doubt = reads === undefined && doubtAbout(metric, code, plan.root);
    if (doubt)
      return refused(
        `${name} ${doubt}, so it may read anything. To cache the task, list what it reads in the option "reads".`,
      );
    files.push([...(code?.files ?? [])]);
    packages.push(...(code?.packages ?? []));
    if (code !== undefined && !/["'`]audio["'`]/.test(code.text)) continue;
    const audio = await audioOf(metric, plan);
    if (audio.isOpaque) return refused(`An input of ${name} names a URL or a command, whose audio cannot be hashed.`);
    if (audio.files.length > 0 && plan.policy.baseline) {
      return refused(`${name} reads audio, and the baseline's is not hashed.`);
    }
    files.push(audio.files);
  }
  return { files: files.flat(), packages, problem: undefined };
}

import { createHash } from "node:crypto";
import { closeSync, openSync, readdirSync, readFileSync, readSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { baselineInputs } from "../baseline/files.js";
import { mayShowTranscriptsOf } from "../commands/privacy.js";
import { TEXT_STATE_FILE } from "../plan/layout.js";
import type { Plan } from "../plan/plan.js";
import { planMeasure } from "../plan/plan-measure.js";
import { filesRead, filesWritten } from "../plan/sources.js";
import { isCi } from "../support/ci.js";
import { exists, isFile, isFolder, isInside, pathFrom } from "../support/disk.js";
import { createHost } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { dotEnvLines } from "./dot-env.js";
import { filesAt, metricInputs } from "./metric-inputs.js";
import type { MeasureTask } from "./options.js";
import { declaredFiles, outputsKey, replayProblem, restoreProblem } from "./outputs.js";
import type { Receipt } from "./receipts.js";

const buffer = Buffer.allocUnsafe(1 << 20);

function contentHash(path: string): string {
  if (!isFile(path)) return exists(path) ? "no file" : "missing";
  const hash = createHash("sha256");
  const file = openSync(path, "r");
  try {
    for (let size = readSync(file, buffer); size > 0; size = readSync(file, buffer))
      hash.update(buffer.subarray(0, size));
  } finally {
    closeSync(file);
  }
  return hash.digest("hex");
}

/** Installs from git share a version, so the bundle counts too. */
function ownVersion(): unknown {
  const dist = dirname(fileURLToPath(import.meta.url));
  const { version } = JSON.parse(readFileSync(join(dist, "..", "package.json"), "utf8"));
  const bundle = readdirSync(dist).filter((name) => name.endsWith(".js"));
  return [version, bundle.sort().map((name) => contentHash(join(dist, name)))];
}

/** A baseline that is a file is read with the stored results beside it. */
function baselineFolder({ root, policy }: Plan): string | undefined {
  if (policy.baseline === undefined) return undefined;
  const path = pathFrom(root, policy.baseline);
  return path.endsWith(".json") ? dirname(path) : path;
}

/** A hash of all that the task's results depend on, which is the same in any checkout. */
async function digestPlan(plan: Plan, { workspace, projectRoot, host, reads }: MeasureTask): Promise<Receipt> {
  const ofMetrics = await metricInputs(plan, reads);
  if (ofMetrics.problem) return { uncached: ofMetrics.problem };
  const baseline = baselineInputs(plan, host);
  const written = new Set(filesWritten(plan));
  const folder = baselineFolder(plan);
  const ofBaseline = [
    ...baseline.files,
    ...(folder ? [join(folder, TEXT_STATE_FILE)].filter(isFile) : []),
    ...(baseline.commit ? (await import("./commit-inputs.js")).commitInputs(plan, baseline.commit, host) : []),
  ];
  const files = [...new Set([...filesRead(plan).flatMap(filesAt), ...ofMetrics.files, ...ofBaseline])];
  if (folder === plan.outputDir || files.some((path) => written.has(path))) {
    return { uncached: "The run reads its own earlier results." };
  }
  const variables = [...[...host.redactor.variables.keys()].sort(), "CI", "GITHUB_ACTIONS"];
  const placed = (path: string): string => (isInside(workspace, path) ? shownPath(workspace, path) : path);
  const facts = {
    version: ownVersion(),
    plan,
    files: files.map((path) => [placed(path), contentHash(path)]),
    packages: ofMetrics.packages,
    commit: baseline.commit,
    // Even an empty folder of the baseline's keeps a test set from counting as new.
    begun: folder && plan.testSets.map(({ name }) => isFolder(join(folder, name))),
    variables: variables.map((name) => [name, host.env[name]]),
    isCi: isCi(host.env),
    // Early releases of Nx 22 load a project's .env files for its task, but not for the digest.
    dotEnv: [...new Set([workspace, plan.root, join(workspace, projectRoot)])]
      .flatMap((place) => dotEnvLines(place, variables))
      .map(({ line }) => line),
    showsTranscripts: await mayShowTranscriptsOf(plan, host),
  };
  const text = JSON.stringify(facts, (_key, value: unknown) => {
    if (value instanceof Map || value instanceof Set) return [...value];
    return typeof value === "string" && value.startsWith(workspace) ? placed(value) : value;
  });
  return { digest: createHash("sha256").update(text).digest("hex") };
}

/** The task's digest, unless a cached result could mislead or a restore could do harm. `outputs` is the key of those that Nx knows. */
export async function digestTask(given: MeasureTask, outputs: string): Promise<Receipt> {
  // A run reads more variables than its plan does, and the digest has to be the same before and after it.
  const task = { ...given, host: createHost(given.host.root, given.host.env) };
  if (task.options.dryRun) return { uncached: "A dry run has no results." };
  if ([task.options.ref, task.options.hyp].includes("-")) return { uncached: "Standard input cannot be hashed." };
  const plan = planMeasure(task.options, task.host);
  const declared = declaredFiles(task);
  const problem = restoreProblem(task.workspace, [...declared, ...filesWritten(plan)]);
  if (problem) return { uncached: problem };
  if (outputsKey(task.workspace, declared) !== outputs) {
    return {
      uncached:
        "The results go elsewhere than Nx's project graph says. Run `nx reset --onlyDaemon`, or set outputDir if the place depends on a project's .env file.",
    };
  }
  const uncached = replayProblem(plan, declared);
  return uncached ? { uncached } : digestPlan(plan, task);
}

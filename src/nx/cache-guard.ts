import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import type { ExecutorContext, Task } from "@nx/devkit";
import type { Plan } from "../plan/plan.js";
import { InputError } from "../support/errors.js";
import { digestTask } from "./digest.js";
import { argumentOf, decodeArgument } from "./digest-command.js";
import { type MeasureTask, PLUGIN, taskOf } from "./options.js";
import { declaredFiles, outputsKey, restoreProblem, undeclaredFile } from "./outputs.js";
import { readReceipt } from "./receipts.js";

/** Nx stores whatever succeeds, so a task whose hash does not cover its inputs has to fail. */
export interface CacheGuard {
  /** Why this run will never be replayed, where a user would expect it to be. */
  uncached?: string;
  /** Throws unless the inputs are still those that were hashed, and Nx will store each file that was written. */
  check?(written: readonly string[]): Promise<void>;
}

/** Why the plugin turned the cache off, if it did. */
function outputsProblem(task: MeasureTask): string | undefined {
  try {
    return restoreProblem(task.workspace, declaredFiles(task));
  } catch {
    return undefined;
  }
}

export const nxTaskOf = ({ projectName, targetName, taskGraph }: ExecutorContext): Task | undefined =>
  Object.values(taskGraph?.tasks ?? {}).find(
    ({ target }) => target.project === projectName && target.target === targetName,
  );

export function guardCache(task: MeasureTask, plan: Plan, context: ExecutorContext): CacheGuard {
  const { projectName, targetName, target: config } = context;
  const { workspace, projectRoot, host } = task;
  const nxTask = nxTaskOf(context);
  if (!nxTask?.cache) return { uncached: nxTask && outputsProblem(task) };
  if (host.env.NX_SKIP_NX_CACHE === "true") return {};

  const refusal = (cause: string, remedy: string): InputError =>
    new InputError(
      `${projectName}:${targetName} could be replayed from the cache with a wrong result: ${cause}.\n${remedy}\n` +
        `Or turn its cache off, in ${projectRoot}/project.json:\n  "targets": { "${targetName}": { "cache": false } }`,
    );
  const places = `from the target in ${projectRoot}/project.json and from "targetDefaults" in nx.json`;

  const inputs = (config?.inputs ?? []).filter((input) => typeof input === "object");
  const argument = inputs
    .flatMap((input) => ("runtime" in input && argumentOf(input.runtime)) || [])
    .find((found) => decodeArgument(found).projectRoot === projectRoot && decodeArgument(found).target === targetName);
  if (argument === undefined || !inputs.some((input) => "dependentTasksOutputFiles" in input)) {
    throw refusal(
      "its inputs lack the digest, and Nx does not hash git-ignored files",
      `Remove "inputs" ${places}, and see that nx.json has:\n  "plugins": ["${PLUGIN}"]`,
    );
  }
  const receipt = readReceipt(workspace, argument, host.env);
  if (receipt === undefined) {
    throw refusal(
      "the digest did not run",
      "Check that node is on the PATH and that .nx can be written, or reinstall speech-measure.",
    );
  }
  if ("uncached" in receipt) return receipt;

  const inferred = decodeArgument(argument);
  const hashed = taskOf(workspace, projectRoot, inferred.options, host.env);
  if (!isDeepStrictEqual([hashed.options, hashed.reads], [task.options, task.reads])) {
    throw refusal(
      "it has options that the digest did not see",
      `Set them in ${projectRoot}/project.json:\n  "targets": { "${targetName}": { "options": ${JSON.stringify({ ...task.options, reads: task.reads })} } }`,
    );
  }
  const outputs = nxTask.outputs.map((path) => join(workspace, path));
  if (outputsKey(workspace, outputs) !== inferred.outputs) {
    throw refusal(
      "its outputs are not the files that it writes, and a restore may delete others",
      `Remove "outputs" ${places}.`,
    );
  }
  return {
    async check(written): Promise<void> {
      const lost = undeclaredFile(plan, written, outputs);
      if (lost)
        throw refusal(
          `it wrote ${lost}, which a hit would not restore`,
          'If a custom metric wrote it, remove "reads".',
        );
      if (isDeepStrictEqual(await digestTask(task, inferred.outputs), receipt)) return;
      throw refusal(
        "its files or variables are not those that Nx hashed",
        `Run it again. If another task of this command writes them, say so in ${projectRoot}/project.json:\n  "targets": { "${targetName}": { "dependsOn": ["infer"] } }`,
      );
    },
  };
}

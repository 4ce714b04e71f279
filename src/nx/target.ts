import { posix } from "node:path";
import type { TargetConfiguration } from "@nx/devkit";
import { digestCommand } from "./digest-command.js";
import { lacksBaseline, NOT_CHECKED } from "./not-checked.js";
import { EXECUTOR, type MeasureTask, taskOf } from "./options.js";
import { asOutputs, declaredFiles, outputsKey, restoreProblem } from "./outputs.js";
import type { Foreseen } from "./project-targets.js";
import { recipeRootOf } from "./roots.js";

/** What a run writes on the way. The daemon of Nx 22 goes on hashing such files after they are gone. */
const TEMPORARY = ["**/.speech-measure-*/**/*", "**/*.partial"];

/** A broken recipe keeps its target, which explains the fault when it is run. */
function unlessBroken<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** None where Nx must not restore them. */
function restorableFiles(task: MeasureTask): string[] {
  const files = declaredFiles(task);
  return restoreProblem(task.workspace, files) ? [] : files;
}

/** The digest is what keeps a hit fresh. These are for `nx affected`, which from Nx 24 on goes by a task's inputs. */
function trackedFiles(projectRoot: string, outputs: readonly string[]): string[] {
  const folder = recipeRootOf(projectRoot).replace(/[!?@+*|,{}[\]()]/g, "?");
  const within = (pattern: string): string => posix.join("{workspaceRoot}", folder, pattern);
  return [within("**/*"), ...[...outputs, ...TEMPORARY.map(within)].map((path) => `!${path}`), "^default"];
}

export function buildTarget(
  workspace: string,
  projectRoot: string,
  target: string,
  foreseen: Foreseen,
): TargetConfiguration {
  const task = (): MeasureTask => taskOf(workspace, projectRoot, foreseen.options, process.env);
  const files = unlessBroken(() => restorableFiles(task())) ?? [];
  const outputs = asOutputs(workspace, files);
  const runtime = digestCommand(workspace, { projectRoot, target, ...foreseen, outputs: outputsKey(workspace, files) });
  return {
    executor: EXECUTOR,
    cache: runtime !== undefined && files.length > 0,
    inputs: [
      ...(runtime ? [{ runtime }] : []),
      // Any such entry has Nx hash the task after its dependencies. The digest covers their files, so it matches none.
      { dependentTasksOutputFiles: "speech-measure-hashes-last" },
      { externalDependencies: [] },
      ...trackedFiles(projectRoot, outputs),
    ],
    outputs,
    ...(unlessBroken(() => lacksBaseline(task())) && NOT_CHECKED),
    metadata: { description: "Score the recipe's hypotheses and check its gates" },
  };
}

import type { ExecutorContext } from "@nx/devkit";
import { measureAndPrint } from "../commands/measure-command.js";
import { explainError } from "../commands/printing.js";
import { secretMask } from "../commands/secrets.js";
import { inertInLog } from "../report/log-text.js";
import { InputError } from "../support/errors.js";
import { guardCache } from "./cache-guard.js";
import { jobOf, type TargetOptions } from "./options.js";

async function measure(given: TargetOptions, context: ExecutorContext): Promise<boolean> {
  const project = context.projectsConfigurations.projects[context.projectName ?? ""];
  if (project === undefined) throw new InputError("The executor needs a project, whose root is the recipe's.");
  const job = jobOf(context.root, project.root, given, process.env);
  const guard = guardCache(job, project.root, context);
  await guard.check?.();
  const { stdout, stderr, passed } = await measureAndPrint(job.options, job.host, {}, process.stdout);
  await guard.check?.();
  process.stdout.write(stdout);
  // A cache hit replays standard output alone, and must not lose a warning. The JSON holds its own.
  const notes = job.options.json ? process.stderr : process.stdout;
  notes.write(stderr);
  if (guard.uncached && !job.options.dryRun) {
    notes.write(`Not cached. ${inertInLog(secretMask(job.host)(guard.uncached))}\n`);
  }
  return passed;
}

/** Nx would take a custom metric's `process.exit(0)` for a pass. */
function failEarlyExit(): void {
  process.stderr.write("error: the run ended before it had a verdict. A custom metric may have exited.\n");
  process.exitCode = 1;
}

export default async function measureExecutor(
  options: TargetOptions,
  context: ExecutorContext,
): Promise<{ success: boolean }> {
  process.prependListener("exit", failEarlyExit);
  try {
    return { success: await measure(options, context) };
  } catch (error) {
    process.stderr.write(`${inertInLog(`error: ${explainError(error, { root: context.root, env: process.env })}`)}\n`);
    return { success: false };
  } finally {
    process.off("exit", failEarlyExit);
  }
}

import type { ExecutorContext } from "@nx/devkit";
import type { Outcome } from "../commands/hooks.js";
import { measureCommand } from "../commands/measure-command.js";
import { hasPassed, Printer } from "../commands/printer.js";
import { planMeasure } from "../plan/plan-measure.js";
import { InputError, orInputError } from "../support/errors.js";
import { restBeforeForcedExit } from "../support/exit.js";
import { createHost } from "../support/host.js";
import { guardCache, nxTaskOf } from "./cache-guard.js";
import { refuseUnloadedDotEnv } from "./dot-env.js";
import type { MeasureTask, TargetOptions } from "./options.js";
import { taskOf, withRevisionAsTyped } from "./options.js";

async function measure(task: MeasureTask, context: ExecutorContext, printer: Printer): Promise<boolean> {
  // This notes the variables that the configs read, before any message can quote one.
  const plan = orInputError(() => planMeasure(task.options, task.host));
  refuseUnloadedDotEnv(task);
  if (plan instanceof InputError) throw plan;
  const guard = guardCache(task, plan, context);
  await guard.check?.([]);
  const shown = await measureCommand(task.options, task.host);
  await guard.check?.("report" in shown ? (shown as Outcome).files : []);
  // A cache hit replays standard output alone, and must not lose a warning. The JSON holds its own.
  const notes = printer.isJson ? printer.err : printer.out;
  printer.show(shown, notes);
  if (guard.uncached && !task.options.dryRun) printer.note(`Not cached. ${guard.uncached}`, notes);
  return hasPassed(shown);
}

/** Runs the task with every way out of the process guarded. */
async function guarded(task: MeasureTask, context: ExecutorContext): Promise<boolean> {
  const printer = new Printer(task.host, process.stdout, process.stderr);
  printer.isJson = task.options.json ?? false;
  // Nx would take a custom metric's `process.exit(0)` for a pass.
  const failEarlyExit = (): void => {
    printer.note("error: the run ended before it had a verdict. A custom metric may have exited.");
    process.exitCode = 1;
  };
  const crash = (error: unknown): void => {
    printer.error(error);
    process.off("exit", failEarlyExit).exit(1);
  };
  process
    .prependListener("exit", failEarlyExit)
    .prependListener("uncaughtException", crash)
    .prependListener("unhandledRejection", crash);
  const releaseStreams = printer.guardStreams();
  try {
    return await measure(task, context, printer);
  } catch (error) {
    printer.error(error);
    return false;
  } finally {
    releaseStreams();
    process.off("exit", failEarlyExit).off("uncaughtException", crash).off("unhandledRejection", crash);
  }
}

export default async function measureExecutor(
  options: TargetOptions,
  context: ExecutorContext,
): Promise<{ success: boolean }> {
  // Nx forces the exit as soon as this returns.
  restBeforeForcedExit();
  try {
    const project = context.projectsConfigurations.projects[context.projectName ?? ""];
    if (project === undefined) throw new InputError("The executor needs a project, whose root is the recipe's.");
    const typed = withRevisionAsTyped(
      options,
      nxTaskOf(context)?.overrides.__overrides_unparsed__ as string[] | undefined,
    );
    return { success: await guarded(taskOf(context.root, project.root, typed, process.env), context) };
  } catch (error) {
    new Printer(createHost(context.root, process.env), process.stdout, process.stderr).error(error);
    return { success: false };
  }
}

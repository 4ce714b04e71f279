import { once } from "node:events";
import type { StageHooks } from "../commands/hooks.js";
import { runPlan } from "../commands/run-plan.js";
import { restBeforeForcedExit } from "../support/exit.js";
import type { Host } from "../support/host.js";
import { createHost } from "../support/host.js";
import type { FromStage, StageTask, Start } from "./stage-process.js";

const send = (message: FromStage): void => void process.send?.(message);

/** The channel holds the process open only while this waits, so a metric that never settles ends it. */
const receive = async <T>(): Promise<T> => (await once(process, "message"))[0];

async function perform(task: StageTask, host: Host): Promise<FromStage> {
  const hooks: StageHooks = {
    baseline: task.baseline,
    yardsticks: task.yardsticks,
    historyFolder: task.historyFolder,
    accept: (failed) => {
      send({ kind: "accept?", failed });
      return receive();
    },
  };
  if ("folders" in task) {
    const { mergeCommand } = await import("../commands/merge.js");
    return { kind: "finished", outcome: await mergeCommand(task.folders, task.options, host, hooks) };
  }
  if (!task.isDry) return { kind: "finished", outcome: await runPlan(task.plan, host, hooks) };
  const { dryRun, renderDryRun } = await import("../commands/dry-run.js");
  return { kind: "described", text: renderDryRun(await dryRun(task.plan, host)) };
}

/** The other end of `StageProcess`. It says its last word, then waits to be stopped so that the word arrives. */
export async function serveStage(): Promise<void> {
  restBeforeForcedExit();
  const received = receive<Start>();
  // Nearly every run needs these, and the baseline is still being looked for.
  const needed = [import("../baseline/from-path.js"), import("../gate/assess.js"), import("../report/page/render.js")];
  const [{ task, root, env, variables }] = await Promise.all([received, ...needed]);
  process.chdir(root);
  const host = createHost(root, env);
  for (const name of variables) host.redactor.variable(name);
  const broken = (error: unknown): FromStage => ({ kind: "broken", message: host.redactor.explain(error) });
  process.on("uncaughtException", (error) => send(broken(error)));
  send(await perform(task, host).catch(broken));
  await receive();
}

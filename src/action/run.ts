import { sep } from "node:path";
import type { Host } from "../support/host.js";
import { createHost } from "../support/host.js";
import { recordFailure } from "./earlier-steps.js";
import { inActionTerms, readIdentity, readInputs } from "./inputs.js";
import { Log } from "./log.js";
import { PullComment } from "./pull-comment.js";
import type { StageProcess } from "./stage-process.js";
import { type Step, stepIn } from "./step.js";
import { brokenText } from "./verdict-text.js";
import { measuredCommit } from "./workflow.js";

/** Leaves no earlier verdict standing. A broken shard is reported by the merge. */
async function reportBroken(step: Step, message: string): Promise<void> {
  const { event, eventName, runId, attempt } = step.workflow;
  const { comment, shard, dryRun } = readIdentity(step.host.env);
  const render = brokenText(step, { runId, commit: measuredCommit(step.workflow) }, message);
  step.log.setSummary(render);
  const isSilent = comment === "never" || shard !== undefined || dryRun?.toLowerCase() === "true";
  if (eventName !== "pull_request" || !event.pull_request || isSilent) return;
  const { number, head } = event.pull_request;
  const memory = { run: [runId, attempt] as [number, number] };
  await new PullComment(step, number).tryToPost({ render, creates: true, head: head.sha, memory });
}

async function perform(stage: StageProcess, step: Step): Promise<boolean> {
  const inputs = readInputs(step.host.env);
  if (inputs.mode !== "comment") return (await import("./measure-mode.js")).measure(stage, step, inputs);
  await (await import("./comment-mode.js")).commentForRun(step, inputs);
  return true;
}

export async function runAction(stage: StageProcess, env: Host["env"]): Promise<void> {
  let step: Step | undefined;
  try {
    step = stepIn(env);
    if (await perform(stage, step)) process.exitCode = 0;
  } catch (error) {
    const host = step?.host ?? createHost(sep, env);
    const message = inActionTerms(host.redactor.explain(error));
    const log = new Log(host);
    log.complain(message);
    log.setOutputs({ passed: "false", verdict: "broken" });
    if (step) await reportBroken(step, message);
  } finally {
    await stage.stop();
    if (process.exitCode !== 0) recordFailure(env);
  }
}

import { join } from "node:path";
import type { Outcome } from "../commands/hooks.js";
import { METRICS_FILE, REPORT_FILE } from "../plan/layout.js";
import { isFolder } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { Acceptance } from "./acceptance.js";
import { isProposal } from "./base-commit.js";
import { refuseUnreadableCheckout } from "./checkout.js";
import { refuseAfterFailure } from "./earlier-steps.js";
import type { Inputs } from "./inputs.js";
import { stepDigests } from "./origin.js";
import { type Prepared, prepare } from "./prepare.js";
import { PullComment } from "./pull-comment.js";
import { severitiesOf } from "./severity.js";
import type { StageProcess } from "./stage-process.js";
import type { Step } from "./step.js";
import { gather, NO_ARTIFACTS, uploadResults, withdrawEarlier } from "./upload.js";
import { isNews, verdictText } from "./verdict-text.js";
import { measuredCommit } from "./workflow.js";

async function refuseSetting(step: Step, { mode, shard, jobStatus, workingDirectory }: Inputs): Promise<void> {
  const { workflow, host } = step;
  if (workflow.eventName === "pull_request_target") {
    throw new InputError(
      "Under pull_request_target the step would either measure the base branch and pass, or run a fork's code with a token that can write. Use pull_request, and mode: comment on workflow_run for forks.",
    );
  }
  if (!workflow.hasArtifacts && (shard || mode === "merge"))
    throw new InputError(`Shards cannot be merged here. ${NO_ARTIFACTS}`);
  await refuseAfterFailure(step, jobStatus);
  if (!isFolder(host.root)) {
    throw new InputError(
      `working-directory ${workingDirectory} is no folder. Check the path, and that actions/checkout ran.`,
    );
  }
  refuseUnreadableCheckout(host);
}

/** Uploads the results and gives the outputs that lead to them. Returns the page's address. */
async function keep(
  step: Step,
  inputs: Inputs,
  { task, outputDir, shard }: Prepared,
  outcome: Outcome,
): Promise<string | undefined> {
  const copies = gather(step, outcome, outputDir);
  const source = { shard, step: "plan" in task ? stepDigests(task.plan, inputs.options) : undefined };
  const { name, pageUrl } = (await uploadResults(step, inputs, copies, source)) ?? {};
  const folder = step.host.redactor.mask(outputDir) === outputDir ? outputDir : copies.folder;
  step.log.setOutputs({
    metrics: outcome.metricsJson,
    "metrics-path": join(folder, METRICS_FILE),
    "report-path": join(folder, REPORT_FILE),
    "artifact-name": name,
    "page-url": pageUrl,
  });
  return pageUrl;
}

async function announce(
  step: Step,
  inputs: Inputs,
  { report, metricsJson }: Outcome,
  acceptance: Acceptance,
  pageUrl: string | undefined,
): Promise<void> {
  const { event, runId, attempt } = step.workflow;
  const { pull_request: pull } = event;
  const commit = measuredCommit(step.workflow);
  const render = verdictText(step, { runId, commit, pageUrl }, report, metricsJson);
  step.log.annotate(report);
  step.log.setSummary(render);
  step.log.setOutputs({ passed: String(report.passed), verdict: report.verdict });
  if (!pull || inputs.comment === "never") return;
  await new PullComment(step, pull.number).tryToPost({
    render,
    creates: inputs.comment === "always" || isNews(report) || acceptance.memory.accepted !== undefined,
    head: commit,
    memory: { run: [runId, attempt], ...acceptance.memory },
  });
}

/** Measures or merges, then uploads and announces the result. Returns whether the step passes. */
export async function measure(stage: StageProcess, step: Step, inputs: Inputs): Promise<boolean> {
  const uploads = inputs.artifact && step.workflow.hasArtifacts && !inputs.options.dryRun;
  // First of all, so that an attempt that breaks leaves no result of the one before.
  if (uploads && step.workflow.attempt > 1) await withdrawEarlier(step, inputs);
  await refuseSetting(step, inputs);
  const acceptance = new Acceptance(step, inputs.acceptLabel, inputs.comment !== "never");
  let prepared: Prepared;
  let outcome: Outcome | string | undefined;
  try {
    prepared = await prepare(step, inputs);
    const running = stage.run(prepared.task, step.host, (failed) => acceptance.covers(severitiesOf(failed)));
    // The client is slow to load, and there is nothing else to do meanwhile.
    [outcome] = await Promise.all([running, uploads && import("./github/artifact-client.js")]);
  } finally {
    await stage.stop();
    step.host.redactor.showsTranscripts = typeof outcome === "object" && outcome.report.transcripts === "shown";
    step.log.relay(stage.printed);
  }
  if (typeof outcome === "string") {
    step.log.show({ dryRun: outcome, isJson: false }, false);
    step.log.warn("This is a dry run: nothing was scored or gated.");
    return true;
  }
  const pageUrl = await keep(step, inputs, prepared, outcome);
  if (acceptance.note && (isProposal(step) || outcome.report.passed)) step.notes.unshift(acceptance.note);
  step.log.show(outcome, inputs.options.json);
  for (const note of step.notes) step.log.say(note);
  if (prepared.shard) return true;
  await announce(step, inputs, outcome, acceptance, pageUrl);
  if (prepared.lateFailure === undefined) return outcome.report.passed;
  throw prepared.lateFailure;
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { isAcceptable } from "../gate/verdict.js";
import { METRICS_FILE, REPORT_FILE } from "../plan/layout.js";
import { type Report, reportSchema } from "../run/stored/report.js";
import { metricsSchemaOf } from "../run/stored/summaries.js";
import { InputError } from "../support/errors.js";
import { howToAccept } from "./acceptance.js";
import { reportFiles } from "./contents.js";
import { artifactsOfRun, download } from "./github/artifacts.js";
import type { Inputs } from "./inputs.js";
import { readJson, readOrigin, staleness } from "./origin.js";
import { PullComment } from "./pull-comment.js";
import { type Step, scratchFolder } from "./step.js";
import { NO_ARTIFACTS } from "./upload.js";
import { brokenText, isNews, verdictText } from "./verdict-text.js";
import type { Event } from "./workflow.js";

type FinishedRun = NonNullable<Event["workflow_run"]>;

/** The event names no pull request of a fork's, and the artifact is not to be believed. */
async function pullsOf({ api }: Step, run: FinishedRun): Promise<number[]> {
  const { head_repository: source, head_branch: branch } = run;
  if (!source || !branch) return [];
  const query = { ...api.repo, state: "open", head: `${source.owner.login}:${branch}`, per_page: 100 } as const;
  const pulls = await api.call("find the run's pull request", "pull-requests: write", (octokit) =>
    octokit.paginate(octokit.rest.pulls.list, query),
  );
  return pulls
    .filter(({ head }) => head.sha === run.head_sha && head.repo?.id === source.id)
    .map(({ number }) => number);
}

async function resultOf(step: Step, run: FinishedRun): Promise<{ report: Report; metricsJson: string } | undefined> {
  const artifact = (await artifactsOfRun(step.api, run.id)).find(({ name }) => name === step.key);
  if (!artifact) return undefined;
  const folder = scratchFolder(step);
  await download(step.api, artifact, folder, reportFiles);
  if (await staleness(step.api, run.id, run.run_attempt)(artifact, readOrigin(folder))) return undefined;
  const report = readJson(reportSchema, folder, REPORT_FILE);
  readJson(metricsSchemaOf(z.number()), folder, METRICS_FILE);
  return { report, metricsJson: readFileSync(join(folder, METRICS_FILE), "utf8") };
}

async function commentOn(comment: PullComment, step: Step, inputs: Inputs, run: FinishedRun): Promise<void> {
  const [id, attempt = 0] = (await comment.recall())?.run ?? [];
  if (id !== undefined && (id > run.id || (id === run.id && attempt >= run.run_attempt))) {
    return step.log.say("The job that measured has commented itself.");
  }
  const source = { runId: run.id, commit: run.head_sha };
  // Nothing of a fork's artifact is remembered, since a later run would take it for what the label accepted.
  const post = { head: run.head_sha, memory: {} };
  const broken = (message: string, creates: boolean): Promise<void> =>
    comment.post({ ...post, creates, render: brokenText(step, source, message) });
  const result = await resultOf(step, run).catch(async (error: unknown) => {
    await broken(step.host.redactor.explain(error), true);
    throw error;
  });
  if (!result) {
    const message = `The run left no artifact ${step.key}. Its log says why, unless its step has another name than the one that comments.`;
    step.log.say(message);
    return broken(message, run.conclusion === "failure");
  }
  const { report, metricsJson } = result;
  const notes = [
    ...(inputs.acceptLabel && report.checks.some(isAcceptable) ? [howToAccept(inputs.acceptLabel)] : []),
    ...(report.passed && run.conclusion !== "success" ? ["The run as a whole did not succeed."] : []),
    "These figures come from the pull request's own run. Its check decides.",
  ];
  const render = verdictText({ ...step, notes }, source, report, metricsJson);
  await comment.post({ ...post, creates: inputs.comment === "always" || isNews(report), render });
  step.log.say(`Commented on pull request ${comment.pull}.`);
}

/** Comments for a run whose own token could not. Its artifact is only ever data, and no recipe is read. */
export async function commentForRun(step: Step, inputs: Inputs): Promise<void> {
  const run = step.workflow.event.workflow_run;
  if (!run) throw new InputError("mode: comment needs a workflow that runs on workflow_run.");
  if (!step.workflow.hasArtifacts) throw new InputError(`mode: comment cannot work here. ${NO_ARTIFACTS}`);
  if (inputs.comment === "never") throw new InputError("mode: comment does not go with comment: never.");
  if (run.conclusion === "skipped") return step.log.say("That run was skipped, so there is nothing to say.");
  const pulls = run.event === "pull_request" ? await pullsOf(step, run) : [];
  if (pulls.length === 0)
    step.log.say("No open pull request has that run's commit as its latest, so there is nothing to say.");
  for (const pull of pulls) await commentOn(new PullComment(step, pull), step, inputs, run);
}

import { appendFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { jobsOfRun, type WorkflowJob } from "./origin.js";
import type { Step } from "./step.js";

// `job.status` is "failure" after any failed step. Another recipe's failed gate does no harm to this one's outputs.

/** From when to when, in seconds, each failed step of this Action ran. */
const FAILED_AT = "SPEECH_MEASURE_FAILED_AT";
const TRIES = 3;

type JobStep = NonNullable<WorkflowJob["steps"]>[number];

/** Lets later steps of the job tell this step's failure from another's. */
export function recordFailure(env: Host["env"]): void {
  const times = [performance.timeOrigin, Date.now()].map((time) => Math.floor(time / 1000)).join("-");
  if (env.GITHUB_ENV) appendFileSync(env.GITHUB_ENV, `${FAILED_AT}=${`${env[FAILED_AT] ?? ""} ${times}`.trim()}\n`);
}

function isRecorded({ started_at, completed_at }: JobStep, recorded: string): boolean {
  const [start, end] = [started_at, completed_at].map((time) => Date.parse(time ?? "") / 1000);
  return recorded.split(" ").some((times) => {
    const [from, to] = times.split("-").map(Number);
    return start <= from && to <= end;
  });
}

/** The job's steps from the first that failed. GitHub may take a moment to list that one. */
async function stepsSinceFailure({ api, workflow: { runId, attempt, runner } }: Step): Promise<JobStep[]> {
  for (let tries = 1; ; tries++) {
    const jobs = await jobsOfRun(api, runId);
    const { steps = [] } =
      jobs.find((job) => job.run_attempt === attempt && job.runner_name === runner && job.status !== "completed") ?? {};
    const first = steps.findIndex(({ conclusion }) => conclusion === "failure");
    if (first >= 0 || tries === TRIES) return first >= 0 ? steps.slice(first) : [];
    await sleep(1000 * tries);
  }
}

/** Refuses to score what a step that failed, or was skipped for a failure, should have written. */
export async function refuseAfterFailure(step: Step, jobStatus: string | undefined): Promise<void> {
  if (!jobStatus || jobStatus === "success") return;
  const recorded = jobStatus === "failure" ? step.host.env[FAILED_AT] : undefined;
  const steps = recorded ? await stepsSinceFailure(step) : [];
  const failed = steps.filter(({ conclusion }) => conclusion === "failure");
  if (failed.length === 0 || !failed.every((each) => isRecorded(each, recorded ?? ""))) {
    throw new InputError(
      "An earlier step of this job failed, so its outputs may be partial or old, and were not scored.",
    );
  }
  const skipped = steps.find(({ conclusion }) => conclusion === "skipped");
  if (!skipped) return;
  throw new InputError(
    `The step "${skipped.name}" was skipped after another recipe failed, so the outputs may be old, and were not scored. Give that step "if: \${{ !cancelled() }}", or move it before the first that measures.`,
  );
}

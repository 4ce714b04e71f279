import * as z from "zod/mini";
import { readEvent } from "../commands/repository.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";

const sha = z.string().check(z.regex(/^[\da-f]{40,64}$/));

/** The parts of the event payloads that are used. */
const eventSchema = z.object({
  action: z.optional(z.string()),
  before: z.optional(sha),
  forced: z.optional(z.boolean()),
  label: z.optional(z.object({ name: z.string() })),
  repository: z.optional(z.object({ id: z.optional(z.int()), default_branch: z.optional(z.string()) })),
  pull_request: z.optional(
    z.object({
      number: z.int(),
      updated_at: z.optional(z.string()),
      head: z.object({ sha }),
      base: z.object({ ref: z.string() }),
    }),
  ),
  merge_group: z.optional(z.object({ base_sha: sha, base_ref: z.string(), head_ref: z.string() })),
  workflow_run: z.nullish(
    z.object({
      id: z.int(),
      event: z.string(),
      run_attempt: z.int(),
      conclusion: z.nullable(z.string()),
      head_sha: sha,
      head_branch: z.nullable(z.string()),
      head_repository: z.nullable(z.object({ id: z.int(), owner: z.object({ login: z.string() }) })),
    }),
  ),
});

export type Event = z.infer<typeof eventSchema>;

/** What the runner says about this run. */
export interface Workflow {
  eventName: string;
  event: Event;
  repo: { owner: string; repo: string };
  sha: string;
  /** Undefined for a tag or a pull request. */
  branch: string | undefined;
  isProtected: boolean;
  runId: number;
  attempt: number;
  runner: string;
  serverUrl: string;
  /** The workflow's path in the repository. */
  file: string | undefined;
  /** The name of the repository that the Action came from, without its owner. */
  actionName: string;
  /** How long the repository keeps an artifact at most. */
  retentionDays: number;
  /** Enterprise Server has none of the kind that the artifact client makes. */
  hasArtifacts: boolean;
}

/** The events whose runs execute what is on the branch itself. */
export const BRANCH_EVENTS = ["push", "schedule", "workflow_dispatch"];

/** Their runs count as the default branch's, but are often started to measure something else. */
export const RELAYED_EVENTS = ["workflow_run", "repository_dispatch"];

export const shortSha = (commit: string): string => commit.slice(0, 7);
export const branchOf = (ref: string): string => ref.replace(/^refs\/heads\//, "");

/** The commit that people know the run by: a pull request's own, and not its trial merge. */
export const measuredCommit = ({ event, sha }: Workflow): string => event.pull_request?.head.sha ?? sha;

export const runUrl = ({ serverUrl, repo }: Workflow, runId: number): string =>
  `${serverUrl}/${repo.owner}/${repo.repo}/actions/runs/${runId}`;

export function readWorkflow(env: Host["env"]): Workflow {
  const event = readEvent(env, eventSchema);
  if (!event) throw new InputError("The file at GITHUB_EVENT_PATH does not hold an event of GitHub's.");
  const [owner = "", repo = ""] = env.GITHUB_REPOSITORY?.split("/") ?? [];
  const serverUrl = env.GITHUB_SERVER_URL || "https://github.com";
  return {
    eventName: env.GITHUB_EVENT_NAME ?? "",
    event,
    repo: { owner, repo },
    sha: env.GITHUB_SHA ?? "",
    branch: env.GITHUB_REF?.startsWith("refs/heads/") ? branchOf(env.GITHUB_REF) : undefined,
    isProtected: env.GITHUB_REF_PROTECTED === "true",
    runId: Number(env.GITHUB_RUN_ID),
    attempt: Number(env.GITHUB_RUN_ATTEMPT ?? 1),
    runner: env.RUNNER_NAME ?? "",
    serverUrl,
    file: /\/(\.github\/workflows\/.+?)@/.exec(env.GITHUB_WORKFLOW_REF ?? "")?.[1],
    actionName: env.GITHUB_ACTION_REPOSITORY?.split("/")[1] || "speech-measure",
    retentionDays: Number(env.GITHUB_RETENTION_DAYS) || 90,
    hasArtifacts: /^github\.com$|\.ghe\.com$|\.localhost$/.test(new URL(serverUrl).hostname),
  };
}

import { commitOf, gitText } from "../support/git.js";
import type { Step } from "./step.js";
import { BRANCH_EVENTS, branchOf, RELAYED_EVENTS } from "./workflow.js";

/** What a run is compared with. */
export interface Base {
  commit: string;
  /** The branch whose runs may serve as the baseline. */
  branch: string;
}

/** Whether the run tests a change that is yet to be merged, whose own files cannot vouch for it. */
export const isProposal = ({ workflow: { event } }: Step): boolean => !!(event.pull_request ?? event.merge_group);

/** Whether the run that started this one, if any, executed the same commit of the same branch. */
function followsOwnRun({ workflow: { event, sha, branch } }: Step): boolean {
  const { workflow_run: run, repository } = event;
  if (!run) return true;
  const isOurs = repository?.id !== undefined && run.head_repository?.id === repository.id;
  return isOurs && BRANCH_EVENTS.includes(run.event) && run.head_branch === branch && run.head_sha === sha;
}

/** Whether its artifact can be the baseline of later runs. */
export function publishesBaseline(step: Step): boolean {
  const { branch, eventName, sha } = step.workflow;
  if (branch === undefined) return false;
  if (!RELAYED_EVENTS.includes(eventName)) return BRANCH_EVENTS.includes(eventName);
  return followsOwnRun(step) && commitOf(step.host, "HEAD") === sha;
}

/** A shallow clone hides a commit's parents from everything but its raw text. */
async function firstParent({ host, api }: Step, commit: string): Promise<string | undefined> {
  const raw = gitText(host, ["cat-file", "commit", "--end-of-options", commit]);
  if (raw !== undefined) return /^tree \w+\nparent (\w+)/.exec(raw)?.[1];
  const { data } = await api.call("find the base commit", "contents: read", ({ rest }) =>
    rest.git.getCommit({ ...api.repo, commit_sha: commit }),
  );
  return data.parents[0]?.sha;
}

export async function branchPoint({ api }: Step, branch: string, commit: string): Promise<Base> {
  const { data } = await api.call(`find where this commit left ${branch}`, "contents: read", ({ rest }) =>
    rest.repos.compareCommitsWithBasehead({ ...api.repo, basehead: `${branch}...${commit}`, per_page: 1 }),
  );
  return { commit: data.merge_base_commit.sha, branch };
}

/** Undefined for a branch's first commit, and where the event does not say. */
export async function baseOf(step: Step): Promise<Base | undefined> {
  const { event, eventName, sha, branch, isProtected } = step.workflow;
  const { pull_request: pull, merge_group: group, repository } = event;
  const on = (name: string, commit: string | undefined): Base | undefined =>
    commit === undefined ? undefined : { commit, branch: name };
  if (group) return on(branchOf(group.base_ref), group.base_sha);
  if (pull) {
    // The event's own base.sha can lag behind the commit that the pull request was merged with for this run.
    const isMerged = sha !== pull.head.sha && commitOf(step.host, "HEAD") !== pull.head.sha;
    return isMerged ? on(pull.base.ref, await firstParent(step, sha)) : branchPoint(step, pull.base.ref, pull.head.sha);
  }
  const main = repository?.default_branch;
  if (!sha || !step.api.repo.repo) return undefined;
  if (main && branch !== main && !(branch && isProtected)) return branchPoint(step, main, sha);
  if (branch === undefined) return undefined;
  if (eventName !== "push") return on(branch, sha);
  const followsBefore = /[^0]/.test(event.before ?? "") && !event.forced;
  return on(branch, followsBefore ? event.before : await firstParent(step, sha));
}

import { InputError } from "../support/errors.js";
import { commitOf, git, gitText } from "../support/git.js";
import type { Host } from "../support/host.js";
import { type Step, withGitSetting } from "./step.js";
import { BRANCH_EVENTS, branchOf } from "./workflow.js";

/** What a run is compared with. */
export interface Base {
  commit: string;
  /** The branch whose runs may serve as the baseline. */
  branch: string;
}

/** Whether the run tests a change that is yet to be merged, whose own files cannot vouch for it. */
export const isProposal = ({ workflow: { event } }: Step): boolean => !!(event.pull_request ?? event.merge_group);

/** Whether its artifact can be the baseline of later runs. */
export const publishesBaseline = ({ workflow }: Step): boolean =>
  workflow.branch !== undefined && BRANCH_EVENTS.includes(workflow.eventName);

/** A shallow clone hides a commit's parents from everything but its raw text. */
async function firstParent({ host, api }: Step, commit: string): Promise<string | undefined> {
  const raw = gitText(host, ["cat-file", "commit", "--end-of-options", commit]);
  if (raw !== undefined) return /^tree \w+\nparent (\w+)/.exec(raw)?.[1];
  const { data } = await api.call("find the base commit", "contents: read", ({ rest }) =>
    rest.git.getCommit({ ...api.repo, commit_sha: commit }),
  );
  return data.parents[0]?.sha;
}

async function branchPoint({ api }: Step, branch: string, commit: string): Promise<Base> {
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

/** For a checkout that kept no credentials. In the environment, the token is in no command line and no file. */
function withToken({ host, api, workflow }: Step): Host {
  const header = `Authorization: basic ${btoa(`x-access-token:${api.token}`)}`;
  return withGitSetting(host, `http.${workflow.serverUrl}/.extraheader`, header);
}

/** The commit that a ref names, fetched from origin if the checkout lacks it. A full clone stays full. */
export function fetchCommit(step: Step, ref: string): string {
  const { host } = step;
  const known = commitOf(host, ref) ?? commitOf(host, `origin/${ref}`);
  if (known) return known;
  const depth = gitText(host, ["rev-parse", "--is-shallow-repository"]) === "true" ? ["--depth=1"] : [];
  // Anything more than a name could be a refspec, and write to the checkout's own branches.
  if (!git(host, ["check-ref-format", "--allow-onelevel", ref]).ok) {
    throw new InputError(`The checkout has no commit ${ref}. Name a branch, a tag or a commit, or use fetch-depth: 0.`);
  }
  const quietly = ["--quiet", "--no-tags", "--no-recurse-submodules"];
  const fetch = ["fetch", ...quietly, ...depth, "--", "origin", ref.replace(/^origin\//, "")];
  const first = git(host, fetch);
  const isFetched = first.ok || git(withToken(step), fetch).ok;
  const fetched = isFetched && commitOf(host, "FETCH_HEAD");
  if (fetched) return fetched;
  throw new InputError(
    `Cannot fetch ${ref} (${first.problem}). Check the name, and that the job has "contents: read" under permissions.`,
  );
}

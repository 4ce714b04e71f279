import { type Base, branchPoint } from "./base-commit.js";
import { storedFiles } from "./contents.js";
import { type Artifact, download } from "./github/artifacts.js";
import { originIn } from "./origin.js";
import { type Step, scratchFolder } from "./step.js";
import { BRANCH_EVENTS, RELAYED_EVENTS } from "./workflow.js";

/** The artifact of a branch's own run at a commit, downloaded. */
export interface Published extends Base {
  folder: string;
  /** Where the search began, and how many commits back from there it ended. */
  from: Base;
  behind: number;
}

/** How far back an ancestor is looked for. */
const MAX_COMMITS = 1000;

/** A fork's branch may have the base branch's name, and its artifact the baseline's. */
function isOn({ workflow_run: run }: Artifact, branch: string | undefined): boolean {
  return run?.repository_id !== undefined && run.head_repository_id === run.repository_id && run.head_branch === branch;
}

/** Downloads the newest of a commit's artifacts whose run executed the branch itself, and not a pull request. */
async function trustedAt(step: Step, { commit, branch }: Base, artifacts: Artifact[]): Promise<string | undefined> {
  const { api } = step;
  const ofCommit = artifacts.filter((artifact) => artifact.workflow_run?.head_sha === commit && isOn(artifact, branch));
  for (const artifact of ofCommit.sort((a, b) => b.id - a.id)) {
    const { data: run } = await api.call("look for the baseline", "actions: read", ({ rest }) =>
      rest.actions.getWorkflowRun({ ...api.repo, run_id: Number(artifact.workflow_run?.id) }),
    );
    const isOwn = BRANCH_EVENTS.includes(run.event);
    if (!isOwn && !RELAYED_EVENTS.includes(run.event)) continue;
    const folder = scratchFolder(step);
    await download(api, artifact, folder, storedFiles);
    if (isOwn || originIn(folder)?.isBaseline) return folder;
  }
  return undefined;
}

/** The base, its first parent, then that one's, and so on. The listing has the commits of merged branches in between. */
async function* ancestors({ api }: Step, base: string): AsyncGenerator<string> {
  const parents = new Map<string, string | undefined>();
  let commit: string | undefined = base;
  for (let count = 0; count <= MAX_COMMITS; count++) {
    const sha: string = commit;
    yield sha;
    if (!parents.has(sha)) {
      const { data } = await api.call("list the base's ancestors", "contents: read", ({ rest }) =>
        rest.repos.listCommits({ ...api.repo, sha, per_page: 100 }),
      );
      for (const listed of data) parents.set(listed.sha, listed.parents[0]?.sha);
    }
    commit = parents.get(sha);
    if (commit === undefined) return;
  }
}

async function nearest(step: Step, from: Base, artifacts: Artifact[]): Promise<Published | undefined> {
  if (!artifacts.some((artifact) => isOn(artifact, from.branch))) return undefined;
  let behind = 0;
  for await (const commit of ancestors(step, from.commit)) {
    const folder = await trustedAt(step, { ...from, commit }, artifacts);
    if (folder) return { ...from, commit, folder, from, behind };
    behind++;
  }
  return undefined;
}

/**
 * Whether nothing after this page can be unexpired. GitHub promises no order, so the page has to show that the newest
 * come first. Those of pull requests expire early, and say nothing of older ones.
 */
const isPastRetention = (page: Artifact[], main: string | undefined): boolean =>
  page.every(({ expired, id }, at) => expired && (at === 0 || id < page[at - 1].id)) &&
  page.some((artifact) => isOn(artifact, main));

/**
 * The artifact of the base commit's run on its branch, or else of its nearest ancestor that has one. A branch with
 * none, such as another pull request's, takes the default branch's from where it left that.
 */
export async function findPublished(step: Step, base: Base): Promise<Published | undefined> {
  const { api, key, workflow } = step;
  if (!workflow.hasArtifacts) return undefined;
  const main = workflow.event.repository?.default_branch;
  const artifacts: Artifact[] = [];
  const folder = await api.call("look for the baseline", "actions: read", async (octokit) => {
    const query = { ...api.repo, name: key, per_page: 100 };
    for await (const { data } of octokit.paginate.iterator(octokit.rest.actions.listArtifactsForRepo, query)) {
      const page = data.filter((one) => one.name === key && !one.expired && one.workflow_run?.id !== workflow.runId);
      const found = await trustedAt(step, base, page);
      if (found || isPastRetention(data, main)) return found;
      artifacts.push(...page.filter((one) => one.workflow_run?.head_sha !== base.commit || !isOn(one, base.branch)));
    }
    return undefined;
  });
  if (folder) return { ...base, folder, from: base, behind: 0 };
  const own = await nearest(step, base, artifacts);
  if (own || !main || main === base.branch) return own;
  return nearest(step, await branchPoint(step, main, base.commit), artifacts);
}

import type { Base } from "./base-commit.js";
import type { Artifact } from "./github/artifacts.js";
import type { Octokit } from "./github/octokit.js";
import type { Step } from "./step.js";
import { BRANCH_EVENTS } from "./workflow.js";

export interface Published {
  artifact: Artifact;
  commit: string;
  /** How many commits of the branch lie between it and the base. */
  behind: number;
}

/** How far back an ancestor is looked for. */
const MAX_COMMITS = 1000;

/** A fork's branch may have the base branch's name, and its artifact the baseline's. */
function isCandidate({ expired, workflow_run: run }: Artifact, { branch }: Base, { workflow }: Step): boolean {
  const isOurs = run?.repository_id !== undefined && run.head_repository_id === run.repository_id;
  return isOurs && !expired && run.head_branch === branch && run.id !== workflow.runId;
}

/** The newest of a commit's artifacts whose run executed the branch itself, and not a pull request on its behalf. */
async function trustedAt(
  commit: string,
  candidates: Artifact[],
  { rest }: Octokit,
  { api }: Step,
): Promise<Artifact | undefined> {
  const ofCommit = candidates.filter(({ workflow_run: run }) => run?.head_sha === commit);
  for (const artifact of ofCommit.sort((a, b) => b.id - a.id)) {
    const { data } = await rest.actions.getWorkflowRun({ ...api.repo, run_id: Number(artifact.workflow_run?.id) });
    if (BRANCH_EVENTS.includes(data.event)) return artifact;
  }
  return undefined;
}

/** The base's first parent, then that one's, and so on. The listing has the commits of merged branches in between. */
async function* ancestors({ api }: Step, base: string): AsyncGenerator<string> {
  const parents = new Map<string, string | undefined>();
  let commit: string | undefined = base;
  for (let count = 0; count < MAX_COMMITS; count++) {
    const sha: string = commit;
    if (!parents.has(sha)) {
      const { data } = await api.call("list the base's ancestors", "contents: read", ({ rest }) =>
        rest.repos.listCommits({ ...api.repo, sha, per_page: 100 }),
      );
      for (const listed of data) parents.set(listed.sha, listed.parents[0]?.sha);
    }
    commit = parents.get(sha);
    if (commit === undefined) return;
    yield commit;
  }
}

/** The artifact of the base commit's run on its branch, or else of its nearest ancestor that has one. */
export function findPublished(step: Step, base: Base): Promise<Published | undefined> {
  const { api, key } = step;
  return api.call("look for the baseline", "actions: read", async (octokit) => {
    const candidates: Artifact[] = [];
    const query = { ...api.repo, name: key, per_page: 100 };
    for await (const { data } of octokit.paginate.iterator(octokit.rest.actions.listArtifactsForRepo, query)) {
      const page = data.filter((artifact) => artifact.name === key && isCandidate(artifact, base, step));
      const artifact = await trustedAt(base.commit, page, octokit, step);
      if (artifact) return { artifact, commit: base.commit, behind: 0 };
      candidates.push(...page);
    }
    if (candidates.length === 0) return undefined;
    let behind = 0;
    for await (const commit of ancestors(step, base.commit)) {
      behind++;
      const artifact = await trustedAt(commit, candidates, octokit, step);
      if (artifact) return { artifact, commit, behind };
    }
    return undefined;
  });
}

import { join } from "node:path";
import { ownCommit } from "../commands/repository.js";
import { InputError } from "../support/errors.js";
import { git } from "../support/git.js";
import type { Base } from "./base-commit.js";
import { workTreeOf } from "./checkout.js";
import { fetchCommit, fetchFiles } from "./fetch.js";
import type { Step } from "./step.js";

const FOLDER = ".github";

/**
 * Whether this run's change brings the Action to a base that does not use it, and so cannot have a baseline.
 * The workflows tell. That no artifact is listed does not, since artifacts expire and can be deleted.
 */
export function isAdopting(step: Step, base: Base): boolean {
  const { host, workflow } = step;
  const [own, root] = [ownCommit(host), workTreeOf(host.root)];
  if (!own || !root) return false;
  const baseCommit = fetchCommit(step, base.commit);
  const has = (commit: string, pattern: string, path: string): boolean => {
    fetchFiles(step, commit, [join(root, FOLDER)]);
    const { status, problem } = git({ ...host, root }, ["grep", "-qiE", "-e", pattern, commit, "--", path]);
    if (status === 0 || (status === 1 && !problem)) return status === 0;
    throw new InputError(`git cannot read the workflows of ${commit}: ${problem}`);
  };
  const use = `^[^#]*uses["']?:.*${workflow.actionName.replaceAll(".", "[.]")}`;
  if (has(baseCommit, use, FOLDER)) return false;
  // A workflow may reach the Action through one in another repository, and then only a new workflow tells.
  return has(own, use, FOLDER) || (workflow.file !== undefined && !has(baseCommit, ".", workflow.file));
}

/** Whether this run's change edits a workflow or a local action, and so perhaps the step's inputs. True in doubt. */
export function changesWorkflows({ host }: Step, base: Base): boolean {
  const [own, root] = [ownCommit(host), workTreeOf(host.root)];
  if (!own || !root) return true;
  const { ok, stdout } = git({ ...host, root }, [
    "diff-tree",
    "-r",
    "-z",
    "--name-only",
    base.commit,
    own,
    "--",
    FOLDER,
  ]);
  return !ok || /\.ya?ml\0/.test(stdout);
}

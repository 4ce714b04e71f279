import { realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { exists, isFolder, isInside } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { git } from "../support/git.js";
import type { Host } from "../support/host.js";

/** The top of the work tree that a folder lies in, found without git. */
export function workTreeOf(folder: string): string | undefined {
  if (!isFolder(folder)) return undefined;
  let top = realpathSync(folder);
  while (!exists(join(top, ".git"))) {
    if (dirname(top) === top) return undefined;
    top = dirname(top);
  }
  return top;
}

/**
 * In a container the job's checkout has another owner. Git then refuses a repository that it has to look for, but not
 * one that it is told of. `safe.directory` would not do: before 2.38, git ignores that in the environment.
 */
export function gitVariablesFor(root: string, workspace: string): Host["env"] {
  const top = workTreeOf(root);
  const isOfJob = top !== undefined && isFolder(workspace) && isInside(realpathSync(workspace), top);
  return isOfJob ? { GIT_DIR: join(top, ".git"), GIT_WORK_TREE: top } : {};
}

/** Taken for no repository, it would leave a pull request's gates unchecked against its base's. */
export function refuseUnreadableCheckout(host: Host): void {
  if (workTreeOf(host.root) === undefined) return;
  const { ok, problem } = git(host, ["rev-parse", "--verify", "HEAD"]);
  if (ok) return;
  throw new InputError(
    `git cannot read the checkout, so the run cannot be compared with its base (${problem}). Install git in the job, and check the repository out inside the workspace.`,
  );
}

import { realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { RESULT_FILES } from "../run/stored/open.js";
import { isInside } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { commitOf, git, gitText } from "../support/git.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { workTreeOf } from "./checkout.js";
import type { Step } from "./step.js";

/** For a checkout that kept no credentials. In the environment, the token is in no command line and no file. */
function withToken({ host, api, workflow }: Step): Host {
  const at = Number(host.env.GIT_CONFIG_COUNT ?? 0);
  const setting = {
    [`GIT_CONFIG_KEY_${at}`]: `http.${workflow.serverUrl}/.extraheader`,
    [`GIT_CONFIG_VALUE_${at}`]: `Authorization: basic ${btoa(`x-access-token:${api.token}`)}`,
  };
  return { ...host, env: { ...host.env, ...setting, GIT_CONFIG_COUNT: String(at + 1) } };
}

function fetchFromOrigin(step: Step, what: string, args: string[], input?: string): void {
  const quietly = ["--quiet", "--no-tags", "--no-recurse-submodules"];
  // Told that the checkout has a commit, a server would take its files for granted too.
  const fetch = [...(input ? ["-c", "fetch.negotiationAlgorithm=noop"] : []), "fetch", ...quietly, ...args];
  const first = git(step.host, fetch, { input });
  if (first.ok || git(withToken(step), fetch, { input }).ok) return;
  throw new InputError(
    `Cannot fetch ${what} (${first.problem}). Check the name, and that the job has "contents: read" under permissions.`,
  );
}

/** The commit that a ref names, fetched from origin if the checkout lacks it. A full clone stays full. */
export function fetchCommit(step: Step, ref: string): string {
  const { host } = step;
  const known = commitOf(host, ref) ?? commitOf(host, `origin/${ref}`);
  if (known) return known;
  const depth = gitText(host, ["rev-parse", "--is-shallow-repository"]) === "true" ? ["--depth=1"] : [];
  const unknown = `The checkout has no commit ${ref}. Name a branch, a tag or a commit, or use fetch-depth: 0.`;
  // Anything more than a name could be a refspec, and write to the checkout's own branches.
  if (!git(host, ["check-ref-format", "--allow-onelevel", ref]).ok) throw new InputError(unknown);
  fetchFromOrigin(step, ref, [...depth, "--", "origin", ref.replace(/^origin\//, "")]);
  const fetched = commitOf(host, "FETCH_HEAD");
  if (!fetched) throw new InputError(unknown);
  return fetched;
}

/**
 * A sparse checkout gets a commit without its files, and git fetches each when it is read. The stage has no token for
 * that, so this fetches all that it may read: what is not left out of the checkout, results, and what is at `paths`.
 */
export function fetchFiles(step: Step, commit: string, paths: readonly string[]): void {
  const root = workTreeOf(step.host.root);
  if (!root || gitText(step.host, ["config", "--bool", "remote.origin.promisor"]) !== "true") return;
  const found = (args: string[], pattern: RegExp): string[][] =>
    [...(gitText({ ...step.host, root }, args) ?? "").matchAll(pattern)].map((match) => match.slice(1));
  const missing = new Set(
    found(["rev-list", "--objects", "--missing=print", "--no-walk", commit], /^\?(\w+)/gm).flat(),
  );
  const leftOut = new Set(found(["ls-files", "-t", "-z"], /(?<=^|\0)S ([^\0]*)/g).flat());
  const places = paths.map((path) => join(realpathSync(step.host.root), shownPath(step.host.root, path)));
  const isNeeded = (name: string): boolean =>
    !leftOut.has(name) ||
    RESULT_FILES.includes(basename(name)) ||
    places.some((place) => isInside(place, join(root, name)));
  const wanted = found(["ls-tree", "-r", "-z", commit], /\d+ blob (\w+)\t([^\0]*)\0/g)
    .filter(([id, name]) => missing.has(id) && isNeeded(name))
    .map(([id]) => `${id}\n`);
  if (wanted.length === 0) return;
  const args = ["--no-write-fetch-head", "--filter=blob:none", "--stdin", "origin"];
  fetchFromOrigin(step, `the files of ${commit}`, args, wanted.join(""));
}

import { createHash } from "node:crypto";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { basename } from "node:path";
import * as z from "zod/mini";
import { baselineInputs, refOf, storedSideFiles } from "../baseline/files.js";
import type { Plan } from "../plan/plan.js";
import { dataFiles } from "../plan/sources.js";
import { RESULT_FILES } from "../run/stored/open.js";
import { isGitHubWorkflow } from "../support/ci.js";
import { exists, isInside } from "../support/disk.js";
import { commitOf, git, gitText } from "../support/git.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import type { FoundBaseline } from "./hooks.js";

// What a repository already shows to those who can read its CI's logs.

const eventSchema = z.object({
  repository: z.optional(z.object({ private: z.optional(z.boolean()), visibility: z.optional(z.string()) })),
  pull_request: z.optional(z.object({ head: z.object({ sha: z.string() }) })),
});

/** GitHub takes no larger file. */
const MAX_BLOB_BYTES = 100 << 20;
/** Keeps a command line within Windows' limit. */
const PATHS_PER_CALL = 100;

/** The parts of the workflow's event that a schema names. Undefined if the file does not hold them. */
export function readEvent<T>(env: Host["env"], schema: z.ZodMiniType<T>): T | undefined {
  try {
    return z.parse(schema, env.GITHUB_EVENT_PATH ? JSON.parse(readFileSync(env.GITHUB_EVENT_PATH, "utf8")) : {});
  } catch {
    return undefined;
  }
}

const eventOf = ({ env }: Host): z.infer<typeof eventSchema> => readEvent(env, eventSchema) ?? {};

/** Internal counts as private, and unknown as public. */
export function isPrivate(host: Host): boolean {
  const { repository } = eventOf(host);
  return repository?.private === true || ["private", "internal"].includes(repository?.visibility ?? "");
}

function blobId(bytes: Buffer, idLength: number): string {
  const hash = createHash(idLength === 40 ? "sha1" : "sha256");
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** The bytes themselves are compared, since git calls a file unmodified that LFS or a decrypting filter filled in. */
function holdsBlob(path: string, id: string | undefined): boolean {
  const stats = statSync(path);
  if (id === undefined || !stats.isFile() || stats.size > MAX_BLOB_BYTES) return false;
  const bytes = readFileSync(path);
  if (blobId(bytes, id.length) === id) return true;
  return blobId(Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1"), id.length) === id;
}

/** The blobs at these paths of a commit. A submodule's files are not among them. */
function blobsAt(host: Host, commit: string, paths: string[]): Map<string, string> {
  const blobs = new Map<string, string>();
  for (let at = 0; at < paths.length; at += PATHS_PER_CALL) {
    const listed = gitText(host, ["ls-tree", "-z", commit, "--", ...paths.slice(at, at + PATHS_PER_CALL)]);
    for (const [, id, path] of (listed ?? "").matchAll(/\d+ blob (\w+)\t([^\0]*)\0/g)) blobs.set(path, id);
  }
  return blobs;
}

/**
 * The commit that the run is for, if the root lies in a clone that has it. GitHub names it, which matters since HEAD
 * may be of another repository, or made by the job. Under another CI it is HEAD.
 */
export function ownCommit(host: Host): string | undefined {
  if (!isGitHubWorkflow(host.env)) return commitOf(host, "HEAD");
  return [host.env.GITHUB_SHA, eventOf(host).pull_request?.head.sha].find((sha) => sha && commitOf(host, sha));
}

/** Whether each file holds just what the workflow's own commit holds. */
export function arePublished(files: readonly string[], host: Host): boolean {
  const commit = ownCommit(host);
  const top = commit && gitText(host, ["rev-parse", "--show-toplevel"]);
  if (!commit || !top || files.length === 0 || !files.every(exists)) return false;
  const root = realpathSync(top);
  const real = files.map((file) => realpathSync(file));
  if (!real.every((path) => isInside(root, path))) return false;
  const names = real.map((path) => shownPath(root, path));
  const blobs = blobsAt({ ...host, root }, commit, names);
  return real.every((path, at) => holdsBlob(path, blobs.get(names[at])));
}

function isOnOrigin(commit: string, host: Host): boolean {
  const isAncestor = git(host, ["merge-base", "--is-ancestor", commit, ownCommit(host) ?? ""]).ok;
  return isAncestor || !!gitText(host, ["for-each-ref", "--count=1", `--contains=${commit}`, "refs/remotes/origin"]);
}

/** A commit's files are read as a checkout would write them, and a filter may then fetch or decrypt text. */
function areUnfiltered(paths: string[], host: Host): boolean {
  const { ok, stdout } = git(host, ["check-attr", "-z", "--stdin", "filter"], { input: paths.join("\0") });
  return ok && [...stdout.matchAll(/\0filter\0([^\0]*)\0/g)].every(([, value]) => /^un(specified|set)$/.test(value));
}

/** Whether all the text that the baseline could show is in the repository. A commit that an entry point found is. */
export function isBaselinePublished(plan: Plan, host: Host, found: FoundBaseline | undefined): boolean {
  const baseline = found ? ("spec" in found ? found.spec : undefined) : plan.policy.baseline;
  if (baseline === undefined) return true;
  const { files, commit } = baselineInputs({ ...plan, policy: { ...plan.policy, baseline } }, host);
  if (refOf(baseline) === undefined) {
    const withText = files.filter((file) => !RESULT_FILES.includes(basename(file)));
    return withText.length === 0 || arePublished(withText, host);
  }
  const paths = [...dataFiles(plan), ...storedSideFiles(plan, plan.inferenceDir)].map((path) =>
    shownPath(host.root, path),
  );
  return commit !== undefined && (!!found || isOnOrigin(commit, host)) && areUnfiltered(paths, host);
}

import { spawnSync } from "node:child_process";
import type { Host } from "./host.js";

export interface GitOptions {
  /** Standard input. */
  input?: string;
  /** A file descriptor that takes standard output, in place of the result's `stdout`. */
  into?: number;
  /** The time limit. The default is ten minutes. */
  seconds?: number;
}

export interface GitResult {
  /** False also where git is not installed, or ran out of time. */
  ok: boolean;
  /** Null where it did not end by itself. */
  status: number | null;
  stdout: string;
  /** The first line of its complaint. */
  problem: string;
}

/** Runs git in the host's root, with no shell and no prompt. Put `--end-of-options` or `--` before what a user typed. */
export function git({ root, env }: Host, args: readonly string[], options: GitOptions = {}): GitResult {
  const { input, into = "pipe", seconds = 600 } = options;
  // A hook sets GIT_DIR alone, which would make git take a recipe's subfolder for the top of the work tree.
  const repository = env.GIT_WORK_TREE ? {} : { GIT_DIR: undefined };
  const { status, stdout, stderr, error } = spawnSync("git", args, {
    cwd: root,
    env: { ...env, ...repository, GIT_TERMINAL_PROMPT: "0", GIT_LITERAL_PATHSPECS: "1", GIT_OPTIONAL_LOCKS: "0" },
    input,
    stdio: ["pipe", into, "pipe"],
    encoding: "utf8",
    maxBuffer: 1 << 28,
    timeout: 1000 * seconds,
  });
  const code = (error as NodeJS.ErrnoException | undefined)?.code;
  const problem = stderr?.trim().split("\n")[0] || (code ? `git could not be run (${code})` : "");
  return { ok: status === 0, status, stdout: stdout ?? "", problem };
}

/** What git printed, without the last line end. Undefined if it failed. */
export function gitText(host: Host, args: readonly string[]): string | undefined {
  const { ok, stdout } = git(host, args);
  return ok ? stdout.replace(/\n$/, "") : undefined;
}

/** The full id of the commit that a ref names, if this clone has it. */
export function commitOf(host: Host, ref: string): string | undefined {
  if (/^[-^]|\0/.test(ref)) return undefined;
  return gitText(host, ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`]);
}

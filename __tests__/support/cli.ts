import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PROJECT } from "./shared.js";

export const CLI = join(PROJECT, "dist", "cli.js");

/** A person's machine: none of the variables that CI sets. */
export const PLAIN_ENV = { PATH: process.env.PATH, HOME: process.env.HOME };

/** Runs Node. A test's own time limit cannot end a call that blocks, so this has one too. */
export function node(cwd: string, args: string[], env: Record<string, string | undefined> = PLAIN_ENV) {
  const options = { cwd, env, encoding: "utf8", maxBuffer: 1 << 28, timeout: 100_000, killSignal: "SIGKILL" } as const;
  const { status, stdout, stderr, error } = spawnSync(process.execPath, args, options);
  if (error) throw new Error(`node ${args.join(" ")}: ${error.message}\n${stderr}`);
  return { status, stdout, stderr };
}

/** Runs the built CLI. */
export const cli = (cwd: string, args: string[], env: Record<string, string> = {}) =>
  node(cwd, [CLI, ...args], { ...PLAIN_ENV, ...env });

/** Code after which the process writes the file "rested" when it sleeps. */
export const REPORTS_REST =
  'const { wait } = Atomics; Atomics.wait = (...args) => { process.getBuiltinModule("fs").writeFileSync("rested", ""); return wait(...args); };';

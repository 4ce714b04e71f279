import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PROJECT } from "./shared.js";

export const CLI = join(PROJECT, "dist", "cli.js");

/** A person's machine: none of the variables that CI sets. */
export const PLAIN_ENV = { PATH: process.env.PATH, HOME: process.env.HOME };

/** Runs the built CLI. */
export function cli(cwd: string, args: string[], env: Record<string, string> = {}) {
  const options = { cwd, env: { ...PLAIN_ENV, ...env }, encoding: "utf8", maxBuffer: 1 << 28 } as const;
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
  return { status, stdout, stderr };
}

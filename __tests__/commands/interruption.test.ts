import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { CLI, PLAIN_ENV } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { read, recipe } from "../support/scoring.js";

/** A program that starts one of its own, and then waits. */
const SLOW = `const child = require("node:child_process").spawn(process.execPath, ["-e", "setTimeout(() => {}, 60000)"]);
require("node:fs").writeFileSync("pids", [process.pid, child.pid].join());
setTimeout(() => {}, 60000);`;

const COMMAND = `metrics: [{metric: {_target_: Command, command: ["${process.execPath}", slow.cjs], outputs: [v]}, inputs: [ref, hyp]}]`;

function isRunning(pid: string) {
  try {
    return !/\) Z /.test(read("/proc", pid, "stat"));
  } catch {
    return false;
  }
}

it.skipIf(process.platform !== "linux").each([
  ["SIGINT", []],
  ["SIGTERM", []],
  ["SIGTERM", ["compare", "exp", "exp"]],
] as const)("%s leaves no scratch text and no program behind: %j", async (signal, args) => {
  const cwd = folderWith({ ...recipe(COMMAND, { "ref.scp": "u1  a\n", "hyp.scp": "u1  b\n" }), "slow.cjs": SLOW });
  const TMPDIR = folderWith();
  const child = spawn(process.execPath, [CLI, ...args], { cwd, env: { ...PLAIN_ENV, TMPDIR } });
  await vi.waitUntil(() => existsSync(join(cwd, "pids")) && read(cwd, "pids"), { timeout: 30_000 });
  const scratch = () => [...readdirSync(join(cwd, "exp")).filter((name) => name !== "test"), ...readdirSync(TMPDIR)];
  expect(scratch()).toHaveLength(1);
  child.kill(signal);
  expect((await once(child, "exit"))[1]).toBe(signal);
  expect(scratch()).toEqual([]);
  await vi.waitUntil(() => !read(cwd, "pids").split(",").some(isRunning), { timeout: 10_000 });
});

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { node, PLAIN_ENV } from "../support/cli.js";
import { type Files, writeFiles } from "../support/files.js";
import { pack, unpack } from "../support/pack.js";
import { PROJECT } from "../support/shared.js";

/** Keeps Nx off the network. */
export const NX_ENV = {
  ...PLAIN_ENV,
  NX_NO_CLOUD: "true",
  NX_USE_LOCAL: "true",
  NX_SKIP_VSCODE_EXTENSION_INSTALL: "true",
  NX_TUI: "false",
  NO_COLOR: "1",
};

export const nxJson = (more: object = {}) =>
  JSON.stringify({ plugins: ["speech-measure/plugin"], analytics: false, neverConnectToCloud: true, ...more });

/** Gives a folder the packed package and this repository's own Nx. */
export function installOffline(root: string): void {
  const tarball = pack(root);
  unpack(tarball, root);
  rmSync(tarball);
  mkdirSync(join(root, "node_modules", "@nx"));
  for (const name of ["nx", "@nx/devkit"]) {
    symlinkSync(realpathSync(join(PROJECT, "node_modules", name)), join(root, "node_modules", name), "junction");
  }
}

export type Result = "hit" | "miss" | "failed";

export class Workspace {
  constructor(
    readonly root: string,
    readonly daemon = false,
  ) {}

  private get cache(): string {
    return join(this.root, ".nx", "cache");
  }

  write(files: Files): void {
    writeFiles(this.root, files);
  }

  read(path: string): string {
    return readFileSync(join(this.root, path), "utf8");
  }

  remove(path: string): void {
    rmSync(join(this.root, path), { recursive: true });
  }

  git(...args: string[]): void {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main"];
    execFileSync("git", [...identity, ...args], { cwd: this.root, env: PLAIN_ENV, stdio: "pipe" });
  }

  commit(): void {
    this.git("init");
    this.git("add", "--all");
    this.git("commit", "--message", "Change");
  }

  /** Each output's values in a metrics.json, by test set. */
  scores(folder: string): Record<string, Record<string, number>> {
    const scores: Record<string, Record<string, number>> = {};
    for (const testSets of Object.values<object>(JSON.parse(this.read(`${folder}/metrics.json`)))) {
      for (const [name, values] of Object.entries(testSets)) scores[name] = { ...scores[name], ...values };
    }
    return scores;
  }

  nx(args: string[], env: Record<string, string> = {}) {
    const folder = join(this.root, "node_modules", "nx");
    const bin = join(folder, JSON.parse(readFileSync(join(folder, "package.json"), "utf8")).bin.nx);
    const { status, stdout, stderr } = node(this.root, [bin, ...args], {
      ...NX_ENV,
      NX_DAEMON: String(this.daemon),
      NX_CACHE_DIRECTORY: this.cache,
      ...env,
    });
    return { status, stdout, output: stdout + stderr };
  }

  /** Runs tasks. `results` has what Nx recorded of each. */
  run(args: string[], env: Record<string, string> = {}) {
    const record = join(this.cache, "run.json");
    rmSync(record, { force: true });
    const ran = this.nx([...args, "--output-style=stream"], env);
    let tasks: any[];
    try {
      tasks = JSON.parse(readFileSync(record, "utf8")).tasks;
    } catch {
      throw new Error(`Nx ran no task:\n${ran.output}`);
    }
    const resultOf = (task: any): Result => (task.status ? "failed" : /hit/.test(task.cacheStatus) ? "hit" : "miss");
    const measured = tasks.filter(({ target }) => target !== "infer");
    const byName = <T>(pick: (task: any) => T): Record<string, T> =>
      Object.fromEntries(measured.map((task) => [task.taskId.replace(/:measure(:not checked)?$/, ""), pick(task)]));
    return {
      ...ran,
      results: byName(resultOf),
      hashes: byName<string>((task) => task.hash),
      sources: byName<string>((task) => task.cacheStatus),
    };
  }

  measureAll(env: Record<string, string> = {}) {
    return this.run(["run-many", "-t", "measure"], env);
  }

  /** For two seconds after a task, the daemon of Nx 22 takes changes to its outputs for the task's own. */
  settle(): void {
    if (this.daemon) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 2500);
  }

  stop(): void {
    if (this.daemon) this.nx(["daemon", "--stop"]);
  }
}

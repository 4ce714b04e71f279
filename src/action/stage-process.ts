import { type ChildProcess, fork } from "node:child_process";
import type { Found, Outcome } from "../commands/hooks.js";
import type { MergeOptions } from "../plan/options.js";
import type { Plan } from "../plan/plan.js";
import type { Report } from "../run/stored/report.js";
import type { Environment } from "../support/ci.js";
import { alsoOnExit } from "../support/cleanup.js";
import { InputError } from "../support/errors.js";
import type { Host } from "../support/host.js";
import { lastLines } from "../support/last-lines.js";

export type StageTask = Found & ({ plan: Plan; isDry: boolean } | { folders: string[]; options: MergeOptions });

/** The first message to the stage. `variables` are those that the configs have read, and that have to be masked. */
export interface Start {
  task: StageTask;
  root: string;
  env: Environment;
  variables: string[];
}

export type FromStage =
  | { kind: "accept?"; failed: Report }
  | { kind: "finished"; outcome: Outcome }
  | { kind: "described"; text: string }
  | { kind: "broken"; message: string };

export const STAGE_ARGUMENT = "--stage";
const KEPT_CHARACTERS = 20_000;
/** The time that the stage gets to remove its scratch files and end its programs. */
const GRACE_MS = 2000;
/** A metric has no use for the tokens, or for the files through which a step speaks to the runner. */
const WITHHELD = /^(INPUT_|ACTIONS_.*TOKEN$|GITHUB_(OUTPUT|STEP_SUMMARY|ENV|PATH|STATE)$)/;

const forStage = (env: Host["env"]): Host["env"] =>
  Object.fromEntries(Object.entries(env).filter(([name]) => !WITHHELD.test(name)));

/**
 * The stage, in a process of its own. A custom metric that exits, crashes or runs out of memory then cannot take
 * the comment with it, and what it prints does not reach the log unseen.
 */
export class StageProcess {
  /** The end of what the recipe's code printed. */
  printed = "";
  private readonly child: ChildProcess;
  private readonly ended: Promise<string>;

  /** Starts at once, so that it is ready when the baseline is. */
  constructor(entry: string, env: Host["env"]) {
    this.child = fork(entry, [STAGE_ARGUMENT], {
      env: forStage(env),
      serialization: "advanced",
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    for (const stream of [this.child.stdout, this.child.stderr]) {
      stream?.setEncoding("utf8").on("data", (text: string) => {
        this.printed = lastLines(this.printed + text, KEPT_CHARACTERS);
      });
    }
    alsoOnExit(() => this.child.kill("SIGTERM"));
    this.ended = new Promise((resolve) => {
      this.child.on("exit", (status, signal) => resolve(signal ?? `exit status ${status}`));
      this.child.on("error", ({ message }) => resolve(message));
    });
  }

  run(
    task: StageTask,
    { root, env, redactor }: Host,
    accept: (failed: Report) => Promise<boolean>,
  ): Promise<Outcome | string> {
    return new Promise((resolve, reject) => {
      this.child.on("message", (message: FromStage) => {
        if (message.kind === "accept?") accept(message.failed).then((answer) => this.child.send(answer), reject);
        else if (message.kind === "broken") reject(new InputError(message.message));
        else resolve(message.kind === "finished" ? message.outcome : message.text);
      });
      void this.ended.then((how) => {
        const causes = "A custom metric may have exited or never finished, or memory ran out.";
        reject(new InputError(`The run ended before it had a verdict (${how}). ${causes}`));
      });
      this.child.send({ task, root, env: forStage(env), variables: [...redactor.variables.keys()] } satisfies Start);
    });
  }

  async stop(): Promise<void> {
    this.child.kill("SIGTERM");
    const timer = setTimeout(() => this.child.kill("SIGKILL"), GRACE_MS);
    await this.ended;
    clearTimeout(timer);
    // A program that a metric started may hold the pipes open.
    this.child.stdout?.destroy();
    this.child.stderr?.destroy();
  }
}

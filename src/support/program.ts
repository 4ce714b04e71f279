import { type ChildProcess, spawn } from "node:child_process";
import { alsoOnExit } from "./cleanup.js";
import { InputError } from "./errors.js";
import { lastLines } from "./last-lines.js";

/** Only the end of each stream is kept, so that a talkative program costs no memory. */
const KEPT_OUTPUT = 1 << 20;
const KEPT_ERRORS = 2000;

/** On POSIX the program leads a process group, so that the programs it started end with it. */
const HAS_GROUPS = process.platform !== "win32";

function killWithChildren({ pid }: ChildProcess): void {
  try {
    if (pid !== undefined) process.kill(HAS_GROUPS ? -pid : pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

/** Runs a program with no shell and a time limit. Returns the end of what it printed. */
export function runProgram(
  program: string,
  args: string[],
  options: { cwd?: string; seconds: number },
): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd: options.cwd, stdio: ["ignore", "pipe", "pipe"], detached: HAS_GROUPS });
    const stop = alsoOnExit(() => killWithChildren(child));
    let stdout = "";
    let stderr = "";
    const fail = (problem: string): void => {
      clearTimeout(timer);
      stop();
      const said = stderr.trim() === "" ? "" : ` It said:\n${stderr.trim()}`;
      const hidden = said && " What it said is hidden with the transcripts.";
      reject(new InputError(`${program} ${problem}${said}`, { withoutTranscripts: `${program} ${problem}${hidden}` }));
    };
    const timer = setTimeout(() => {
      // A child that left its group may hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
      fail(`timed out after ${options.seconds} s. Raise \`timeout\` if it needs longer.`);
    }, 1000 * options.seconds);
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      stdout = (stdout + text).slice(-KEPT_OUTPUT);
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = lastLines(stderr + text, KEPT_ERRORS);
    });
    child.on("error", ({ code }: NodeJS.ErrnoException) =>
      fail(`could not be started (${code}). Check that it is installed and on the PATH; no shell is used.`),
    );
    child.on("close", (status, signal) => {
      clearTimeout(timer);
      stop();
      if (status === 0) resolve(stdout);
      else fail(signal ? `was stopped by ${signal}.` : `failed with exit status ${status}.`);
    });
  });
}

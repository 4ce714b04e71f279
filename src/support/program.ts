import { spawn } from "node:child_process";
import { InputError } from "./errors.js";

/** Only the end of each stream is kept, so that a talkative program costs no memory. */
const KEPT_OUTPUT = 1 << 20;
const KEPT_ERRORS = 2000;

/** Runs a program with no shell and a time limit. Returns the end of what it printed. */
export function runProgram(
  program: string,
  args: string[],
  options: { cwd?: string; seconds: number },
): Promise<string> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, args, { cwd: options.cwd, stdio: ["ignore", "pipe", "pipe"] });
    let stdout = "";
    let stderr = "";
    const fail = (problem: string): void => {
      clearTimeout(timer);
      const said = stderr.trim() === "" ? "" : ` It said:\n${stderr.trim()}`;
      const hidden = said && " What it said is hidden with the transcripts.";
      reject(new InputError(`${program} ${problem}${said}`, { withoutTranscripts: `${program} ${problem}${hidden}` }));
    };
    const timer = setTimeout(() => {
      child.kill("SIGKILL");
      // Its own children may hold the pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
      fail(`timed out after ${options.seconds} s. Raise \`timeout\` if it needs longer.`);
    }, 1000 * options.seconds);
    child.stdout.setEncoding("utf8").on("data", (text: string) => {
      stdout = (stdout + text).slice(-KEPT_OUTPUT);
    });
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-KEPT_ERRORS);
    });
    child.on("error", ({ code }: NodeJS.ErrnoException) =>
      fail(`could not be started (${code}). Check that it is installed and on the PATH; no shell is used.`),
    );
    child.on("close", (status, signal) => {
      clearTimeout(timer);
      if (status === 0) resolve(stdout);
      else fail(signal ? `was stopped by ${signal}.` : `failed with exit status ${status}.`);
    });
  });
}

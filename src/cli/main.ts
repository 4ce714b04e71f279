#!/usr/bin/env node
import { CommanderError } from "commander";
import { explainError } from "../commands/printing.js";
import { inertInLog } from "../report/log-text.js";
import { parseCommandLine } from "./program.js";
import { ProgressLine } from "./progress.js";
import { run } from "./run.js";

const PASSED = 0;
const GATE_FAILED = 1;
const BROKEN = 2;

const host = { root: process.cwd(), env: process.env };
const progress = new ProgressLine();
let status: number | undefined;

function complain(error: unknown): void {
  status = BROKEN;
  progress.clear();
  process.stderr.write(`${inertInLog(`error: ${explainError(error, host)}`)}\n`);
}

// Node's own status for a crash is 1, and a metric's code may exit with 0 or never settle. None of these is a verdict.
process.on("uncaughtException", (error) => {
  complain(error);
  process.exit();
});
process.on("exit", () => {
  if (status === undefined)
    process.stderr.write("error: the run ended before it had a verdict. A custom metric may have exited.\n");
  process.exitCode = status ?? BROKEN;
});
// A reader that leaves early, such as `head`, does not change the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  status = BROKEN;
  process.stderr.write(`error: cannot write to standard output (${error.code}).\n`);
});
process.stderr.on("error", () => {});

async function main(): Promise<number> {
  const invocation = parseCommandLine(process.argv.slice(2), {
    writeOut: (text) => process.stdout.write(text),
    writeErr: (text) => process.stderr.write(inertInLog(text)),
  });
  // What a custom metric logs must not get into the JSON.
  if (invocation.options.json) globalThis.console = new console.Console(process.stderr);
  const { stdout, stderr, passed } = await run(invocation, host, { onProgress: progress.update });
  progress.clear();
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  return passed ? PASSED : GATE_FAILED;
}

/** A metric may have left a timer or a socket that would keep the process alive. */
function exitWhenWritten(): void {
  process.stdout.write("", () => process.stderr.write("", () => setImmediate(() => process.exit())));
}

main()
  .then(
    (verdict) => {
      status ??= verdict;
    },
    (error: unknown) => {
      if (error instanceof CommanderError) status = error.exitCode === 0 ? PASSED : BROKEN;
      else complain(error);
    },
  )
  .then(exitWhenWritten);

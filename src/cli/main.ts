#!/usr/bin/env node
import { CommanderError } from "commander";
import { hasPassed, Printer } from "../commands/printer.js";
import { formatOf, printOptions } from "../plan/options.js";
import { parseOptions } from "../plan/parse-options.js";
import { restBeforeForcedExit } from "../support/exit.js";
import { createHost } from "../support/host.js";
import { inertInLog } from "../text/log-text.js";
import { type Invocation, parseCommandLine } from "./program.js";
import { ProgressLine } from "./progress.js";
import { run } from "./run.js";

const PASSED = 0;
const GATE_FAILED = 1;
const BROKEN = 2;
/** So that it fits a comment on GitHub. */
const MARKDOWN_BYTES = 65_000;
/** How long whatever a metric left running may keep the process alive. */
const LINGER_MS = 100;

const host = createHost(process.cwd(), process.env);
const printer = new Printer(host, process.stdout, process.stderr);
const progress = new ProgressLine(printer.err);
let status: number | undefined;

function complain(error: unknown): void {
  status = BROKEN;
  progress.clear();
  printer.error(error);
}

// Node's own status for a crash is 1, and a metric's code may exit with 0 or never settle. None of these is a verdict.
process.on("uncaughtException", (error) => {
  complain(error);
  process.exit();
});
process.on("exit", () => {
  if (status === undefined)
    printer.note("error: the run ended before it had a verdict. A custom metric may have exited.");
  process.exitCode = status ?? BROKEN;
});
restBeforeForcedExit();
// A reader that leaves early, such as `head`, does not change the verdict.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  status = BROKEN;
  printer.note(`error: cannot write to standard output (${error.code}).`);
});
process.stderr.on("error", () => {});

/** How the report is printed, and the options that the command itself gets. A table has formats of its own. */
function takeFormat({ command, options }: Invocation): [format: string, options: Invocation["options"]] {
  if (command === "table") return ["table", options];
  const { format: typed, ...others } = options;
  const format = formatOf({ ...parseOptions(printOptions, { format: typed }), json: others.json === true });
  return [format, { ...others, json: format === "json" || undefined }];
}

async function main(): Promise<number> {
  const invocation = parseCommandLine(process.argv.slice(2), {
    writeOut: printer.out,
    writeErr: (text) => printer.err(inertInLog(text)),
  });
  const [format, options] = takeFormat(invocation);
  printer.isJson = format !== "text";
  printer.guardStreams();
  const shown = await run({ ...invocation, options }, host, { onProgress: progress.update });
  progress.clear();
  if (format === "markdown" && "report" in shown) {
    const { renderMarkdown } = await import("../report/markdown.js");
    printer.out(inertInLog(renderMarkdown(shown.report, { limit: MARKDOWN_BYTES })));
  } else printer.show(shown);
  return hasPassed(shown) ? PASSED : GATE_FAILED;
}

/** The process ends by itself, which is the safer way, unless a metric has left a timer or a socket. */
function exitWhenWritten(): void {
  printer.out("", () => printer.err("", () => setTimeout(() => process.exit(), LINGER_MS).unref()));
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

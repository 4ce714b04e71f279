import { renderTerminal } from "../report/terminal.js";
import { wroteSentence } from "../report/wording.js";
import { reportJson } from "../run/stored/encoding.js";
import type { Report } from "../run/stored/report.js";
import type { Environment } from "../support/ci.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { inertInLog } from "../text/log-text.js";
import type { TableOutcome } from "./table.js";

/** What a command has to show. Both have been through the redactor. */
export type Shown = { report: Report; files?: readonly string[] } | { dryRun: string; isJson: boolean } | TableOutcome;

export interface Terminal {
  isTTY?: boolean;
  columns?: number;
}

type Stream = NodeJS.WriteStream;
type Write = (text: string, done?: () => void) => void;

export const FOREIGN_OUTPUT_HIDDEN = "What the recipe's own code printed is hidden with the transcripts.";

/** JSON stays the same value with these escaped, and a log or a terminal then finds no command in it. */
const inertJson = (json: string): string =>
  json.replace(/#(?=#\[)|[\x7f-\x9f]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** The text for standard output. */
export function textOfShown(shown: Shown, json: boolean | undefined, terminal: Terminal, env: Environment): string {
  if ("dryRun" in shown) return shown.isJson ? inertJson(shown.dryRun) : inertInLog(shown.dryRun);
  if (json && "report" in shown) return inertJson(reportJson(shown.report));
  const isForced = env.FORCE_COLOR !== undefined && env.FORCE_COLOR !== "0" && env.FORCE_COLOR !== "false";
  const colour = !env.NO_COLOR && (isForced || (terminal.isTTY === true && env.TERM !== "dumb"));
  const style = { colour, columns: terminal.columns || 120 };
  if ("table" in shown) return shown.render?.(style) ?? inertJson(`${JSON.stringify(shown.table, undefined, 2)}\n`);
  return renderTerminal(shown.report, style);
}

/**
 * Owns the standard streams of the CLI or the Nx executor. Whatever else writes to them, such as a custom metric's
 * `console.log`, is masked or withheld by the redactor.
 */
export class Printer {
  /** Write the program's own words, which hold no user's text. */
  readonly out: Write;
  readonly err: Write;
  /** Set while standard output has to be the result and nothing else. */
  isJson = false;
  private hasWithheld = false;

  constructor(
    private readonly host: Host,
    private readonly stdout: Stream,
    private readonly stderr: Stream,
  ) {
    this.out = stdout.write.bind(stdout);
    this.err = stderr.write.bind(stderr);
  }

  /** Takes over the streams. Returns a function that gives them back. */
  guardStreams(): () => void {
    const originals = [this.stdout.write, this.stderr.write];
    for (const stream of [this.stdout, this.stderr]) {
      stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
        const done = rest.find((each) => typeof each === "function") as (() => void) | undefined;
        this.relay(Buffer.from(chunk).toString(), stream === this.stdout && !this.isJson ? this.out : this.err, done);
        return true;
      };
    }
    return () => {
      [this.stdout.write, this.stderr.write] = originals;
    };
  }

  private relay(text: string, write: Write, done: (() => void) | undefined): void {
    const shown = this.host.redactor.foreign(text);
    if (shown === undefined && text !== "" && !this.hasWithheld) {
      this.hasWithheld = true;
      this.note(FOREIGN_OUTPUT_HIDDEN);
    }
    write(shown ?? "", done);
  }

  /** Prints a result. Its warnings go to `warn`. */
  show(shown: Shown, warn: Write = this.err): void {
    this.out(textOfShown(shown, this.isJson, this.stdout, this.host.env));
    if (!this.isJson && "report" in shown && shown.files?.length) {
      this.note(`\n${wroteSentence(shown.files.map((path) => shownPath(this.host.root, path)))}`, this.out);
    }
    for (const warning of "report" in shown ? shown.report.warnings : "table" in shown ? shown.table.warnings : [])
      this.note(`warning: ${warning}`, warn);
  }

  note(text: string, write: Write = this.err): void {
    write(`${inertInLog(this.host.redactor.mask(text))}\n`);
  }

  error(error: unknown): void {
    this.err(`${inertInLog(`error: ${this.host.redactor.explain(error)}`)}\n`);
  }
}

export const hasPassed = (shown: Shown): boolean => !("report" in shown) || shown.report.passed;

import { sep } from "node:path";
import type { Environment } from "./ci.js";
import { isCi } from "./ci.js";
import { pathFrom, withSlashes } from "./disk.js";
import { InputError, MetricContractError } from "./errors.js";
import { shownPath } from "./paths.js";

/** Too short or too common to hide anything. Masking these would garble the scores. */
const COMMONPLACE = /^(.{0,3}|[-+.\d]{4,5}|true|false|null|[./\\]+)$/is;
/** Messages quote no more of a long value than this. */
const QUOTED_LENGTH = 200;
const STACK_FRAME = /^ {4}at .*:\d+\)?$/;

/** The ways in which a message may spell a value: as it is, escaped, cut, in parts, or as a path from the root. */
function spellings(value: string, root: string): string[] {
  const whole = withSlashes(value).replace(/\/+$/, "");
  const ends = [1, 2].map((count) => `.../${whole.split("/").slice(-count).join("/")}`);
  const asPaths = [whole, shownPath(root, pathFrom(root, value)), ...ends];
  const escaped = [JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())];
  const parts = value.split(/^\s*\[|\]\s*$|[,\r\n]/).map((part) => part.trim());
  return [value, value.slice(0, QUOTED_LENGTH), ...asPaths, ...escaped, ...parts];
}

/**
 * Knows what a run must not show. Each entry point sends all its output through one.
 * It starts with transcripts hidden, and configs can read a variable only through it, so a forgotten call hides too much.
 */
export class Redactor {
  /** Whether transcript text may be printed, rendered or uploaded. A command sets this once it knows. */
  showsTranscripts = false;
  /** The variables that configs have looked up, with the values found. */
  readonly variables = new Map<string, string | undefined>();
  private readonly publicNames = new Set<string>();

  constructor(
    private readonly root: string,
    private readonly env: Environment,
  ) {}

  /** Reads a variable for a config. Under CI its value is masked from then on. */
  variable(name: string): string | undefined {
    const value = Object.hasOwn(this.env, name) ? this.env[name] : undefined;
    this.variables.set(name, value);
    return value;
  }

  /** Exempts the names of test sets and metrics, which metrics.json shows anyway. */
  reveal(names: Iterable<string>): void {
    for (const name of names) this.publicNames.add(name);
  }

  /** Puts `${NAME}` in place of each value that a config read from the environment. */
  mask(text: string): string {
    return this.masker()(text);
  }

  /** The same for every string in a JSON value. Those under the keys in `fixed` are the program's own words. */
  maskJson<T>(value: T, fixed: readonly string[] = []): T {
    if (this.secrets().size === 0) return value;
    const mask = this.masker();
    const visit = (item: unknown): unknown => {
      if (typeof item === "string") return mask(item);
      if (item === null || typeof item !== "object") return item;
      if (Array.isArray(item)) return item.map(visit);
      return Object.fromEntries(
        Object.entries(item).map(([key, part]) => [key, fixed.includes(key) ? part : visit(part)]),
      );
    };
    return visit(value) as T;
  }

  /** What may be shown of text that a recipe's own code printed. */
  foreign(text: string): string | undefined {
    return this.showsTranscripts ? this.mask(text) : undefined;
  }

  /** What may be said about an error. Anything but an `InputError` is a crash, whose message could quote anything. */
  explain(error: unknown): string {
    if (error instanceof InputError) {
      const message = this.mask(this.showsTranscripts ? error.message : error.withoutTranscripts);
      return this.root === sep ? message : message.replaceAll(this.root + sep, "");
    }
    const { stack = "" } = error instanceof Error ? error : {};
    const frames = stack.split("\n").filter((line) => STACK_FRAME.test(line));
    const hidden = ["Its message is hidden with the transcripts.", ...frames].join("\n");
    const details = this.mask(this.showsTranscripts ? stack || String(error) : hidden);
    return `speech-measure crashed, so nothing was judged. Unless a custom metric is at fault, please report this.\n${details}`;
  }

  /** An error that is safe to throw to a caller. The original's stack and cause hold whatever its message did. */
  safeError(error: unknown): unknown {
    const hasNothingToHide = this.showsTranscripts && this.secrets().size === 0;
    if (!(error instanceof InputError)) return hasNothingToHide ? error : new Error(this.explain(error));
    const message = this.explain(error);
    if (hasNothingToHide) return Object.assign(error, { message });
    return new (error instanceof MetricContractError ? MetricContractError : InputError)(message);
  }

  /** Each spelling of a secret, with its variable's name. */
  private secrets(): Map<string, string> {
    const names = new Map<string, string>();
    for (const [name, value] of isCi(this.env) ? this.variables : []) {
      for (const spelling of value === undefined ? [] : spellings(value, this.root)) {
        if (!COMMONPLACE.test(spelling) && !this.publicNames.has(spelling)) names.set(spelling, name);
      }
    }
    return names;
  }

  private masker(): (text: string) => string {
    const names = this.secrets();
    if (names.size === 0) return (text) => text;
    const longestFirst = [...names.keys()].sort((a, b) => b.length - a.length);
    const pattern = new RegExp(longestFirst.map((text) => text.replace(/[^\w\s]/g, "\\$&")).join("|"), "g");
    return (text) => text.replace(pattern, (found) => `\${${names.get(found)}}`);
  }
}

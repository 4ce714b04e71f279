import type { InputError } from "../../support/errors.js";
import type { LineReader } from "../lines.js";

const LINES_AT_ONCE = 1000;
const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
/** Whole microseconds are exact in a double up to here. */
const LATEST = 9e9;

export const BLANKS = /[ \t]+/;

export const isDecimal = (text: string): boolean => DECIMAL.test(text);
export const isTime = (value: unknown): value is number => typeof value === "number" && Math.abs(value) <= LATEST;

/** Calls `visit` with each line that is not blank, trimmed. */
export function eachLine(file: LineReader, visit: (text: string, line: number) => void): void {
  for (let lines = file.read(LINES_AT_ONCE); lines.text.length > 0; lines = file.read(LINES_AT_ONCE)) {
    const texts = lines.text.strings();
    for (let at = 0; at < texts.length; at++) {
      const text = texts[at].trim();
      if (text !== "") visit(text, lines.numbers[at]);
    }
  }
}

/** Reads the times of a file's records. Its messages quote no field, since any may be a word of a transcript. */
export class Records {
  /** The line of the record that is being read. */
  line = 0;

  constructor(
    private readonly file: LineReader,
    /** How a record is written, as a sentence. */
    private readonly remedy: string,
  ) {}

  /** Visits each line that does not start like `comment`. */
  each(comment: RegExp, visit: (text: string) => void): void {
    eachLine(this.file, (text, line) => {
      this.line = line;
      if (!comment.test(text)) visit(text);
    });
  }

  refusal(reason: string): InputError {
    return this.file.refusal(this.line, `${reason}. ${this.remedy}`);
  }

  time(value: unknown, name: string): number {
    const time = typeof value === "string" && isDecimal(value) ? Number(value) : value;
    if (isTime(time)) return time;
    throw this.refusal(`the ${name} is not a number of seconds, such as 12.5`);
  }

  end(value: unknown, start: number): number {
    const end = this.time(value, "end");
    if (end < start) throw this.refusal("the end is before the start");
    return end;
  }

  duration(value: unknown): number {
    const duration = this.time(value, "duration");
    if (duration < 0) throw this.refusal("the duration is negative, so the end is before the start");
    return duration;
  }
}

/** The sum as it would be written, so that 0.1 and 0.2 end where 0.3 starts. */
export const endAfter = (start: number, duration: number): number => Math.round((start + duration) * 1e9) / 1e9;

export const singleBlanks = (text: string): string =>
  text.includes("  ") || text.includes("\t") ? text.replace(/[ \t]+/g, " ") : text;

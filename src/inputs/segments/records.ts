import { isDecimal } from "../../support/decimal.js";
import type { InputError } from "../../support/errors.js";
import type { LineReader } from "../lines.js";

const LINES_AT_ONCE = 1000;
/** Whole microseconds are exact in a double up to here. */
const LATEST = 9e9;

export const BLANKS = /[ \t]+/;

export const isTime = (value: unknown): value is number => typeof value === "number" && Math.abs(value) <= LATEST;

/** Reads a file's records and their times. Its messages quote no field, since any may be a word of a transcript. */
export class Records {
  /** The line of the record that is being read. */
  line = 0;
  private texts: readonly string[] = [];
  private numbers: Int32Array = new Int32Array(0);
  private taken = 0;

  constructor(
    private readonly file: LineReader,
    /** How a record is written, as a sentence. */
    private readonly remedy: string,
    private readonly comment?: RegExp,
  ) {}

  /** The next line that is neither blank nor a comment, trimmed. Empty at the end of the file. */
  next(): string {
    while (this.taken < this.texts.length || this.readMore()) {
      this.line = this.numbers[this.taken];
      const text = this.texts[this.taken++].trim();
      if (text !== "" && !this.comment?.test(text)) return text;
    }
    return "";
  }

  private readMore(): boolean {
    const { text, numbers } = this.file.read(LINES_AT_ONCE);
    [this.texts, this.numbers, this.taken] = [text.strings(), numbers, 0];
    return text.length > 0;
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

import { unicodePattern } from "../support/pattern.js";
import { printable } from "../text/display.js";

/** Line separators, and the characters that would reorder the text around a user's. */
const LAYOUT_CONTROLS = /[\u2028-\u202e\u2066-\u2069]/g;

// The runner searches by the rules of a locale, which pass over invisible characters. So none may hide a command.
const COMMAND_START = unicodePattern(String.raw`^([\s\p{DI}]*:)(?=\p{DI}*:)`);
const OLD_COMMAND = unicodePattern(String.raw`(#\p{DI}*#)(?=\p{DI}*\[)`, "g");

/** A user's text as part of one line. */
export const oneLine = (text: string): string => printable(text).replace(LAYOUT_CONTROLS, "\ufffd");

/** A line, already free of control characters, in which a workflow's log finds no command. */
export function withoutCommands(line: string): string {
  const opened = /^[^!-9;-~]*:/.test(line) ? line.replace(COMMAND_START(), "$1 ") : line;
  return opened.includes("#") ? opened.replace(OLD_COMMAND(), "$1 ") : opened;
}

/** Text that neither a terminal nor a workflow's log will take for a command. Line ends stay. */
export function inertInLog(text: string): string {
  return text
    .split("\n")
    .map((line) => withoutCommands(oneLine(line)))
    .join("\n");
}

import { printable } from "../text/display.js";

/** Text that neither a terminal nor a workflow's log will take for a command. Line ends stay. */
export function inertInLog(text: string): string {
  return text
    .split("\n")
    .map((line) =>
      printable(line)
        .replace(/^(\s*):(?=:)/, "$1: ")
        .replaceAll("##[", "## ["),
    )
    .join("\n");
}

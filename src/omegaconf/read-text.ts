import { readFileSync } from "node:fs";
import { exists, isFile, nearestBeside, sizeOf } from "../support/disk.js";
import { InputError, messageOf } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import { LIMITS } from "./limits.js";

/** A config or a word list, with every line ending as LF. `askedBy` is the flag or the line that names it. */
export function readText(path: string, root: string, askedBy: string): string {
  const refused = (problem: string): InputError => new InputError(`${askedBy}: ${shownPath(root, path)} ${problem}`);
  if (!exists(path)) throw refused(`does not exist.${nearestBeside(path)}`);
  if (!isFile(path)) throw refused("is not a file.");
  if (sizeOf(path) > LIMITS.bytes) throw refused(`is larger than the limit of ${LIMITS.bytes >> 20} MiB.`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)).replace(/\r\n?/g, "\n");
  } catch (error) {
    throw refused(
      error instanceof TypeError ? "is not UTF-8. Save it as UTF-8." : `cannot be read: ${messageOf(error)}`,
    );
  }
}

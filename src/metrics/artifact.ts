import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { onFile } from "../support/file-errors.js";
import { roundHalfEven } from "../support/numbers.js";

/** Python's `f"{value:.{places}f}"`. */
export const fixed = (value: number, places: number): string =>
  (value < 0 ? "-" : "") + roundHalfEven(Math.abs(value), places).toFixed(places);

export function writeLines(testDir: string, name: string, lines: readonly string[]): void {
  const path = join(testDir, name);
  onFile("write", path, () => writeFileSync(path, lines.map((line) => `${line}\n`).join("")));
}

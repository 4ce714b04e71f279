import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PAGE_FILE, PAGE_MARK } from "../plan/layout.js";
import { isFile } from "../support/disk.js";
import { Spool } from "../support/spool.js";

/** Writes the page into the recipe root, for a command that has no output folder. Returns its path. */
export function leavePage(root: string, page: readonly Uint8Array[]): string {
  const file = new Spool(join(root, PAGE_FILE), PAGE_FILE);
  for (const piece of page) file.write(piece);
  file.publish();
  return file.path;
}

/** Whether the folder's report.html is one that this tool wrote, and so may remove. */
export function hasOwnPage(folder: string): boolean {
  const path = join(folder, PAGE_FILE);
  return isFile(path) && readFileSync(path).includes(PAGE_MARK);
}

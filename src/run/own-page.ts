import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PAGE_FILE, PAGE_MARK } from "../plan/layout.js";
import { isFile } from "../support/disk.js";

/** Whether the folder's report.html is one that this tool wrote, and so may remove. */
export function hasOwnPage(folder: string): boolean {
  const path = join(folder, PAGE_FILE);
  return isFile(path) && readFileSync(path).includes(PAGE_MARK);
}

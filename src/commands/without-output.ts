import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { PAGE_FILE } from "../plan/layout.js";
import { onFile } from "../support/file-errors.js";
import { Spool } from "../support/spool.js";

// For the commands that have no output folder.

export async function withScratchFolder<T>(action: (folder: string) => Promise<T>): Promise<T> {
  const folder = onFile("write", tmpdir(), () => mkdtempSync(join(tmpdir(), "speech-measure-")));
  try {
    return await action(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Writes the page into the recipe root, and returns its path. */
export function leavePage(root: string, page: Uint8Array | string): string {
  const file = new Spool(join(root, PAGE_FILE), PAGE_FILE);
  file.write(page);
  file.publish();
  return file.path;
}

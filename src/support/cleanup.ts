import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onExit } from "signal-exit";
import { onFile } from "./file-errors.js";

/** Returns a function that runs `cleanUp`. Until that is called, an exit, Ctrl-C or SIGTERM runs it instead. */
export function alsoOnExit(cleanUp: () => void): () => void {
  const forget = onExit(() => void cleanUp());
  return () => {
    forget();
    cleanUp();
  };
}

export async function withScratchFolder<T>(action: (folder: string) => Promise<T>): Promise<T> {
  const folder = onFile("write", tmpdir(), () => mkdtempSync(join(tmpdir(), "speech-measure-")));
  const remove = alsoOnExit(() => rmSync(folder, { recursive: true, force: true }));
  try {
    return await action(folder);
  } finally {
    remove();
  }
}

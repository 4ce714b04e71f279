import { renameSync } from "node:fs";
import { InputError } from "./errors.js";
import { sleep } from "./sleep.js";

const CAUSES: Record<string, string> = {
  ENOENT: "it does not exist. Check the path",
  ENOTDIR: "part of the path is a file, not a folder. Check the path",
  EEXIST: "a file is in the way of that folder. Move it, or choose another path",
  EISDIR: "it is a folder, not a file. Check the path",
  EACCES: "permission was denied. Change the permissions, or choose another path",
  EPERM: "permission was denied. Change the permissions, or choose another path",
  EBUSY: "another program has it open. Close that program",
  EROFS: "the file system is read-only. Write elsewhere with --output_dir",
  ENOSPC: "the disk is full. Free some space, or write elsewhere with --output_dir",
  EDQUOT: "the disk quota is used up. Free some space, or write elsewhere with --output_dir",
  EFBIG: "the file would pass the size limit of this process. Raise the limit, or pass --no_alignments",
  ELOOP: "its symbolic links form a loop. Mend the link",
  ENAMETOOLONG: "the name is too long. Shorten it",
};

/** Runs a file operation and explains the system's error, if any, in terms of the file that the user knows. */
export function onFile<T>(verb: "read" | "write", shownAs: string, operation: () => T): T {
  try {
    return operation();
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === undefined || syscall === undefined) throw error;
    throw new InputError(`Cannot ${verb} ${shownAs}: ${CAUSES[code] ?? `the system says ${code}`}.`, { cause: error });
  }
}

const IN_USE = ["EPERM", "EACCES", "EBUSY"];
/** The waits between tries, in milliseconds. */
const WAITS = [10, 30, 100, 300, 600, 1000];

/** Windows refuses to rename over a file that is open, as it is for a moment in a virus scanner or an indexer. */
export function renameOver(from: string, to: string): void {
  for (const wait of process.platform === "win32" ? WAITS : []) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!IN_USE.includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      sleep(wait);
    }
  }
  renameSync(from, to);
}

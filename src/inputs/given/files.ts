import { join } from "node:path";
import { exists, isFile, isFolder, nearestBeside } from "../../support/disk.js";
import { InputError } from "../../support/errors.js";
import { shownPath } from "../../support/paths.js";
import { isGzip } from "../formats.js";

/** A file or a folder that the user named, with what the flags say about it. */
export interface GivenFile {
  path: string;
  isStdin?: boolean;
  format?: string;
  column?: string;
  /** See `Source.copy`. */
  copy?: string;
}

export interface GivenFiles {
  /** Undefined where `hyp` is a table that has both sides. */
  ref: GivenFile | undefined;
  hyp: GivenFile;
  /** The references' column, in whichever file they are. */
  refColumn?: string;
  /** A column, or `row`. */
  idColumn?: string;
}

async function readable(file: GivenFile, copy: string, root: string): Promise<GivenFile> {
  const { path, isStdin } = file;
  const shownAs = shownPath(root, path);
  if (!isStdin && !exists(path)) {
    throw new InputError(`${shownAs} does not exist.${nearestBeside(path) || " Check the path."}`);
  }
  if (file.copy || (!isStdin && (isFolder(path) || (isFile(path) && !isGzip(path))))) return file;
  await (await import("../unpack.js")).unpack(isStdin ? undefined : path, isGzip(path), copy, shownAs);
  return { ...file, copy };
}

/** The same files, with a copy in `scratch` of each that cannot be read twice as it is. */
export async function withCopies(files: GivenFiles, scratch: string, root: string): Promise<GivenFiles> {
  const ref = files.ref && (await readable(files.ref, join(scratch, "ref"), root));
  return { ...files, ref, hyp: await readable(files.hyp, join(scratch, "hyp"), root) };
}

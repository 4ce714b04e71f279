import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { dirname, join } from "node:path";
import { alsoOnExit } from "../support/cleanup.js";
import { isFile } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { onFile, renameOver } from "../support/file-errors.js";
import { temporaryName } from "../support/spool.js";

/** Hidden, so that no one takes it for a test set. The machine and the process follow. */
const stagingPrefix = (): string => `.speech-measure-${hostname().replace(/\W/g, "_")}-`;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "ESRCH";
  }
}

/** Removes what killed runs on this machine left. Containers can share a name but not processes, hence the hour. */
function sweep(folder: string): void {
  for (const name of readdirSync(folder)) {
    const pid = name.startsWith(stagingPrefix()) ? Number.parseInt(name.slice(stagingPrefix().length), 10) : 0;
    const changed =
      pid > 0 && !isRunning(pid) ? lstatSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs : undefined;
    if (changed !== undefined && Date.now() - changed > 3_600_000)
      rmSync(join(folder, name), { recursive: true, force: true });
  }
}

function filesUnder(folder: string, prefix = ""): string[] {
  return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesUnder(folder, join(prefix, entry.name)) : join(prefix, entry.name),
  );
}

/** A test set's folder may be a link to another disk. */
function move(from: string, to: string): void {
  try {
    renameOver(from, to);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EXDEV") throw error;
    copyFileSync(from, to);
  }
}

/** Gathers a run's files in a hidden folder, so that a run that fails changes nothing. */
export class OutputFolder {
  /** Has the layout of the output folder. */
  readonly staging: string;
  /** For files that are needed only while the run lasts. */
  readonly scratch: string;
  private readonly hidden: string;
  /** The first folder that had to be made on the way to the output folder. */
  private readonly made: string | undefined;

  /** Removes the hidden folder. Ctrl-C and SIGTERM do so too. */
  readonly close: () => void;

  constructor(readonly folder: string) {
    this.made = onFile("write", folder, () => mkdirSync(folder, { recursive: true }));
    this.hidden = onFile("write", folder, () => {
      sweep(folder);
      return mkdtempSync(join(folder, `${stagingPrefix()}${process.pid}-`));
    });
    this.close = alsoOnExit(() => this.removeHidden());
    this.staging = join(this.hidden, "out");
    this.scratch = join(this.hidden, "scratch");
    onFile("write", folder, () => mkdirSync(this.staging));
  }

  write(name: string, pieces: string | readonly Uint8Array[]): void {
    onFile("write", join(this.folder, name), () => {
      for (const piece of [pieces].flat()) writeFileSync(join(this.staging, name), piece, { flag: "a" });
    });
  }

  /**
   * Puts the staged files in place, those in `last` last, and removes the `outdated` ones that were not replaced.
   * All that can fail is done before the first file is replaced. Returns the paths.
   */
  commit(options: { last: readonly string[]; outdated: readonly string[]; inputs: readonly string[] }): string[] {
    const names = filesUnder(this.staging).sort((a, b) => options.last.indexOf(a) - options.last.indexOf(b));
    const moves = names.map((name) => ({
      name,
      path: join(this.folder, name),
      beside: temporaryName(join(this.folder, name)),
    }));
    try {
      for (const { name, path, beside } of moves) {
        if (options.inputs.includes(path))
          throw new InputError(`Cannot write ${path}: the run reads it. Pass --output_dir.`);
        onFile("write", path, () => {
          mkdirSync(dirname(path), { recursive: true });
          move(join(this.staging, name), beside);
        });
        if (lstatSync(path, { throwIfNoEntry: false })?.isDirectory()) {
          throw new InputError(`Cannot write ${path}: a folder has that name. Move it, or pass --output_dir.`);
        }
      }
      for (const { path, beside } of moves) onFile("write", path, () => renameOver(beside, path));
    } catch (error) {
      for (const { beside } of moves) if (isFile(beside)) rmSync(beside);
      throw error;
    }
    const written = moves.map(({ path }) => path);
    for (const path of options.outdated.map((name) => join(this.folder, name))) {
      if (!written.includes(path) && !options.inputs.includes(path) && isFile(path)) rmSync(path, { force: true });
    }
    return written;
  }

  private removeHidden(): void {
    rmSync(this.hidden, { recursive: true, force: true });
    try {
      for (let folder = this.folder; this.made && folder.length >= this.made.length; folder = dirname(folder))
        rmdirSync(folder);
    } catch {
      // It holds the results.
    }
  }
}

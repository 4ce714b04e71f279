import { closeSync, mkdirSync, openSync, realpathSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { exists, isFile, isInside } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { onFile } from "../support/file-errors.js";
import { type GitOptions, git } from "../support/git.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";

interface GitObject {
  id: string;
  type: string;
  /** From the top of the work tree. */
  name: string;
}

/** The real path of a file that need not exist. */
const resolved = (path: string): string =>
  exists(path) || dirname(path) === path ? realpathSync(path) : join(resolved(dirname(path)), basename(path));

/** Copies of single files as a commit has them. Each is asked for by the path that it has in the work tree. */
export class Checkout {
  private readonly top: Host;

  constructor(
    private readonly host: Host,
    private readonly commit: string,
    readonly folder: string,
  ) {
    this.top = host;
    this.top = { ...host, root: realpathSync(this.git(["rev-parse", "--show-toplevel"]).replace(/\n$/, "")) };
  }

  private git(args: string[], options?: GitOptions): string {
    const { ok, stdout, problem } = git(this.top, args, options);
    if (ok) return stdout;
    throw new InputError(`git cannot read the commit ${this.commit.slice(0, 7)}: ${problem}`);
  }

  /** Where the copy of a file goes. */
  placeOf(path: string): string {
    return join(this.folder, path.replace(/^(\w):/, "$1"));
  }

  /** A committed link leads where it did in the commit. One that is not committed leads where it does now. */
  private namesOf(path: string): string[] {
    const written = join(realpathSync(this.host.root), relative(this.host.root, path));
    return [...new Set([written, resolved(path)])]
      .filter((place) => isInside(this.top.root, place) && !/[\r\n]/.test(place))
      .map((place) => shownPath(this.top.root, place).replace(/^\.$/, ""));
  }

  private find(paths: readonly string[]): (GitObject | undefined)[] {
    const names = paths.map((path) => this.namesOf(path));
    const input = names.flat().map((name) => `${this.commit}:${name}\n`);
    const lines = this.git(["cat-file", "--batch-check", "--follow-symlinks"], { input: input.join("") }).split("\n");
    let at = 0;
    const answerFor = (name: string): GitObject | undefined => {
      const line = lines[at++];
      // A link that leads nowhere, or out of the tree, is answered in two lines.
      if (/^(symlink|dangling|loop|notdir) \d+$/.test(line)) at++;
      const [, id, type] = /^([\da-f]+) (\w+) \d+$/.exec(line) ?? [];
      return id ? { id, type, name } : undefined;
    };
    return names.map((choices) => choices.map(answerFor).find(Boolean));
  }

  /** Copies those of the files that the commit has, as a checkout would: through Git LFS, for one. */
  copy(paths: readonly string[]): void {
    const wanted = [...new Set(paths)].filter((path) => !exists(this.placeOf(path)));
    for (const [at, object] of this.find(wanted).entries()) {
      if (object?.type !== "blob") continue;
      const place = this.placeOf(wanted[at]);
      const into = onFile("write", place, () => {
        mkdirSync(dirname(place), { recursive: true });
        return openSync(place, "w");
      });
      try {
        this.git(["cat-file", "--filters", `--path=${object.name}`, object.id], { into });
      } finally {
        closeSync(into);
      }
    }
  }

  /** The commit's copy of each file. One that it does not have, such as an ignored model, is read from the work tree. */
  readonly locate = (paths: string[]): string[] => {
    this.copy(paths);
    return paths.map((path) => (isFile(this.placeOf(path)) ? this.placeOf(path) : path));
  };

  /** The files anywhere under a folder, from there, with forward slashes. */
  filesUnder(folder: string): string[] {
    const [object] = this.find([folder]);
    if (object?.type !== "tree") return [];
    return this.git(["ls-tree", "-r", "-z", "--name-only", object.id]).split("\0").filter(Boolean);
  }
}

import { type Dirent, readdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { InputError, messageOf } from "./errors.js";
import { didYouMean } from "./nearest.js";

export const withSlashes = (path: string): string => path.replaceAll("\\", "/");

/** A path as typed, with either separator. */
export const pathFrom = (folder: string, typed: string): string => resolve(folder, withSlashes(typed));

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export const exists = (path: string): boolean => statOf(path) !== undefined;
export const isFile = (path: string): boolean => statOf(path)?.isFile() ?? false;
export const isFolder = (path: string): boolean => statOf(path)?.isDirectory() ?? false;

/** As Python sorts names. */
export const byCodePoint = (a: string, b: string): number => Buffer.compare(Buffer.from(a), Buffer.from(b));

function entriesIn(folder: string): Dirent[] {
  if (!isFolder(folder)) return [];
  try {
    const entries = readdirSync(folder, { withFileTypes: true }).filter(({ name }) => !name.startsWith("."));
    // The two orders differ only past the Basic Multilingual Plane, and this one is many times faster.
    const isPlain = entries.every(({ name }) => !/[\u{10000}-\u{10ffff}]/u.test(name));
    return entries.sort(({ name: a }, { name: b }) => (isPlain ? (a < b ? -1 : 1) : byCodePoint(a, b)));
  } catch (cause) {
    throw new InputError(`Cannot list a folder: ${messageOf(cause)}`, { cause });
  }
}

/** A folder's visible names, by code point. None if it is not there. */
export const namesIn = (folder: string): string[] => entriesIn(folder).map(({ name }) => name);

const MOST_FILES = 500_000;

/** The visible files anywhere under a folder, from there, with forward slashes. */
export function filesUnder(folder: string): string[] {
  const files: string[] = [];
  const walk = (prefix: string): void => {
    for (const entry of entriesIn(join(folder, prefix))) {
      const { name } = entry;
      if (!entry.isFile() && isFolder(join(folder, prefix, name))) walk(`${prefix}${name}/`);
      else if (files.push(prefix + name) > MOST_FILES) {
        throw new InputError(
          `${basename(folder)} has more than the limit of 500,000 files. Put the texts in one table.`,
        );
      }
    }
  };
  walk("");
  return files;
}

/** The hint for a path that is not there, from the names beside it. */
export const nearestBeside = (path: string): string => didYouMean(basename(path), namesIn(dirname(path)));

export const sizeOf = (path: string): number => statOf(path)?.size ?? 0;

/** Whether two paths lead to one file, through a symbolic link or a hard one. */
export function isSameFile(one: string, other: string): boolean {
  const [a, b] = [one, other].map((path) => statSync(path, { bigint: true, throwIfNoEntry: false }));
  return one === other || (!!a && !!b && a.ino !== 0n && a.ino === b.ino && a.dev === b.dev);
}

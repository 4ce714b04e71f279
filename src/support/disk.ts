import { readdirSync, readFileSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { LIMITS } from "../omegaconf/limits.js";
import { InputError, messageOf } from "./errors.js";
import { didYouMean } from "./nearest.js";
import { shownPath } from "./paths.js";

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

/** A folder's visible names, by code point. None if it is not there. */
export function namesIn(folder: string): string[] {
  if (!isFolder(folder)) return [];
  try {
    const names = readdirSync(folder).filter((name) => !name.startsWith("."));
    return names.sort(byCodePoint);
  } catch (cause) {
    throw new InputError(`Cannot list a folder: ${messageOf(cause)}`, { cause });
  }
}

/** The hint for a path that is not there, from the names beside it. */
export const nearestBeside = (path: string): string => didYouMean(basename(path), namesIn(dirname(path)));

/** A config or a word list, with every line ending as LF. `askedBy` is the flag or the line that names it. */
export function readText(path: string, root: string, askedBy: string): string {
  const refused = (problem: string): InputError => new InputError(`${askedBy}: ${shownPath(root, path)} ${problem}`);
  const stats = statOf(path);
  if (!stats) throw refused(`does not exist.${nearestBeside(path)}`);
  if (!stats.isFile()) throw refused("is not a file.");
  if (stats.size > LIMITS.bytes) throw refused(`is larger than the limit of ${LIMITS.bytes >> 20} MiB.`);
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(readFileSync(path)).replace(/\r\n?/g, "\n");
  } catch (error) {
    throw refused(
      error instanceof TypeError ? "is not UTF-8. Save it as UTF-8." : `cannot be read: ${messageOf(error)}`,
    );
  }
}

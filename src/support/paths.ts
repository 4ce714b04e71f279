import { relative, sep } from "node:path";

/** A path as messages and reports show it: from the recipe root, with forward slashes. */
export function shownPath(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, "/") || ".";
}

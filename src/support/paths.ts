import { relative, sep } from "node:path";

/** A path as messages and reports show it: from the recipe root, with forward slashes. */
export function shownPath(root: string, path: string): string {
  return relative(root, path).replaceAll(sep, "/") || ".";
}

/** The same for a report. A path that climbs far says more about the machine than about the run, so only its end stays. */
export function pathLabel(root: string, path: string): string {
  const shown = shownPath(root, path);
  if (!/^(\.\.\/){3}|^\w:|^\//.test(shown)) return shown;
  const names = shown.split("/").filter((part) => part !== "..");
  return `.../${names.slice(-2).join("/")}`;
}

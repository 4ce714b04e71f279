import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isFile, isFolder } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import { shownPath } from "../support/paths.js";
import type { MeasureTask } from "./options.js";
import { isSideRoot } from "./roots.js";

interface DotEnvLine {
  path: string;
  name: string;
  line: string;
}

/** The lines that set these variables, in each file of a folder that Nx may load as a .env file. */
export function dotEnvLines(folder: string, names: readonly string[]): DotEnvLine[] {
  return (isFolder(folder) ? readdirSync(folder) : [])
    .flatMap((name) => (/^\.(.*\.)?env(\.|$)/.test(name) ? join(folder, name) : []))
    .filter(isFile)
    .sort()
    .flatMap((path) =>
      readFileSync(path, "utf8")
        .split(/\r?\n/)
        .map((line) => ({ path, name: /^\s*(?:export\s+)?([\w.-]+)/.exec(line)?.[1] ?? "", line })),
    )
    .filter(({ name }) => names.includes(name));
}

/** Nx loads .env files at a project's root. One in a recipe with another root would leave a config to its default, unseen. */
export function refuseUnloadedDotEnv({ workspace, projectRoot, host }: MeasureTask): void {
  if (!isSideRoot(projectRoot) || host.root === workspace) return;
  const read = [...host.redactor.variables.keys()];
  // The shell's value would win anyway. That of the workspace's .env would not.
  const shared = dotEnvLines(workspace, read).map(({ name }) => name);
  const open = read.filter((name) => host.env[name] === undefined || shared.includes(name));
  const found = dotEnvLines(host.root, open).find(({ path }) => !/\.(example|sample|template)$/.test(path));
  if (!found) return;
  throw new InputError(
    `${shownPath(workspace, found.path)} sets ${found.name}, which a config reads, but Nx does not load that file. Move it into ${projectRoot}/, or set the variable in the shell.`,
  );
}

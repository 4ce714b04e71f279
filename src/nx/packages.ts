import { readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import type { ModuleFiles } from "../plan/module-files.js";
import { isFile } from "../support/disk.js";

function packageFolder(name: string, from: string): string | undefined {
  const folder = join(from, "node_modules", name);
  if (isFile(join(folder, "package.json"))) return realpathSync(folder);
  return dirname(from) === from ? undefined : packageFolder(name, dirname(from));
}

/** `name@version` of each installed package that a module imports, and of theirs. */
export function packageVersions(imports: ModuleFiles["packages"]): string[] {
  const versions = new Map<string, string>();
  const add = (name: string, from: string): void => {
    const folder = name === "speech-measure" ? undefined : packageFolder(name, from);
    if (folder === undefined || versions.has(folder)) return;
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    versions.set(folder, `${name}@${manifest.version}`);
    for (const other of Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies })) add(other, folder);
  };
  for (const [name, from] of imports) add(name, from);
  return [...versions.values()];
}

import { readFileSync, realpathSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { exists, isFile } from "../support/disk.js";

/** What a custom metric's module is made of, found without running it. The search may find too much, never a computed name. */
export interface ModuleFiles {
  /** The module, then the local files that it imports, directly or not. */
  files: string[];
  /** Each import of a package, with the folder that it is resolved from. */
  packages: [name: string, from: string][];
}

/** Where some files' contents are to be read, as in a copy of a commit. */
export type Locate = (paths: string[]) => string[];

const IMPORT = /(?:\bfrom\s*|\bimport\s*\(?\s*|\brequire\s*\(\s*)["']([^"'\n]+)["']/g;
const TYPE_IMPORT = /^\s*(?:import|export)\s+type\s+(?:\{[^{}]*\}|[\w$]+|\*\s*as\s+[\w$]+)\s*from\s*["'][^"'\n]+["']/gm;
const ENDINGS = ["", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".json"];

/** Every file that a relative import may mean. */
function localFiles(path: string, locate: Locate): string[] {
  const stems = new Set([path, path.replace(/\.[cm]?jsx?$/, ""), join(path, "index")]);
  const candidates = [...stems].flatMap((stem) => ENDINGS.map((ending) => stem + ending));
  const places = locate(candidates);
  return candidates.filter((_, at) => isFile(places[at]));
}

export function moduleFiles(module: string, locate: Locate = (paths) => paths): ModuleFiles {
  const files = new Set([module]);
  const packages: ModuleFiles["packages"] = [];
  // A set's iteration reaches what is added on the way.
  for (const file of files) {
    const [place] = locate([file]);
    if (!/\.[cm]?[jt]sx?$/.test(file) || !isFile(place)) continue;
    const folders = new Set([dirname(file), dirname(exists(file) ? realpathSync(file) : file)]);
    for (const [, specifier] of readFileSync(place, "utf8").replace(TYPE_IMPORT, "").matchAll(IMPORT)) {
      for (const folder of folders) {
        if (!/^[./]/.test(specifier)) packages.push([specifier.replace(/^((?:@[^/]+\/)?[^/]+).*/, "$1"), folder]);
        else for (const found of localFiles(resolve(folder, specifier), locate)) files.add(found);
      }
    }
  }
  return { files: [...files], packages };
}

import { readFileSync, realpathSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, join, resolve, sep } from "node:path";
import { isFile } from "../support/disk.js";

/** What a custom metric is made of, found without running it. The search may find too much, which only costs a miss. */
export interface MetricCode {
  /** The module and its local imports. */
  files: Set<string>;
  /** `name@version` of each installed package that it imports, and of theirs. */
  packages: Set<string>;
  /** The text of all the files. */
  text: string;
  /** The first sign that it reads more than that, its inputs and the files in its options. */
  doubt: string | undefined;
}

const IMPORT = /(?:\bfrom\s*|\bimport\s*\(?\s*|\brequire\s*\(\s*)["']([^"'\n]+)["']/g;
const TYPE_IMPORT = /^\s*(?:import|export)\s+type\s+(?:\{[^{}]*\}|[\w$]+|\*\s*as\s+[\w$]+)\s*from\s*["'][^"'\n]+["']/gm;
const COMPUTED_IMPORT = /\b(?:import|require)\s*\((?!\s*["'][^"'\n]+["']\s*[,)])/;
/** Whole words, even in a comment, since any of them can be aliased or destructured. */
const REACHES_OUT =
  /\b(?:process|globalThis|global|eval|Function|fetch|WebSocket|import\.meta|__dirname|__filename|Command|bpemodel|keywords_file)\b/;
const PURE_BUILT_INS = /^(node:)?(assert|buffer|crypto|events|path|string_decoder|url|util|zlib)(\/|$)/;
const ENDINGS = ["", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx", ".json"];

/** Every file that a relative import may mean. */
function localFiles(path: string): string[] {
  const stems = new Set([path, path.replace(/\.[cm]?jsx?$/, ""), join(path, "index")]);
  return [...stems].flatMap((stem) => ENDINGS.map((ending) => stem + ending)).filter(isFile);
}

function packageFolder(name: string, from: string): string | undefined {
  const folder = join(from, "node_modules", name);
  if (isFile(join(folder, "package.json"))) return realpathSync(folder);
  return dirname(from) === from ? undefined : packageFolder(name, dirname(from));
}

export function metricCode(module: string): MetricCode {
  const code: MetricCode = { files: new Set(localFiles(module)), packages: new Set(), text: "", doubt: undefined };
  const visited = new Set<string>();

  const addPackage = (name: string, from: string): boolean => {
    const folder = packageFolder(name, from);
    if (folder === undefined || visited.has(folder)) return folder !== undefined;
    visited.add(folder);
    if (!folder.includes(`${sep}node_modules${sep}`))
      code.doubt ??= `imports ${name}, whose version is not its content`;
    const manifest = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    code.packages.add(`${name}@${manifest.version}`);
    for (const other of Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }))
      addPackage(other, folder);
    return true;
  };

  const addImport = (specifier: string, from: string): void => {
    if (specifier === "speech-measure" || PURE_BUILT_INS.test(specifier)) return;
    if (/^[./]/.test(specifier)) {
      const found = localFiles(resolve(from, specifier));
      for (const file of found) code.files.add(file);
      if (found.length > 0) return;
    } else if (!isBuiltin(specifier) && addPackage(specifier.replace(/^((?:@[^/]+\/)?[^/]+).*/, "$1"), from)) return;
    code.doubt ??= `imports ${specifier}`;
  };

  // A set's iteration reaches what is added on the way.
  for (const file of code.files) {
    if (!/\.[cm]?[jt]sx?$/.test(file)) continue;
    const text = readFileSync(file, "utf8").replace(TYPE_IMPORT, "");
    code.text += text;
    const folders = new Set([dirname(file), dirname(realpathSync(file))]);
    for (const [, specifier] of text.matchAll(IMPORT)) for (const folder of folders) addImport(specifier, folder);
  }
  if (COMPUTED_IMPORT.test(code.text)) code.doubt ??= "imports a computed name";
  const [reach] = REACHES_OUT.exec(code.text) ?? [];
  if (reach) code.doubt ??= `uses ${reach}`;
  return code;
}

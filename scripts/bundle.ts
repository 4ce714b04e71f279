import { existsSync, rmSync } from "node:fs";
import { build } from "esbuild";
import { pageAssets } from "./page-assets.js";

const present = (entries: Record<string, string>): Record<string, string> =>
  Object.fromEntries(Object.entries(entries).filter(([, file]) => existsSync(file)));

// Bundled CommonJS dependencies expect these three names.
const COMMONJS_SCOPE = `import { createRequire as __createRequire } from "node:module";
import { fileURLToPath as __fileURLToPath } from "node:url";
const require = __createRequire(import.meta.url), __filename = __fileURLToPath(import.meta.url), __dirname = __fileURLToPath(new URL(".", import.meta.url));`;

async function bundle(outdir: string, entryPoints: Record<string, string>): Promise<void> {
  await build({
    entryPoints: present({ ...entryPoints, worker: "src/measure/worker.ts" }),
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20.19",
    // Names stay, since messages quote a metric's class name.
    minifyWhitespace: true,
    minifySyntax: true,
    external: ["@nx/devkit"],
    plugins: [pageAssets],
    banner: { js: COMMONJS_SCOPE },
    logLevel: "warning",
  });
}

rmSync("dist", { recursive: true, force: true });
await bundle("dist", {
  index: "src/index.ts",
  cli: "src/cli/main.ts",
  "nx-plugin": "src/nx/plugin.ts",
  "nx-executor": "src/nx/executor.ts",
  "nx-digest": "src/nx/digest-main.ts",
  "nx-generators": "src/nx/generators.ts",
});
await bundle("dist/action", { main: "src/action/main.ts" });

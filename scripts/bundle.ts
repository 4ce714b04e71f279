import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { executorSchema } from "../src/nx/schema.js";
import { metricsJsonSchema } from "../src/plan/metrics-schema.js";
import { actionMetadata } from "./action-metadata.js";
import { noticesFor } from "./notices.js";
import { pageAssets } from "./page-assets.js";
import { writeTypes } from "./types.js";

/** Large libraries that few runs need. Each gets a file of its own, so that the other runs do not parse it. */
const VENDORED =
  /^(jiti\/static|sentencepiece-js|yaml|transliteration|opencc-js\/t2cn|papaparse|picomatch|yauzl)$|\/(artifact-client|octokit)\.js$/;

// One CommonJS file for each entry: Node starts it much faster than a graph of ES modules.
const COMMON: BuildOptions = {
  bundle: true,
  format: "cjs",
  platform: "node",
  target: "node20.19",
  // Names stay, since messages quote a metric's class name.
  minifyWhitespace: true,
  minifySyntax: true,
  preserveSymlinks: true,
  metafile: true,
  logLevel: "warning",
  supported: { "dynamic-import": false },
  define: { "import.meta.url": "__fileUrl" },
  banner: { js: '"use strict";const __fileUrl = require("node:url").pathToFileURL(__filename).href;' },
};

/** @actions/core does not declare that its parts can be left out, and one of them brings a whole HTTP client. */
const trimActionsCore: Plugin = {
  name: "trim-actions-core",
  setup({ onResolve }): void {
    onResolve({ filter: /^\.\/(oidc-utils|platform)\.js$/ }, ({ path, importer, resolveDir }) =>
      /@actions[\\/]core/.test(importer) ? { path: join(resolveDir, path), sideEffects: false } : undefined,
    );
  },
};

/** commander asks for child_process, for a feature that is not used here. Loading it brings in the network modules. */
const trimCommander: Plugin = {
  name: "trim-commander",
  setup({ onResolve, onLoad }): void {
    onResolve({ filter: /^node:child_process$/ }, ({ path, importer }) =>
      /node_modules[\\/]commander/.test(importer) ? { path, namespace: "unused" } : undefined,
    );
    onLoad({ filter: /./, namespace: "unused" }, () => ({ contents: "" }));
  },
};

async function bundle(outdir: string, entryPoints: Record<string, string>): Promise<void> {
  const vendored: Record<string, string> = {};
  const vendor: Plugin = {
    name: "vendor",
    setup({ onResolve }): void {
      onResolve({ filter: VENDORED }, ({ path, importer, resolveDir }) => {
        if (importer.includes("node_modules")) return undefined;
        const isOwn = path.startsWith(".");
        const name = `vendor/${isOwn ? basename(path, ".js") : path.split("/")[0]}`;
        vendored[name] = isOwn ? join(resolveDir, path) : path;
        return { path: `./${name}.js`, external: true };
      });
    },
  };
  const own = await build({
    ...COMMON,
    outdir,
    entryPoints: { ...entryPoints, worker: "src/engine/threads/worker.ts" },
    external: ["@nx/devkit"],
    plugins: [pageAssets, trimActionsCore, trimCommander, vendor],
  });
  // esbuild leaves patterns as they are written, and Node reads a file faster if all of it is ASCII.
  for (const path of Object.keys(own.metafile?.outputs ?? {})) {
    const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
    writeFileSync(path, readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped));
  }
  const libraries = await build({ ...COMMON, outdir, entryPoints: vendored, supported: {} });
  const outputs = [own, libraries].flatMap(({ metafile }) => Object.values(metafile?.outputs ?? {}));
  writeFileSync(join(outdir, "LICENSES.txt"), noticesFor(outputs.flatMap(({ inputs }) => Object.keys(inputs))));
  writeFileSync(join(outdir, "package.json"), '{ "type": "commonjs" }\n');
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
writeTypes("dist/types");

writeFileSync("action.yml", actionMetadata());
writeFileSync("executors/measure/schema.json", `${JSON.stringify(executorSchema(), undefined, 2)}\n`);
writeFileSync("metrics.schema.json", `${JSON.stringify(metricsJsonSchema(), undefined, 2)}\n`);

import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "rolldown";
import { executorSchema } from "../src/nx/schema.js";
import { metricsJsonSchema } from "../src/plan/metrics-schema.js";
import { withSlashes } from "../src/support/disk.js";
import { actionMetadata } from "./action-metadata.js";
import { noticesFor } from "./notices.js";
import { pageAssets } from "./page-assets.js";
import { writeTypes } from "./types.js";

/**
 * Each `import()` becomes a file that is read on first use. Opening a file takes time too, so what most runs need is
 * kept together. A group has the modules that it names, and all that those import and no earlier group has.
 */
const GROUPS: Record<string, RegExp> = {
  core: /src\/(commands\/(score|printer)|metrics\/error-rates\/(wer|cer|causes\/finder)|inputs\/(scp|given\/sniff)|support\/(host|exit)|plan\/table-options)\.ts$/,
  recipe: /src\/commands\/measure-command\.ts$/,
  baseline: /src\/(baseline\/(open|from-path)|gate\/(assess|targets)|compare\/explain\/explain)\.ts$/,
};

const trimLibraries: Plugin = {
  name: "trim-libraries",
  async resolveId(path, importer = "") {
    // commander asks for child_process, for a feature that is not used here. Loading it brings in the network modules.
    if (path === "node:child_process" && withSlashes(importer).includes("node_modules/commander")) return "\0unused";
    // @actions/core does not declare that its parts can be left out, and one of them brings a whole HTTP client.
    const isSpare = /^\.\/(oidc-utils|platform)\.js$/.test(path) && withSlashes(importer).includes("@actions/core");
    return isSpare ? { id: join(importer, "..", path), moduleSideEffects: false } : undefined;
  },
  load: (id) => (id === "\0unused" ? "module.exports = {};" : undefined),
};

/** A getter for each of the core's 300 exports takes a millisecond of every start, and none of them ever changes. */
const plainExports: Plugin = {
  name: "plain-exports",
  renderChunk: (code, { name }) =>
    name === "core"
      ? code.replace(
          /Object\.defineProperty\(exports, ["']([\w$]+)["'], \{\s*enumerable: true,\s*get: function ?\(\) \{\s*return ([\w$]+);\s*\}\s*\}\)/g,
          "exports.$1 = $2",
        )
      : undefined,
};

async function bundle(dir: string, entries: Record<string, string>): Promise<void> {
  const groups = Object.entries(GROUPS).map(([name, pattern], at, all) => ({
    name,
    test: (id: string) => pattern.test(withSlashes(id)),
    priority: all.length - at,
  }));
  const { output } = await build({
    input: { ...entries, worker: "src/engine/threads/worker.ts" },
    platform: "node",
    external: ["@nx/devkit"],
    resolve: { symlinks: false },
    transform: { target: "node20.19" },
    preserveEntrySignatures: "allow-extension",
    optimization: { inlineConst: { mode: "all", pass: 3 } },
    plugins: [pageAssets, trimLibraries, plainExports],
    checks: { ineffectiveDynamicImport: false },
    output: {
      dir,
      // Node starts CommonJS much faster than ES modules, and reads a file faster if all of it is ASCII.
      format: "cjs",
      charset: "ascii",
      strict: true,
      dynamicImportInCjs: false,
      externalLiveBindings: false,
      chunkFileNames: "chunk-[name].js",
      codeSplitting: { groups },
      comments: false,
      // Messages and file names quote a metric's class name.
      minify: { compress: true, mangle: { keepNames: { class: true, function: false } } },
    },
  });
  const bundled = output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
  writeFileSync(join(dir, "LICENSES.txt"), noticesFor(bundled));
  writeFileSync(join(dir, "package.json"), '{ "type": "commonjs" }\n');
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

import { join } from "node:path";
import { build } from "esbuild";
import { expect, it } from "vitest";
import { node } from "../../support/cli.js";
import { folderWith } from "../../support/files.js";
import { PROJECT } from "../../support/shared.js";
import { modelPath } from "./models.js";

const PROGRAM = `
import { once } from "node:events";
import { isMainThread, parentPort, Worker } from "node:worker_threads";
import { loadEncoder } from "./__tests__/text/pieces/encoder.ts";

const models = await Promise.all(${JSON.stringify(["abc", "spanning"].map(modelPath))}.map((path) => loadEncoder(path)));
const seen = [...models.map((model) => model.encode("a the")), process.listenerCount("unhandledRejection")];
if (isMainThread) console.log(JSON.stringify([seen, ...(await once(new Worker(__filename), "message"))]));
else parentPort.postMessage(seen);
`;
const COMMONJS_SCOPE = `const require = process.getBuiltinModule("module").createRequire(import.meta.url), __filename = import.meta.filename;`;

it("works from a bundle away from node_modules, on the main thread and in a worker", async () => {
  const outfile = join(folderWith(), "a folder #1", "main.mjs");
  await build({
    stdin: { contents: PROGRAM, resolveDir: PROJECT },
    outfile,
    bundle: true,
    minify: true,
    format: "esm",
    platform: "node",
    banner: { js: COMMONJS_SCOPE },
  });
  const { stdout, stderr } = node(PROJECT, [outfile], process.env);
  const seen = ["▁a ▁ the", "▁a ▁the", 0];
  expect(stderr).toBe("");
  expect(JSON.parse(stdout)).toEqual([seen, seen]);
});

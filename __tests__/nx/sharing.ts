import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { expect, it, onTestFinished } from "vitest";
import type { Setup } from "./matrix.js";
import { config, inference, recipe, targets, under } from "./recipes.js";

const SERVER = `
const entries = new Map();
const server = require("node:http").createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray());
  if (request.method === "PUT") entries.set(request.url, body);
  response.statusCode = entries.has(request.url) ? 200 : 404;
  response.end(request.method === "GET" ? entries.get(request.url) : undefined);
});
server.listen(0, "127.0.0.1", () => require("node:worker_threads").parentPort.postMessage(server.address().port));
`;

/** Nx's self-hosted cache. It has a thread of its own, since running Nx blocks this one. */
async function startRemoteCache(): Promise<Record<string, string>> {
  const worker = new Worker(SERVER, { eval: true });
  onTestFinished(async () => void (await worker.terminate()));
  const [port] = await once(worker, "message");
  return { NX_SELF_HOSTED_REMOTE_CACHE_SERVER: `http://127.0.0.1:${port}` };
}

const REGRESSION = "gates: [{metric: WER, max_regression: 15}]";
const RESULTS = [
  "metrics.json",
  "report.json",
  "report.html",
  "measure-state.bin",
  "test/wer_alignment",
  "test/wer_edits.bin",
];

export function sharingTests({ workspaceWith }: Pick<Setup, "workspaceWith">): void {
  it("restores the results in a second checkout from a self-hosted remote cache", async () => {
    const env = await startRemoteCache();
    const files = {
      ...under("own", recipe({ ...config(`${REGRESSION}\nbaseline: exp/old`), ...inference(0, "exp/old") })),
      ...under("own", targets({ measure: { options: { html: true } } })),
      ...under("asr", { ...targets({}), ...under("egs/an4", recipe()) }),
    };
    const [here, there] = [workspaceWith(files), workspaceWith(files)];
    const first = here.measureAll(env);
    expect(first.results, first.output).toEqual({ own: "miss", "asr/egs/an4": "miss" });

    const second = there.measureAll(env);
    expect(second.sources, second.output).toEqual({ own: "remote-cache-hit", "asr/egs/an4": "remote-cache-hit" });
    expect(second.output).toContain("Passed:");
    for (const path of RESULTS.map((name) => `own/exp/inference/${name}`)) {
      expect(there.read(path), path).toBe(here.read(path));
      expect(there.read(path), path).not.toContain(here.root);
    }
    expect(there.scores("asr/egs/an4/exp/inference").test.WER).toBe(10);

    there.write(under("own", inference(2)));
    expect(there.measureAll(env).results).toEqual({ own: "failed", "asr/egs/an4": "hit" });
  });

  it("shows under run-many which tasks were not checked, on a hit too", () => {
    const unusable = (options: object) =>
      recipe({
        ...config(`${REGRESSION}\nbaseline: b.json`),
        "b.json": '{"x": {"test": {"v": 1}}}',
        ...targets({ measure: { options: { ifNoBaseline: "warn", ...options } } }),
      });
    const workspace = workspaceWith({
      ...under("none", recipe(config(REGRESSION))),
      ...under("unusable", unusable({})),
      ...under("json", unusable({ json: true })),
      ...under("checked", recipe({ ...config(`${REGRESSION}\nbaseline: old`), ...inference(0, "old") })),
    });
    for (const run of ["miss", "hit"]) {
      const { status, output } = workspace.nx(["run-many", "-t", "measure"]);
      expect(status, output).toBe(0);
      expect(output.includes("from the cache"), output).toBe(run === "hit");
      expect(output.match(/\w+(?=:measure:"?not checked)/g)).toEqual(["none"]);
      if (workspace.daemon) continue;
      expect(output.match(/\w+(?=:measure was not checked)/g), output).toEqual(["json", "none", "unusable"]);
      expect(output).toContain("none:measure was not checked: there is no baseline to compare WER with");
    }
  });
}

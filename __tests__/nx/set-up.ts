import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { hasShared, shared } from "../support/shared.js";
import type { Setup } from "./matrix.js";
import { config, inference, recipe, targets, under } from "./recipes.js";
import { nxJson } from "./workspace.js";

export function setUpTests({ added, workspaceWith }: Setup): void {
  it("is registered by nx add, and generates a config whose gate decides", () => {
    expect(JSON.parse(added().read("nx.json")).plugins).toEqual([
      { plugin: "speech-measure/plugin", options: { targetName: "measure" } },
    ]);
    expect(existsSync(join(added().root, "node_modules", "@nx", "devkit"))).toBe(false);

    const workspace = workspaceWith({ "nx.json": nxJson({ plugins: [] }), ...under("egs/my an4", inference(1)) });
    const generated = workspace.nx(["g", "speech-measure:config", "egs/my an4", "--maxWer=15"]);
    expect(generated.status, generated.output).toBe(0);
    expect(workspace.nx(["g", "speech-measure:config", "egs/my an4"]).output).toContain("exists already");
    expect(workspace.run(["run", "an4:measure"]).results).toEqual({ "egs/my an4": "miss" });
    expect(workspace.measureAll().results).toEqual({ "egs/my an4": "hit" });
    workspace.write(under("egs/my an4", inference(2)));
    expect(workspace.measureAll()).toMatchObject({ status: 1, results: { "egs/my an4": "failed" } });
  });

  it("takes a target name, options and more targets, and survives a broken recipe", () => {
    const pair = (name: string) => ({
      trainingConfig: `{projectRoot}/conf/${name}.yaml`,
      inferenceConfig: "conf/beam.yaml",
    });
    const workspace = workspaceWith({
      "nx.json": nxJson({
        plugins: [{ plugin: "speech-measure/plugin", options: { targetName: "score" } }],
        targetDefaults: { score: { options: { noAlignments: true } } },
      }),
      ...under("an4/asr", recipe()),
      ...under("broken/asr", { "conf/metrics.yaml": "metrics: [" }),
      ...under("pairs", {
        "conf/metrics.yaml": "gates: [{metric: WER, max: 50}]",
        "conf/small.yaml": "lr: 1",
        "conf/large.yaml": "lr: 2",
        "conf/beam.yaml": "dataset: {test: [{name: test}]}",
        ...inference(3, "exp/small/beam"),
        ...inference(2, "exp/large/beam"),
        ...targets({
          infer: { command: "exit 1" },
          score: { options: pair("small") },
          large: { executor: "speech-measure:measure", options: pair("large") },
        }),
      }),
    });
    const run = () => workspace.run(["run-many", "-t", "score", "large"]);
    const all = (result: string) => ({
      "an4/asr:score": result,
      "pairs:score": result,
      "pairs:large": result,
      "broken/asr:score": "failed",
    });
    const first = run();
    expect(first.results, first.output).toEqual(all("miss"));
    expect(first.output).toMatch(/error: conf\/metrics.yaml:1/);
    expect(workspace.scores("pairs/exp/small/beam").test.WER).toBe(30);
    expect(workspace.scores("pairs/exp/large/beam").test.WER).toBe(20);
    expect(existsSync(join(workspace.root, "an4/asr/exp/inference/test/wer_alignment"))).toBe(false);
    expect(run().results).toEqual(all("hit"));
  });

  it("keeps the graph whole where recipes share a name or have a malformed package.json", () => {
    const nameless = recipe(targets({ measure: { options: { noAlignments: true } } }));
    const workspace = workspaceWith({
      ...under("an4/asr", nameless),
      ...under("libri/asr", nameless),
      ...under("libri/st", nameless),
      ...under("first", recipe({ "package.json": '{"name": "copied"}' })),
      ...under("second", recipe({ "package.json": '{"name": "copied"}' })),
      ...under("malformed", recipe({ "package.json": "{" })),
    });
    const { results, output } = workspace.measureAll();
    const names = ["an4/asr", "libri/asr", "st", "first", "second", "malformed"];
    expect(results, output).toEqual(Object.fromEntries(names.map((name) => [name, "miss"])));
  });

  it("holds the recipe's gates under inferenceDir, and leaves them to merge under partial", () => {
    const gated = (options: object) =>
      recipe({
        ...config("gates: [{metric: WER, max: 15}]"),
        ...inference(2, "exp/other"),
        ...targets({ measure: { options: { inferenceDir: "exp/other", ...options } } }),
      });
    const workspace = workspaceWith({ ...under("whole", gated({})), ...under("shard", gated({ partial: true })) });
    const { results, output } = workspace.measureAll();
    expect(results, output).toEqual({ whole: "failed", shard: "miss" });
    expect(JSON.parse(workspace.read("whole/exp/other/report.json")).verdict).toBe("failed");
    expect(JSON.parse(workspace.read("shard/exp/other/report.json")).verdict).toBe("not gated");
    workspace.write(under("whole", gated({ partial: true })));
    expect(workspace.measureAll().results).toEqual({ whole: "miss", shard: "hit" });
  });

  it("runs what nx affected sees, which is no git-ignored file", () => {
    const workspace = workspaceWith({
      ...Object.assign({}, ...["a", "b", "c"].map((name) => under(name, recipe()))),
      ...under("d", recipe({ "project.json": JSON.stringify({ implicitDependencies: ["lib"] }) })),
      "lib/project.json": "{}",
    });
    workspace.commit();
    workspace.write({
      ...under("a", config("# edited")),
      ...under("b", inference(2)),
      "c/model.py": "",
      "lib/x.py": "",
    });
    const { results } = workspace.run(["affected", "-t", "measure", "--base=main"]);
    expect(results).toEqual({ a: "miss", c: "miss", d: "miss" });
  });

  it.skipIf(!hasShared)("writes and prints what the CLI does for LibriSpeech", () => {
    const workspace = workspaceWith(under("libri", config()));
    cpSync(shared("corpora", "librispeech", "b1-rnnt"), join(workspace.root, "libri/exp/inference"), {
      recursive: true,
      dereference: true,
    });
    const { stdout } = cli(join(workspace.root, "libri"), ["--output_dir", "exp/cli"]);
    const { output } = workspace.run(["run", "libri:measure"], { FORCE_COLOR: "0" });
    expect(workspace.read("libri/exp/inference/metrics.json")).toBe(workspace.read("libri/exp/cli/metrics.json"));
    expect(workspace.scores("libri/exp/inference")).toMatchObject({
      "test-clean": { WER: 3.65 },
      "test-other": { WER: 9.61 },
    });
    const lines = stdout.replaceAll("exp/cli/", "exp/inference/").trim().split("\n");
    for (const line of lines) expect(output).toContain(line);
  });
}

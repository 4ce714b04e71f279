import { existsSync, lstatSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { REPORTS_REST } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import type { Setup } from "./matrix.js";
import { config, inference, metric, recipe, targets, under, withMetric } from "./recipes.js";
import { nxJson } from "./workspace.js";

const EXECUTOR = "speech-measure:measure";

/** A metric whose own artifact comes from a package, so that its source does not show it. */
const WRITES_UNSEEN = {
  ...withMetric("", "[hyp]"),
  ...targets({ measure: { options: { reads: [] } } }),
  "metric.ts": metric(
    'import { METHOD, write } from "writer";',
    "1",
    'static inputs = [new Field("hyp", "text")]; update() {} [METHOD](folder) { write(folder); }',
  ),
  "node_modules/writer/package.json": '{"version": "1.0.0"}',
  "node_modules/writer/index.js":
    'exports.METHOD = "writeArtifacts"; exports.write = (folder) => require("fs").writeFileSync(folder + "/mine.txt", "");',
};

export function safetyTests({ workspaceWith }: Setup): void {
  it("refuses a cached target that could go stale, with the lines to change", () => {
    const workspace = workspaceWith({
      "nx.json": nxJson({
        plugins: [{ plugin: "speech-measure/plugin", exclude: ["by-hand*/**"] }],
        targetDefaults: { score: { inputs: ["default"] } },
      }),
      ...under("inputs", recipe(targets({ measure: { inputs: ["default"] } }))),
      ...under("defaults", recipe(targets({ score: { executor: EXECUTOR } }))),
      ...under("outputs", recipe(targets({ measure: { outputs: ["{projectRoot}/exp"] } }))),
      ...under("by-hand", recipe(targets({ measure: { executor: EXECUTOR, cache: true } }))),
      ...under("by-hand-uncached", recipe(targets({ measure: { executor: EXECUTOR } }))),
      ...under("unrestored", recipe(WRITES_UNSEEN)),
      ...under("exits", recipe({ ...withMetric(), "metric.ts": metric(REPORTS_REST, "process.exit(0)") })),
    });
    const { results, output } = workspace.run(["run-many", "-t", "measure", "score"]);
    expect(results, output).toEqual({
      inputs: "failed",
      defaults: "miss",
      "defaults:score": "failed",
      outputs: "failed",
      "by-hand": "failed",
      "by-hand-uncached": "miss",
      unrestored: "failed",
      exits: "failed",
    });
    expect(output).toContain('Remove "inputs" from the target in inputs/project.json');
    expect(output).toContain('Remove "inputs" from the target in defaults/project.json and from "targetDefaults"');
    expect(output).toContain('Remove "outputs" from the target in outputs/project.json');
    expect(output).toContain('"targets": { "measure": { "cache": false } }');
    expect(output).toContain("it wrote exp/inference/test/mine.txt, which a hit would not restore");
    expect(output).toContain("the run ended before it had a verdict");
    expect(existsSync(join(workspace.root, "rested"))).toBe(true);
  });

  it("stores nothing when a task that it does not depend on changes the hypotheses after hashing", () => {
    const workspace = workspaceWith({
      ...under(
        "r",
        recipe({
          ...inference(2, "model"),
          ...targets({
            infer: { command: "cp -r r/model/test r/exp/inference" },
            all: { dependsOn: ["infer"], command: "exit 0" },
          }),
        }),
      ),
    });
    const { results, output } = workspace.run(["run-many", "-t", "all", "measure", "--parallel=1"]);
    expect(results.r, output).toBe("failed");
    expect(output).toContain('"dependsOn": ["infer"]');
  });

  it("runs uncached with options on the command line, or with a configuration", () => {
    const other = { measure: { configurations: { other: { inferenceDir: "exp/other" } } } };
    const workspace = workspaceWith(under("r", recipe(targets(other))));
    for (const args of [
      ["r:measure", "--inference_dir=exp/other", "--revision=1234567"],
      ["r:measure", "-c", "other"],
    ]) {
      for (const errors of [2, 3]) {
        workspace.write(under("r", inference(errors, "exp/other")));
        const { status, output } = workspace.run(["run", ...args]);
        expect(status, output).toBe(0);
        expect(output).toContain("Not cached.");
        expect(workspace.scores("r/exp/other").test.WER).toBe(10 * errors);
      }
    }
    expect(workspace.run(["run", "r:measure", "--dryRun"]).output).toContain("exp/inference/test/hyp.scp");
    expect(existsSync(join(workspace.root, "r/exp/inference/metrics.json"))).toBe(false);
  });

  it("never replaces a linked exp/, and reruns a Command", () => {
    const command = "metrics: [{metric: {_target_: Command, command: [node, score.cjs], outputs: [X]}}]";
    const workspace = workspaceWith({
      ...under("early", recipe()),
      ...under("late", recipe()),
      ...under(
        "command",
        recipe({
          ...config(command),
          "score.cjs": 'console.log(require("./exp/x.cjs"))',
          "exp/x.cjs": `module.exports = '{"X": 1}'`,
        }),
      ),
    });
    const disk = folderWith();
    const link = (name: string) => {
      renameSync(join(workspace.root, name, "exp"), join(disk, name));
      symlinkSync(join(disk, name), join(workspace.root, name, "exp"), "junction");
    };
    link("early");
    const uncached = { early: "miss", late: "miss", command: "miss" };
    const first = workspace.measureAll();
    expect(first.results, first.output).toEqual(uncached);
    expect(first.output).toContain("early/exp is a symbolic link");

    link("late");
    workspace.write({ "command/exp/x.cjs": `module.exports = '{"X": 2}'` });
    for (const name of ["early", "late"]) workspace.remove(`${name}/exp/inference/metrics.json`);
    expect(workspace.measureAll().results).toEqual(uncached);
    expect(workspace.scores("command/exp/inference").test.X).toBe(2);
    for (const name of ["early", "late"]) {
      expect(lstatSync(join(workspace.root, name, "exp")).isSymbolicLink()).toBe(true);
      expect(workspace.scores(`${name}/exp/inference`).test.WER).toBe(10);
    }
  });

  it("refuses when the digest cannot start", () => {
    const workspace = workspaceWith({
      ...under("r", recipe()),
      "break.cjs": 'if (/nx-digest/.test(process.argv[1]) && process.env.BROKEN) throw new Error("broken");',
    });
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(workspace.root, "break.cjs"))}`, BROKEN: "1" };
    const [first, second] = [workspace.measureAll(env), workspace.measureAll(env)];
    expect(first.results).toEqual({ r: "failed" });
    expect(first.output).toContain("the digest did not run");
    expect(second.hashes.r).not.toBe(first.hashes.r);
  });
}

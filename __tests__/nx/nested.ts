import { expect, it } from "vitest";
import type { Files } from "../support/files.js";
import type { Setup } from "./matrix.js";
import { config, inference, recipe, targets, under } from "./recipes.js";
import { nxJson, type Workspace } from "./workspace.js";

export const [AN4, LIBRI] = ["libs/asr/egs/an4", "libs/asr/egs/libri"];

const TEST = { command: `node ${AN4}/model.cjs`, cache: true };
const INFER = {
  command: `node -e "require('fs').cpSync('${AN4}/model', '${AN4}/exp/inference', { recursive: true })"`,
};

/** ESPnet's layout: recipes inside a project, and another project that uses it. */
export const ESPNET: Files = {
  ...under("libs/asr", { ...targets({ test: TEST, infer: INFER }), "core.py": "" }),
  ...under(AN4, recipe({ "model.cjs": "", ...inference(2, "model") })),
  ...under(LIBRI, recipe()),
  "app/project.json": JSON.stringify({ implicitDependencies: ["asr"], targets: { test: TEST } }),
};

/** The tasks that a change to one file selects. */
export const affected = (workspace: Workspace, target: string, file: string): string[] =>
  Object.keys(workspace.run(["affected", "-t", target, `--files=${file}`]).results).sort();

export function nestedTests({ workspaceWith }: Pick<Setup, "workspaceWith">): void {
  it("leaves a recipe's files to the project around it", () => {
    const workspace = workspaceWith(ESPNET);
    const test = () => workspace.run(["run-many", "-t", "test", "measure"]);
    const first = test();
    expect(first.results, first.output).toEqual({
      "asr:test": "miss",
      "app:test": "miss",
      [AN4]: "miss",
      [LIBRI]: "miss",
    });
    expect(workspace.run(["run", `${AN4}:measure`]).results).toEqual({ [AN4]: "hit" });

    workspace.write({ [`${AN4}/model.cjs`]: "process.exit(1)" });
    workspace.settle();
    expect(test().results).toMatchObject({ "asr:test": "failed", "app:test": "failed" });
    expect(affected(workspace, "test", `${AN4}/model.cjs`)).toEqual(["app:test", "asr:test"]);
    expect(affected(workspace, "measure", "libs/asr/core.py")).toEqual([AN4, LIBRI]);
  });

  it("gives a recipe inside a project its options, and that project's infer", () => {
    const workspace = workspaceWith({
      ...ESPNET,
      "nx.json": nxJson({
        plugins: [{ plugin: "speech-measure/plugin", options: { dependsOn: ["infer"] } }],
        targetDefaults: { measure: { options: { outputDir: "{projectRoot}/exp/scores" } } },
      }),
      ...under(LIBRI, {
        ...config("gates: [{metric: WER, max: '${oc.env:LIMIT,50}'}]"),
        ...inference(3, "exp/other"),
        ...under(".speech-measure", targets({ measure: { options: { inferenceDir: "exp/other" } } })),
      }),
    });
    const first = workspace.measureAll();
    expect(first.results, first.output).toEqual({ [AN4]: "miss", [LIBRI]: "miss" });
    expect(workspace.scores(`${AN4}/exp/scores`).test.WER).toBe(20);
    expect(workspace.scores(`${LIBRI}/exp/scores`).test.WER).toBe(30);

    workspace.write({ [`${LIBRI}/.env`]: "LIMIT=40" });
    const unloaded = workspace.measureAll();
    expect(unloaded.results).toEqual({ [AN4]: expect.not.stringMatching("failed"), [LIBRI]: "failed" });
    expect(unloaded.output).toContain(`Move it into ${LIBRI}/.speech-measure/`);
    workspace.remove(`${LIBRI}/.env`);
    workspace.write({ [`${LIBRI}/.speech-measure/.env`]: "LIMIT=40" });
    expect(workspace.measureAll().results[LIBRI]).toBe("miss");
    expect(JSON.parse(workspace.read(`${LIBRI}/exp/scores/report.json`)).gates[0].max).toBe(40);
  });

  it("takes no files from a project that another plugin infers", () => {
    const workspace = workspaceWith({
      "nx.json": nxJson({ plugins: ["./python.cjs", "speech-measure/plugin"] }),
      "python.cjs": `exports.name = "python";
        exports.createNodes = exports.createNodesV2 = ["**/pyproject.toml", ([file]) =>
          [[file, { projects: { "libs/asr": { name: "asr", targets: { test: ${JSON.stringify(TEST)} } } } }]]];`,
      "tsconfig.base.json": "{}",
      "libs/asr/pyproject.toml": "",
      ...under(AN4, recipe({ "model.cjs": "" })),
      ...under("alone", recipe({ "model.py": "" })),
    });
    expect(affected(workspace, "test", `${AN4}/model.cjs`)).toEqual(["asr:test"]);
    expect(affected(workspace, "measure", `${AN4}/model.cjs`)).toEqual([AN4]);
    expect(affected(workspace, "measure", "alone/model.py")).toEqual(["alone"]);
  });
}

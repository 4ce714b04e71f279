import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { lacksBaseline } from "../../src/nx/not-checked.js";
import { taskOf } from "../../src/nx/options.js";
import { forecastPlan } from "../../src/plan/forecast.js";
import { type Files, folderWith } from "../support/files.js";
import { hypotheses, REF, recipe, targets, under } from "./recipes.js";
import { installOffline, nxJson, Workspace } from "./workspace.js";

const measuring = (options: object) => targets({ measure: { executor: "speech-measure:measure", options } });
const table = (hyp: string) => `${JSON.stringify({ text: "a b c d", pred_text: hyp })}\n`;

/** Git ignores every input, so only the digest can see one change. */
function workspaceWith(files: Files): Workspace {
  const ignored = "node_modules\n.nx\nexp\nmeasure-results\n";
  const workspace = new Workspace(folderWith({ "nx.json": nxJson(), ".gitignore": ignored, ...files }));
  installOffline(workspace.root);
  return workspace;
}

it("caches and restores a run on given files, until one of them changes", { timeout: 240_000 }, () => {
  const files = { "exp/ref.txt": REF, "exp/hyp.txt": hypotheses(1), "exp/rules.yaml": "drop: [um]" };
  const options = { ref: "exp/ref.txt", hyp: "exp/hyp.txt", cleanTypes: ["exp/rules.yaml"], max: ["WER=25"] };
  const workspace = workspaceWith({
    ...under("ref", { ...files, ...measuring(options) }),
    ...under("hyp", { ...files, ...measuring(options) }),
    ...under("rules", { ...files, ...measuring(options) }),
    ...under("table", { "exp/results.jsonl": table("a b c x"), ...measuring({ hyp: "exp/results.jsonl" }) }),
    ...under("folders", {
      "exp/refs/one.txt": "a b c d",
      "exp/hyps/one.txt": "a b c x",
      ...measuring({ ref: "exp/refs", hyp: "exp/hyps" }),
    }),
  });
  const names = ["ref", "hyp", "rules", "table", "folders"];
  const all = (result: string) => Object.fromEntries(names.map((name) => [name, result]));
  const rates = () => names.map((name) => workspace.scores(`${name}/measure-results`).test.WER);
  const first = workspace.measureAll();
  expect(first.results, first.output).toEqual(all("miss"));
  expect(rates()).toEqual([10, 10, 10, 25, 25]);

  const alignment = workspace.read("hyp/measure-results/test/wer_alignment");
  for (const name of names) workspace.remove(`${name}/measure-results`);
  expect(workspace.measureAll().results).toEqual(all("hit"));
  expect(rates()).toEqual([10, 10, 10, 25, 25]);
  expect(workspace.read("hyp/measure-results/test/wer_alignment")).toBe(alignment);

  workspace.write({
    "ref/exp/ref.txt": REF.replace("j", "q"),
    "hyp/exp/hyp.txt": hypotheses(3),
    "rules/exp/rules.yaml": "replace: {x: a}",
    "table/exp/results.jsonl": table("a b x x"),
    "folders/exp/hyps/one.txt": "a x x x",
  });
  expect(workspace.measureAll().results).toEqual({ ...all("miss"), hyp: "failed" });
  expect(rates()).toEqual([20, 30, 0, 50, 75]);
});

it("restores what the default metrics of a recipe's system write", { timeout: 120_000 }, () => {
  const workspace = workspaceWith(
    under("st", recipe({ "run.py": "from espnet3.systems.esp2_st.system import STSystem" })),
  );
  const written = () =>
    readdirSync(join(workspace.root, "st/exp/inference"), { recursive: true, encoding: "utf8" }).sort();
  const inputs = written();
  const first = workspace.measureAll();
  expect(first.results, first.output).toEqual({ st: "miss" });
  expect(workspace.scores("st/exp/inference").test).toHaveProperty("BLEU");
  const after = written();
  expect(after.filter((name) => name.includes("bleu"))).not.toEqual([]);
  for (const name of after.filter((each) => !inputs.includes(each))) workspace.remove(`st/exp/inference/${name}`);
  expect(workspace.measureAll().results).toEqual({ st: "hit" });
  expect(written()).toEqual(after);
});

it("foresees the file of rows, and a drift gate with no baseline", () => {
  const task = taskOf(folderWith(), "asr", { hyp: "a.csv", rows: "rows.csv", maxDrift: ["WER=1"] }, {});
  expect(forecastPlan(task.options, task.host).policy.rows).toBe("rows.csv");
  expect(lacksBaseline(task)).toBe(true);
});

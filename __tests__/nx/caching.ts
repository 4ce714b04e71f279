import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import type { Files } from "../support/files.js";
import { modelPath } from "../text/pieces/models.js";
import type { Setup } from "./matrix.js";
import { config, hypotheses, inference, metric, REF, recipe, targets, under, withMetric } from "./recipes.js";

const INFER = {
  "infer.cjs": 'require("fs").cpSync("model", "exp/inference", { recursive: true });',
  ...targets({
    infer: { command: "node infer.cjs", options: { cwd: "{projectRoot}" } },
    measure: { dependsOn: ["infer"] },
  }),
};
const inferring = (errors: number): Files => ({ ...config(), ...INFER, ...inference(errors, "model") });
const all = (names: string[], result: string) => Object.fromEntries(names.map((name) => [name, result]));
const wer = (options: string) => `metrics: [{metric: {_target_: WER, ${options}}, inputs: {ref: ref, hyp: hyp}}]`;

/** For each recipe: its files, a change, and the scores before and after. */
const CHANGES: Record<string, [Files, Files, object, object]> = {
  edited: [recipe(), inference(2), { test: { WER: 10 } }, { test: { WER: 20 } }],
  inferred: [inferring(1), inference(3, "model"), { test: { WER: 10 } }, { test: { WER: 30 } }],
  grown: [
    inferring(1),
    { "model/dev/ref.scp": REF, "model/dev/hyp.scp": hypotheses(4) },
    { test: { WER: 10 } },
    { dev: { WER: 40 } },
  ],
  model: [
    recipe({
      ...config("metrics: [{metric: {_target_: TER, bpemodel: exp/bpe.model}, inputs: {ref: ref, hyp: hyp}}]"),
      "exp/bpe.model": readFileSync(modelPath("abc")),
    }),
    { "exp/bpe.model": readFileSync(modelPath("unigram")) },
    { test: { TER: 5.88 } },
    { test: { TER: 11.76 } },
  ],
  custom: [
    recipe({
      ...withMetric(),
      ...targets({ measure: { options: { reads: [] } } }),
      "metric.ts": metric('import { n } from "./exp/n.js";', "n"),
      "exp/n.ts": "export const n: number = 1;",
    }),
    { "exp/n.ts": "export const n: number = 2;" },
    { test: { value: 1 } },
    { test: { value: 2 } },
  ],
  included: [
    recipe({
      ...config("defaults: [../exp/base, _self_]"),
      "exp/base.yaml": wer(""),
      "exp/inference/test/hyp.scp": REF.replace("a", "A"),
    }),
    { "exp/base.yaml": wer("clean_types: [basic]") },
    { test: { WER: 10 } },
    { test: { WER: 0 } },
  ],
  moved: [
    recipe({
      "conf/metrics.yaml": "defaults: [../exp/base]",
      "exp/base.yaml": "inference_dir: exp/inference",
      ...inference(2, "exp/other"),
    }),
    { "exp/base.yaml": "inference_dir: exp/other" },
    { test: { WER: 10 } },
    {},
  ],
  option: [
    recipe(targets({})),
    targets({ measure: { options: { html: true } } }),
    { test: { WER: 10 } },
    { test: { WER: 10 } },
  ],
};

export function cachingTests({ workspaceWith }: Setup): void {
  it("hits on an unchanged run, restores its files, and misses after each change", () => {
    const names = Object.keys(CHANGES);
    const filesAt = (step: 0 | 1) => Object.assign({}, ...names.map((name) => under(name, CHANGES[name][step])));
    const workspace = workspaceWith(filesAt(0));
    const expectScores = (step: 2 | 3) => {
      for (const name of names)
        expect(workspace.scores(`${name}/exp/inference`), name).toMatchObject(CHANGES[name][step]);
    };
    const first = workspace.measureAll();
    expect(first.results, first.output).toEqual(all(names, "miss"));
    expectScores(2);

    const alignment = workspace.read("edited/exp/inference/test/wer_alignment");
    workspace.settle();
    for (const path of ["edited/exp/inference/metrics.json", "edited/exp/inference/test/wer_alignment", "inferred/exp"])
      workspace.remove(path);
    const mine = { "edited/exp/inference/report.html": "mine", "edited/exp/inference/test/notes.txt": "mine" };
    workspace.write(mine);
    expect(workspace.measureAll().results).toEqual(all(names, "hit"));
    expectScores(2);
    expect(workspace.read("edited/exp/inference/test/wer_alignment")).toBe(alignment);
    expect(workspace.read("inferred/exp/inference/test/wer_alignment")).toBe(alignment);
    for (const path of Object.keys(mine)) expect(workspace.read(path)).toBe("mine");

    workspace.write(filesAt(1));
    const changed = workspace.measureAll();
    expect(changed.results, changed.output).toEqual(all(names, "miss"));
    expectScores(3);
    expect(workspace.scores("moved/exp/other").test.WER).toBe(20);

    // The daemon does not watch git-ignored files, so its graph may still have the old outputs of `moved`.
    workspace.settle();
    for (const path of ["moved/exp/other/metrics.json", "grown/exp"]) workspace.remove(path);
    workspace.write(under("option", CHANGES.option[0]));
    // The daemon now recomputes its graph unasked.
    workspace.settle();
    expect(workspace.measureAll().results).toMatchObject({ grown: "hit", option: "miss" });
    expect(workspace.scores("moved/exp/other").test.WER).toBe(20);
    expect(workspace.read("grown/exp/inference/dev/wer_alignment")).toContain("WER: 40.00");
    expect(existsSync(join(workspace.root, "option/exp/inference/report.html"))).toBe(false);
  });

  it("follows a baseline in a folder or at a git ref, and variables from the shell or a .env file", () => {
    const gated = (baseline: string) => config(`baseline: ${baseline}\ngates: [{metric: WER, max_regression: 1}]`);
    const limited = config("gates: [{metric: WER, max: 5, test_sets: '${oc.env:GATED,dev}'}]");
    const twoSets = { "exp/inference/dev/ref.scp": REF, "exp/inference/dev/hyp.scp": REF };
    const workspace = workspaceWith({
      ".gitignore": "node_modules\n.nx\nexp\n!/ref/exp\n",
      ...under("folder", recipe({ ...gated("exp/old"), ...inference(2, "exp/old") })),
      ...under("ref", recipe({ ...gated("git:base"), ...inference(0) })),
      ...under(
        "shell",
        recipe({ ...twoSets, ...config("gates: [{metric: WER, max: 5, test_sets: '${oc.env:SETS,dev}'}]") }),
      ),
      ...under("dotenv", recipe({ ...twoSets, ...limited })),
    });
    const names = ["folder", "ref", "shell", "dotenv"];
    workspace.commit();
    workspace.write(under("ref", inference(1)));
    workspace.commit();
    workspace.git("branch", "base");
    const first = workspace.measureAll();
    expect(first.results, first.output).toEqual(all(names, "miss"));
    expect(workspace.measureAll().results).toEqual(all(names, "hit"));

    workspace.write({ ...under("folder", inference(0, "exp/old")), "dotenv/.env": "GATED=test" });
    workspace.git("branch", "--force", "base", "HEAD~");
    expect(workspace.measureAll({ SETS: "test" }).results).toEqual(all(names, "failed"));
    for (const name of ["folder", "ref"]) {
      expect(JSON.parse(workspace.read(`${name}/exp/inference/report.json`)).results[0].baseline.value).toBe(0);
    }
  });

  it("gives a task the same hash in another checkout, where nothing has been inferred", () => {
    const files = { ...under("a", inferring(1)), ...under("b", CHANGES.custom[0]) };
    const [here, there] = [workspaceWith({ ...files, ...under("a", inference(2)) }), workspaceWith(files)];
    const { hashes } = here.measureAll();
    expect(Object.keys(hashes).sort()).toEqual(["a", "b"]);
    expect(there.measureAll().hashes).toEqual(hashes);
  });
}

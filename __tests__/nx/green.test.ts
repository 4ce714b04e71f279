import { expect, it } from "vitest";
import { folderWith } from "../support/files.js";
import { config, inference, metric, REF, recipe, targets, under, withMetric } from "./recipes.js";
import { installOffline, nxJson, Workspace } from "./workspace.js";

const MAX = "gates: [{metric: WER, max: 50}]";
const withOptions = (options: object) => targets({ measure: { options } });
const crashing =
  'static inputs = [new Field("hyp", "text")]; update({ hyp }) { hyp.forEach(async (text) => JSON.parse(text)); }';

it("fails a task for each rule of a green check", () => {
  const workspace = new Workspace(folderWith());
  installOffline(workspace.root);
  workspace.write({
    "nx.json": nxJson(),
    ...under("asked", recipe({ ...config(MAX), ...withOptions({ expDir: "does/not/exist" }) })),
    ...under(
      "yardstick",
      recipe({ ...config(`${MAX}\nbaseline: old`), ...inference(1, "old"), "old/test/ref.scp": REF.replace("e", "q") }),
    ),
    ...under(
      "ran",
      recipe({
        ...config("gates: [{metric: WER, max_regression: 1}]\nbaseline: b.json"),
        "b.json": '{"x": {"test": {"v": 1}}}',
      }),
    ),
    ...under("good", recipe(config(`${MAX}\nmetrics: [{metric: {_target_: WER}, inputs: {ref: ref, hyp: ref}}]`))),
    ...under(
      "hidden",
      recipe({
        ...withMetric("", "[hyp]"),
        "metric.ts": metric("", "1", crashing),
        ...withOptions({ transcripts: "hide" }),
      }),
    ),
    ...under("sound", recipe(config(MAX))),
  });
  const { results, output } = workspace.run(["run-many", "-t", "measure"]);
  expect(results, output).toEqual({
    asked: "failed",
    yardstick: "failed",
    ran: "failed",
    good: "failed",
    hidden: "failed",
    sound: "miss",
  });
  for (const words of [
    "--exp_dir cannot move it",
    "(1 edited)",
    "the baseline lacks it",
    "too good",
    "hidden with the transcripts",
  ]) {
    expect(output).toContain(words);
  }
  // These two may show their worst utterance.
  expect(output.replace(/^.*(sound|ran):.*$/gm, "")).not.toContain("b c d e");
});

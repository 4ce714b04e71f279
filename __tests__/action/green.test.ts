import { expect, it } from "vitest";
import { configWith, outputs, Project, QUICK, withMetric } from "./support/project.js";

const inputs = { ...QUICK, comment: "never" };
const REF = String(outputs(0)["exp/test/ref.scp"]);
const GATES = "{metric: WER, max_regression: 1}";
const selfScored = configWith(GATES, "metrics: [{metric: {_target_: WER}, inputs: {ref: ref, hyp: ref}}]");

it.each([
  ["what was asked for is scored", { inputs: { "exp-dir": "does/not/exist" } }, "broken", "exp-dir cannot move it"],
  [
    "the yardstick is the baseline's",
    { files: { "exp/test/ref.scp": REF.replace("walrus", "seal") } },
    "failed",
    "(1 edited)",
  ],
  [
    "a check that was asked for ran",
    { inputs: { baseline: "b.json" }, files: { "b.json": '{"x": {"test": {"v": 1}}}' } },
    "failed",
    "the baseline lacks it",
  ],
  ["a score that is too good passes no gate", { files: selfScored }, "failed", "too good"],
  [
    "hidden stays hidden",
    { inputs: { transcripts: "hide" }, files: withMetric("hyp.forEach(async (text) => JSON.parse(text))") },
    "broken",
    "hidden with the transcripts",
  ],
])("%s", async (rule, job: any, verdict, words) => {
  const { pull } = await Project.withBaseline();
  const step = await pull
    .push({})
    .step({ inputs: { ...inputs, ...job.inputs }, files: { ...outputs(2), ...job.files } });
  expect(step).toMatchObject({ status: 1, outputs: { verdict } });
  expect(step.errors.join()).toContain(words);
  if (rule === "hidden stays hidden") expect(JSON.stringify(step)).not.toMatch(/purple|walrus/);
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { PROJECT } from "../support/shared.js";
import { GATED, git, outputs, Project } from "./support/project.js";

it("follows a pull request from a regression to its fix, and ignores a fork's artifact", async () => {
  const project = await Project.start();
  const push = project.push(GATED);
  const onMain = await push.step({ files: outputs(2) });
  expect(onMain).toMatchObject({ status: 0, outputs: { passed: "true", verdict: "not checked" } });
  expect(push.artifacts.map(({ name }) => name)).toEqual(["speech-measure"]);

  // The fork's branch is called main too, and its run is at the very commit of the base.
  const forkRun = project.forkPull().push();
  await forkRun.step({ files: outputs(15), inputs: { comment: "never" } });
  forkRun.artifacts[0].workflow_run.head_sha = push.sha;
  forkRun.record.event = "push";

  const pull = project.pull();
  const regressed = await pull.push().step({ files: outputs(9) });
  expect(regressed).toMatchObject({ status: 1, outputs: { passed: "false", verdict: "failed" } });
  expect(regressed.errors).toEqual([expect.stringContaining("WER on test rose by 7.00 points")]);
  expect(pull.comments).toHaveLength(1);
  const [red] = pull.comments;
  expect(red).toContain("❌ **Failed**");
  expect(red).toContain("| test | WER | 20 | 2.00 | **9.00** | **+7.00** |");
  expect(red).toContain(push.sha.slice(0, 7));
  expect(red).toContain("add the label measure-accepted");
  expect(red).toContain("marmalade");
  expect(red).toContain(regressed.summary);
  const { id } = project.github.comments[0];

  const fixed = await pull.push().step({ files: outputs(1) });
  expect(fixed).toMatchObject({ status: 0, errors: [], warnings: [], outputs: { verdict: "passed" } });
  expect(project.github.comments).toMatchObject([{ id, body: expect.stringContaining("✅ **Passed**") }]);
  expect(readFileSync(fixed.outputs["metrics-path"], "utf8")).toBe(fixed.outputs.metrics);
  expect(JSON.parse(readFileSync(fixed.outputs["report-path"], "utf8")).results[0].baseline.value).toBe(2);
});

it("writes the comment that the example shows", async () => {
  const recipe = join(PROJECT, "examples", "recipe");
  const copy = (from: string, to = from) => {
    const names = git(join(recipe, from), "ls-files").split("\n");
    return Object.fromEntries(names.map((name) => [join(to, name), readFileSync(join(recipe, from, name))]));
  };
  const project = await Project.start();
  project.push({ ...copy("conf"), ...copy("data"), ...copy("exp/inference") });
  const pull = project.pull();
  const step = await pull.push(copy("exp/regressed", "exp/inference")).step({ inputs: { baseline: "auto" } });
  expect(step.status).toBe(1);
  await expect(pull.comments[0]).toMatchFileSnapshot("../../examples/workflows/comment.md");
});

import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { digestOf } from "./support/github.js";
import { outputs, Project, QUICK, type Run } from "./support/project.js";

const commentFor = (project: Project, run: Run) =>
  project.on("workflow_run", { workflow_run: run.record }).step({ inputs: { mode: "comment" }, ref: null });

it("gates a fork with its read-only token, and comments from its artifact, which is only ever data", async () => {
  const { project, github } = await Project.withBaseline();
  const pull = project.forkPull();
  const run = pull.push();
  github.permissions["pull-requests"] = "read";
  const step = await run.step({ inputs: { html: "false" }, files: outputs(9) });
  expect(step).toMatchObject({ status: 1, outputs: { verdict: "failed" } });
  expect(step.warnings).toEqual([expect.stringMatching(/"pull-requests: write".*mode: comment/)]);

  github.permissions["pull-requests"] = "write";
  expect(await commentFor(project, run)).toMatchObject({ status: 0 });
  expect(pull.comments).toEqual([expect.stringMatching(/\*\*Failed\*\*[\s\S]*\+7\.00[\s\S]*measure-accepted/)]);

  const [artifact] = run.artifacts;
  const files = github.filesOf(artifact);
  const forge = (changes: object) => {
    const report = { ...JSON.parse(Buffer.from(files["report.json"]).toString()), ...changes };
    artifact.zip = zipSync({ ...files, "report.json": Buffer.from(JSON.stringify(report)) });
    artifact.digest = digestOf(artifact.zip);
    return commentFor(project, run);
  };
  await forge({ reason: "@lab [click](http://127.0.0.1) <img> <!-- speech-measure-other ", pull: 1 });
  expect(pull.comments[0]).toContain("click");
  expect(pull.comments[0].replace(/`[^`\n]+`/g, "")).not.toMatch(/@lab|click|<img|<!-- speech-measure-other/);
  expect(await forge({ results: "many" })).toMatchObject({ status: 1 });
  expect(github.comments).toMatchObject([{ pull: pull.record.number, body: expect.stringContaining("**Broken**") }]);

  // The second attempt fails before the step, and leaves the first one's artifact behind.
  run.again().startJob("measure");
  await forge({});
  expect(pull.comments).toEqual([expect.stringContaining("The run left no artifact")]);
});

it("leaves the comment of a job that could write its own", async () => {
  const { project, pull } = await Project.withBaseline();
  const run = pull.push();
  await run.step({ inputs: QUICK, files: outputs(9) });
  const [written] = pull.comments;
  expect(await commentFor(project, run)).toMatchObject({ status: 0 });
  expect(pull.comments).toEqual([written]);

  const skipped = pull.run("labeled");
  skipped.record.conclusion = "skipped";
  expect(await commentFor(project, skipped)).toMatchObject({ status: 0 });
  expect(pull.comments).toEqual([written]);
});

import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { configWith, GATED, outputs, Project, QUICK, type Run } from "./support/project.js";

const verdict = async (run: Run, errors: number, inputs = {}) =>
  (await run.step({ inputs: { ...QUICK, ...inputs }, files: outputs(errors) })).outputs.verdict;

it("accepts what was there when the label was added, in the queue and on main too, and nothing worse", async () => {
  const { project, pull } = await Project.withBaseline();
  const run = pull.push();
  // The rerun's event has no label.
  pull.label();
  expect(await verdict(run.again(), 6)).toBe("accepted");
  expect(pull.comments).toEqual([expect.stringMatching(/Accepted: WER on test rose by 4.00[\s\S]*with the label/)]);

  const worse = pull.push();
  expect(await verdict(worse, 7)).toBe("failed");
  expect(pull.comments[0]).toContain("remove the label and add it again");
  expect(await verdict(pull.push(), 5)).toBe("accepted");
  expect(await verdict(pull.enqueue(), 6)).toBe("accepted");
  expect(await verdict(pull.enqueue(), 7)).toBe("failed");
  const merged = pull.merge();
  expect(await verdict(merged, 6)).toBe("accepted");
  expect(await verdict(project.on("workflow_run", { workflow_run: merged.record }), 6)).toBe("accepted");
});

it("accepts a pull request that has no baseline, for the values that its comment showed", async () => {
  const pull = (await Project.start()).pull();
  expect(await verdict(pull.push(GATED), 4)).toBe("failed");
  pull.label("Measure-Accepted");
  expect(await verdict(pull.push(), 4)).toBe("accepted");
  expect(await verdict(pull.push(), 5)).toBe("failed");
});

it("holds a limit against the label, and believes the API and not the event", async () => {
  const { pull } = await Project.withBaseline();
  pull.push();
  pull.label();
  const run = pull.run("labeled", { label: { name: "measure-accepted" } });
  expect(await verdict(run, 9, { max: "WER=5" })).toBe("failed");
  expect(pull.comments[0]).toContain("Accepted: WER on test rose");
  pull.record.labels = [];
  expect(await verdict(run.again(), 9)).toBe("failed");
});

it("accepts nothing in the queue where a job that can comment has not", async () => {
  const { project, pull } = await Project.withBaseline();
  const quiet = { comment: "on-regression" };
  pull.label();
  expect(await verdict(pull.push(), 2, quiet)).toBe("passed");
  expect(pull.comments).toEqual([]);
  expect(await verdict(pull.enqueue(), 19, quiet)).toBe("failed");
  expect(await verdict(pull.enqueue(), 19, { comment: "never" })).toBe("accepted");
  pull.record.user = { login: "dependabot[bot]" };
  expect(await verdict(pull.enqueue(), 19, quiet)).toBe("failed");
  const fork = project.forkPull();
  fork.push();
  fork.label();
  expect(await verdict(fork.enqueue(), 19, quiet)).toBe("accepted");
});

it("records an accepted change of gates under comment: on-regression, for the queue", async () => {
  const { pull } = await Project.withBaseline(configWith("{metric: WER, max: 10}"));
  const quiet = { comment: "on-regression", baseline: "none" };
  const run = pull.push(configWith("{metric: WER, max: 12}"));
  pull.label();
  expect(await verdict(run, 2, quiet)).toBe("accepted");
  expect(await verdict(pull.enqueue(), 2, quiet)).toBe("accepted");
});

it("names the kind of error in a check, and accepts no more of that kind", async () => {
  const { pull } = await Project.withBaseline();
  const run = pull.push(
    configWith("{metric: WER, max_regression: 50}, {metric: WER, of: substitutions, max_regression: 1}"),
  );
  pull.label();
  const step = await run.step({ inputs: QUICK, files: outputs(6) });
  const { checks } = JSON.parse(readFileSync(step.outputs["report-path"], "utf8"));
  expect(checks).toContainEqual(
    expect.objectContaining({ kind: "regression", status: "accepted", of: "substitutions" }),
  );
  expect(await verdict(pull.push(), 5)).toBe("accepted");
  expect(await verdict(pull.push(), 7)).toBe("failed");
});

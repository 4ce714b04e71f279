import { expect, it } from "vitest";
import { configWith, GATED, outputs, Project, QUICK, Run } from "./support/project.js";

const inputs = { ...QUICK, comment: "never" };
const PATH = ".github/workflows/measure.yml";
const USES = "steps:\n  - uses: OWNER/speech-measure@COMMIT\n";
const REUSES = "jobs:\n  a:\n    uses: lab/shared/.github/workflows/asr.yml@main\n";
const env = { GITHUB_WORKFLOW_REF: `lab/asr/${PATH}@refs/pull/1/merge` };

it.each([
  ["adds the step to a workflow", { [PATH]: "# uses: OWNER/speech-measure@COMMIT\n" }, USES, "not checked"],
  ["adds a workflow that calls another repository's", {}, REUSES, "not checked"],
  ["edits a workflow that calls another repository's", { [PATH]: `${REUSES}\n` }, REUSES, "failed"],
  ["moves the step to a new workflow", { ".github/workflows/old.yml": USES }, USES, "failed"],
])("with no baseline, judges a pull request that %s", async (_, base, workflow, verdict) => {
  const project = await Project.start();
  project.push({ ...GATED, ...base });
  const run = project.pull().push({ [PATH]: workflow });
  expect((await run.step({ inputs, env, files: outputs(2) })).outputs.verdict).toBe(verdict);
});

it("holds the adopting pull request to its limits, and to its base's gates", async () => {
  const project = await Project.start();
  project.push(configWith("{metric: WER, max: 10}"));
  const run = project.pull().push({ [PATH]: USES, ...GATED });
  expect((await run.step({ inputs: { ...inputs, max: "CER=1" }, files: outputs(9) })).errors).toEqual([
    expect.stringContaining("above the limit of 1"),
    expect.stringContaining("looser"),
  ]);
});

it("gives a step that works once the baseline has expired", async () => {
  const { project, baseline, pull } = await Project.withBaseline({ [PATH]: USES });
  baseline.expired = true;
  const run = pull.push();
  const job = { inputs, files: outputs(2) };
  expect((await run.step(job)).errors).toEqual([expect.stringMatching(/on main.*by hand.*run this job again/)]);
  await project.on("workflow_dispatch").publish(outputs(2));
  expect((await run.again().step(job)).outputs.verdict).toBe("passed");
});

it("compares a release branch's pull request with main where it left that, until the branch has its own", async () => {
  const { project } = await Project.withBaseline();
  const release = project.pull("release");
  release.push(configWith("{metric: WER, max_regression: 1}, {metric: WER, max: 10}"));
  await project.push().publish(outputs(19));
  const run = project.stackOn(release).push(GATED);
  const step = await run.step({ inputs, files: outputs(3) });
  expect(step.summary).toContain("| 2.00 | **3.00** |");
  expect(step.errors).toEqual([expect.stringContaining("it had max: 10")]);
  await new Run(project, "push", release.record.head.sha, "refs/heads/release", {}).publish(outputs(4));
  expect((await run.step({ inputs, files: outputs(3) })).summary).toContain("| 4.00 | 3.00 |");
});

it("keeps the history of committed outputs, whose base is scored again", async () => {
  const project = await Project.start();
  const onMain = { inputs: { html: "false" } };
  const best = project.push({ ...configWith("{metric: WER, max_regression: 1, max_drift: 2}"), ...outputs(2) });
  await best.step(onMain);
  expect((await project.push(outputs(3)).step(onMain)).outputs.verdict).toBe("passed");
  // This commit's run has not finished.
  project.push(outputs(4));
  const run = project.pull().push(outputs(5));
  const drifted = [expect.stringContaining(`drifted by 3.00 points since ${best.sha.slice(0, 7)}`)];
  expect((await run.step({ inputs })).errors).toEqual(drifted);
  expect((await run.step({ inputs: { ...inputs, baseline: "git:main" } })).errors).toEqual(drifted);
  delete project.github.permissions.actions;
  expect(await run.step({ inputs })).toMatchObject({ status: 1, errors: [expect.stringContaining("actions: read")] });
});

it("names a committed base that has no artifact as the start of the history", async () => {
  const project = await Project.start();
  const base = project.push({ ...configWith("{metric: WER, max_drift: 2}"), ...outputs(2) });
  const { errors } = await project.pull().push(outputs(5)).step({ inputs });
  expect(errors).toEqual([expect.stringContaining(`drifted by 3.00 points since ${base.sha.slice(0, 7)} (2.00)`)]);
});

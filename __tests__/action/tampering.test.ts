import { expect, it } from "vitest";
import { configWith, GATED, outputs, Project, QUICK } from "./support/project.js";

const inputs = { ...QUICK, comment: "never" };
const naming = (baseline: string, gates = "{metric: WER, max_regression: 1}") =>
  configWith(gates, `baseline: ${baseline}\n`);

it("fails a pull request that drops its gates, whether or not there is a baseline", async () => {
  const { baseline, pull } = await Project.withBaseline();
  const run = pull.push(configWith(""));
  const job = { inputs, files: outputs(9) };
  expect(await run.step(job)).toMatchObject({ status: 1, errors: [expect.stringContaining("looser")] });
  baseline.expired = true;
  expect(await run.step(job)).toMatchObject({
    status: 1,
    errors: [expect.stringContaining("looser")],
    outputs: { verdict: "failed" },
  });
  pull.label();
  expect(await run.step(job)).toMatchObject({ status: 0, summary: expect.stringContaining("looser") });
});

it("uses the baseline that main's config names", async () => {
  const { pull } = await Project.withBaseline({ ...naming("golden"), ...outputs(5, { folder: "golden" }) });
  const { summary } = await pull.push().step({ inputs, files: outputs(4) });
  expect(summary).toContain("| 5.00 | 4.00 |");
});

const PINNED = { ...naming("golden"), ...outputs(2, { folder: "golden" }), ...outputs(3) };

it.each([
  ["names another", { ...naming("worse"), ...outputs(9, { folder: "worse" }) }],
  ["names none", GATED],
  ["changes its hypotheses", outputs(9, { folder: "golden" })],
  ["adds a file to it", { "golden/README.md": "" }],
  ["respells the gate", naming("golden", "{metric: WER, max_regression: 1, test_sets: [test]}")],
])("holds a pull request to the base's named baseline where it %s", async (_, change) => {
  const { pull } = await Project.withBaseline(PINNED);
  const step = await pull.push({ ...change, ...outputs(4) }).step({ inputs });
  expect(step).toMatchObject({ status: 1, summary: expect.stringContaining("| 2.00 | **4.00** |") });
});

it("holds it to a named baseline that the job downloads", async () => {
  const { pull } = await Project.withBaseline({ ...naming("golden"), ...outputs(3) });
  const run = pull.push({ "golden/README.md": "", ...outputs(4) });
  expect((await run.step({ inputs, files: outputs(2, { folder: "golden" }) })).summary).toContain(
    "| 2.00 | **4.00** |",
  );
});

it.each([
  ["is looser than the baseline", PINNED, naming("golden", "{metric: WER, max_regression: 5}")],
  ["nothing at gone", { ...naming("gone"), ...outputs(3) }, GATED],
  ["Cannot fetch gone", { ...naming("git:gone"), ...outputs(3) }, GATED],
])("needs the label beside a named baseline: %s", async (message, base, change) => {
  const { pull, github } = await Project.withBaseline(base);
  const run = pull.push(change);
  const job = { inputs, env: { GITHUB_SERVER_URL: github.url } };
  expect(await run.step(job)).toMatchObject({ status: 1, errors: [expect.stringContaining(message)] });
  pull.label();
  expect(await run.step(job)).toMatchObject({ status: 0 });
});

it.each([
  ["{metric: WER, max: 8}", "passed"],
  ["{metric: WER, max: 10, test_sets: [t*]}", "passed"],
  ["{metric: WER, max: 12}", "failed"],
  ["{metric: WER, max: 8, of: insertions}", "failed"],
])("with no baseline, judges %s in place of max: 10 as %s", async (gate, verdict) => {
  const project = await Project.start();
  project.push(configWith("{metric: WER, max: 10}"));
  const run = project.pull().push(configWith(gate));
  expect((await run.step({ inputs: { ...inputs, baseline: "none" }, files: outputs(2) })).outputs.verdict).toBe(
    verdict,
  );
});

it("does not let git:main compare a push to main with itself, or with a later one", async () => {
  const project = await Project.start();
  project.push({ ...naming("git:main"), ...outputs(2) });
  const run = project.push(outputs(19));
  const failed = { status: 1, summary: expect.stringContaining("| 2.00 | **19.00** |") };
  expect(await run.step({ inputs })).toMatchObject(failed);
  expect(await run.step({ inputs: { ...inputs, baseline: `git:${run.sha}` } })).toMatchObject(failed);
  project.push();
  expect(await run.step({ inputs })).toMatchObject(failed);
});

it("compares with the base's artifact where inference-dir names another committed folder", async () => {
  const project = await Project.start();
  const base = project.push({ ...GATED, ...outputs(2), ...outputs(9, { folder: "exp2" }) });
  await base.step({ inputs: { "inference-dir": "exp" } });
  const other = await project
    .pull()
    .push()
    .step({ inputs: { ...inputs, "inference-dir": "exp2" } });
  expect(other).toMatchObject({ status: 1, summary: expect.stringContaining("| 2.00 | **9.00** |") });
  // The same folder is still taken from the base itself, and not from an older artifact.
  project.push(outputs(5));
  const same = await project
    .pull()
    .push()
    .step({ inputs: { ...inputs, "inference-dir": "exp" } });
  expect(same.summary).toContain("| 5.00 | 5.00 |");
});

it("follows a committed folder that the config renames", async () => {
  const project = await Project.start();
  project.push({ ...GATED, ...outputs(2) });
  const config = { "conf/metrics.yaml": GATED["conf/metrics.yaml"].replace("exp", "exp2") };
  const run = project.pull().push({ ...config, ...outputs(3, { folder: "exp2" }) });
  expect(await run.step({ inputs })).toMatchObject({ status: 0, summary: expect.stringContaining("| 2.00 | 3.00 |") });
});

it("does not let git:HEAD compare a pull request with itself", async () => {
  const { pull } = await Project.withBaseline({ ...naming("git:HEAD"), ...outputs(3) });
  expect((await pull.push(outputs(9)).step({ inputs })).summary).toContain("| 3.00 | **9.00** |");
});

it("does not compare another committed folder with itself", async () => {
  const { pull } = await Project.withBaseline({ ...outputs(2), ...outputs(9, { folder: "worse" }) });
  const config = { "conf/metrics.yaml": GATED["conf/metrics.yaml"].replace("exp", "worse") };
  expect((await pull.push(config).step({ inputs })).summary).toContain("| 2.00 | **9.00** |");
});

it("fetches the branch of a git baseline, and keeps the recipe's gates under inference-dir", async () => {
  const project = await Project.start();
  project.push({ ...GATED, ...outputs(2) });
  const run = project.pull().push(outputs(9));
  const step = await run.step({ inputs: { ...inputs, baseline: "git:main", "inference-dir": "exp" } });
  expect(step).toMatchObject({ status: 1, summary: expect.stringContaining("| 2.00 | **9.00** |") });
});

it("refuses pull_request_target, and publishes nothing from it", async () => {
  const { pull } = await Project.withBaseline(outputs(2));
  const run = pull.run("opened", {}, "pull_request_target");
  expect(await run.step()).toMatchObject({ status: 1, errors: [expect.stringContaining("Use pull_request")] });
  expect([...run.artifacts, ...pull.comments]).toEqual([]);
});

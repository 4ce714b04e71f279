import { expect, it } from "vitest";
import { configWith, GATED, outputs, Project, QUICK } from "./support/project.js";
import { slowIt } from "./support/runner.js";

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
    errors: [expect.stringMatching(/removes or changes the gates on WER.*measure-accepted/)],
  });
  pull.label();
  expect(await run.step(job)).toMatchObject({ status: 0, summary: expect.stringContaining("changes the gates") });
});

slowIt("uses the baseline that main's config names", async () => {
  const { pull } = await Project.withBaseline({ ...naming("golden"), ...outputs(5, { folder: "golden" }) });
  const { summary } = await pull.push().step({ inputs, files: outputs(4) });
  expect(summary).toContain("| 5.00 | 4.00 |");
});

slowIt.each([
  ["names a baseline of its own", { ...naming("worse"), ...outputs(9, { folder: "worse" }) }],
  ["changes the files of the baseline", outputs(9, { folder: "golden" })],
  ["changes the gates", naming("golden", "")],
])("compares with the base where a pull request %s", async (objection, change) => {
  const { pull } = await Project.withBaseline({ ...naming("golden"), ...outputs(5, { folder: "golden" }) });
  const { status, summary } = await pull.push(change).step({ inputs, files: outputs(9) });
  expect(status).toBe(1);
  expect(summary).toContain(objection);
  expect(summary).toContain("| 2.00 | **9.00** |");
});

slowIt("does not let git:HEAD compare a pull request with itself", async () => {
  const { pull } = await Project.withBaseline({ ...naming("git:HEAD"), ...outputs(3) });
  expect((await pull.push(outputs(9)).step({ inputs })).summary).toContain("| 3.00 | **9.00** |");
});

slowIt("does not compare another committed folder with itself", async () => {
  const { pull } = await Project.withBaseline({ ...outputs(2), ...outputs(9, { folder: "worse" }) });
  const config = { "conf/metrics.yaml": GATED["conf/metrics.yaml"].replace("exp", "worse") };
  expect((await pull.push(config).step({ inputs })).summary).toContain("| 2.00 | **9.00** |");
});

slowIt("fetches the branch of a git baseline, and keeps the recipe's gates under inference-dir", async () => {
  const project = await Project.start();
  project.push({ ...GATED, ...outputs(2) });
  const run = project.pull().push(outputs(9));
  const step = await run.step({ inputs: { ...inputs, baseline: "git:main", "inference-dir": "exp" } });
  expect(step).toMatchObject({ status: 1, summary: expect.stringContaining("| 2.00 | **9.00** |") });
});

slowIt("refuses pull_request_target, and publishes nothing from it", async () => {
  const { pull } = await Project.withBaseline(outputs(2));
  const run = pull.run("opened", {}, "pull_request_target");
  expect(await run.step()).toMatchObject({ status: 1, errors: [expect.stringContaining("Use pull_request")] });
  expect([...run.artifacts, ...pull.comments]).toEqual([]);
});

import { expect, it } from "vitest";
import { BOT } from "./support/github.js";
import { outputs, Project, QUICK, withMetric } from "./support/project.js";

const GREEN = '<!-- speech-measure {"run":[1,1]} -->\n✅ **Passed**';

it("stays quiet under on-regression until something fails, then turns its own comment green", async () => {
  const { pull } = await Project.withBaseline();
  const step = (errors: number) =>
    pull.push().step({ inputs: { ...QUICK, comment: "on-regression" }, files: outputs(errors) });
  await step(2);
  expect(pull.comments).toEqual([]);
  await step(9);
  await step(1);
  expect(pull.comments).toEqual([expect.stringContaining("**Passed**")]);
});

it("finds its comment on a later page, and leaves those of other authors and other names", async () => {
  const { github, pull } = await Project.withBaseline();
  github.viewer = "measure-app[bot]";
  const others = [
    github.addComment(1, "someone", GREEN),
    github.addComment(1, BOT, GREEN.replace("measure", "measure-other")),
    github.addComment(1, BOT, `> ${GREEN}`),
    ...Array.from({ length: 100 }, () => github.addComment(1, "someone", "thanks")),
  ].map(({ body }) => body);
  github.addComment(1, github.viewer, GREEN);
  await pull.push().step({ inputs: QUICK, files: outputs(9) });
  expect(pull.comments).toEqual([...others, expect.stringContaining("**Failed**")]);
});

it("does not post twice when only the answer was lost", async () => {
  const { github, pull } = await Project.withBaseline();
  github.fail(/POST \/issues/, 502, { times: 1, afterwards: true });
  expect(await pull.push().step({ inputs: QUICK, files: outputs(1) })).toMatchObject({ status: 0, warnings: [] });
  expect(pull.comments).toHaveLength(1);
});

it("keeps the verdict when the comment is rejected, and lets no outdated run comment", async () => {
  const { github, pull } = await Project.withBaseline();
  const [outdated, latest] = [pull.push(), pull.push()];
  const job = { inputs: QUICK, files: outputs(1) };
  await outdated.step(job);
  github.fail(/POST \/issues/, 422);
  expect(await latest.step(job)).toMatchObject({ status: 0, warnings: [expect.stringContaining("(422")] });
  expect(pull.comments).toEqual([]);
});

it.each([
  ["has an unknown input", { inputs: { mxa: "WER=5" } }, 'Did you mean "max"?'],
  ["follows a failed step", { inputs: { "job-status": "failure" } }, "An earlier step of this job failed"],
  ["lacks an utterance", { files: { "exp/test/hyp.scp": "u1 a\n" } }, "exp/test/hyp.scp"],
  ["has a metric that exits", { files: withMetric("process.exit(0)") }, "before it had a verdict (exit status 0)"],
  ["is killed", { files: withMetric('process.kill(process.pid, "SIGKILL")') }, "before it had a verdict (SIGKILL)"],
  [
    "never finishes",
    { files: withMetric("this.writeArtifacts = () => new Promise(() => {})") },
    "before it had a verdict",
  ],
])("leaves no green comment when the run %s", async (_, job: any, message) => {
  const { github, pull } = await Project.withBaseline();
  github.addComment(1, BOT, GREEN);
  const step = await pull.push().step({ inputs: { ...QUICK, ...job.inputs }, files: { ...outputs(0), ...job.files } });
  expect(step).toMatchObject({ status: 1, outputs: { passed: "false", verdict: "broken" } });
  expect(pull.comments).toEqual([expect.stringContaining(step.summary)]);
  expect(step.summary).toContain("**Broken**");
  expect(step.summary).toContain(message);
});

it("keeps within the limits of comments, annotations and outputs, and keeps names as text", async () => {
  const project = await Project.start();
  const names = Array.from({ length: 800 }, (_, at) => `::error::@lab ##[error]<b>|#${at}${"é".repeat(80)}`);
  const files = names.flatMap((name) => [
    [`exp/${name}/ref.scp`, "u a\n"],
    [`exp/${name}/hyp.scp`, "u b\n"],
  ]);
  const pull = project.pull();
  const inputs = { ...QUICK, "inference-dir": "exp", max: "WER=5", baseline: "none", "no-alignments": "true" };
  const step = await pull.push().step({ inputs, files: Object.fromEntries(files) });
  expect(step).toMatchObject({ status: 1, outputs: { verdict: "failed" } });
  expect(step.errors).toHaveLength(10);
  expect(step.outputs.metrics).toBeUndefined();
  expect(step.log).not.toMatch(/##\[|^\s*::error::/m);
  expect(pull.comments).toEqual([expect.stringContaining("Left out to fit")]);
  expect(pull.comments[0].replace(/`[^`\n]+`/g, "")).not.toMatch(/@lab|<b>|#\d/);
});

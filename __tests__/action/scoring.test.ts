import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { cli, REPORTS_REST } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { hasShared, PROJECT, shared } from "../support/shared.js";
import { outputs, Project, QUICK, withMetric } from "./support/project.js";

const byCli = (cwd: string, ...args: string[]) => {
  const out = folderWith();
  cli(cwd, [...args, "--output_dir", out]);
  return readFileSync(join(out, "metrics.json"), "utf8");
};

it.skipIf(!hasShared)("writes the CLI's metrics.json for LibriSpeech, and fails max: WER=5 on test-other", async () => {
  const system = shared("corpora", "librispeech", "b1-rnnt");
  const inputs = { ...QUICK, "inference-dir": system, "output-dir": "out", max: "WER=5" };
  const step = await (await Project.start()).push().step({ inputs });
  expect(step).toMatchObject({ status: 1, errors: [expect.stringContaining("WER on test-other is 9.61")] });
  expect(readFileSync(join(step.workspace, "out", "metrics.json"), "utf8")).toBe(
    byCli(PROJECT, "--inference_dir", system),
  );
});

it("scores TER in a working directory with spaces, on two threads", async () => {
  const project = await Project.start();
  const recipe = join(PROJECT, "examples", "recipe");
  cpSync(recipe, join(project.origin, "my recipes", "one"), { recursive: true });
  const step = await project
    .push()
    .step({ inputs: { ...QUICK, "working-directory": "my recipes\\one", threads: "2" } });
  expect(step).toMatchObject({ status: 0, outputs: { metrics: byCli(recipe) } });
  expect(step.outputs.metrics).toContain('"TER"');
});

it("runs a TypeScript metric with no node_modules, which gets no token and cannot command the runner", async () => {
  const project = await Project.start();
  const files = withMetric('console.log("::error::said", Object.values(process.env).includes("the-token"))');
  const step = await project.push({ ...files, ...outputs(1) }).step({ inputs: QUICK });
  expect(step).toMatchObject({ status: 0, errors: [], outputs: { metrics: expect.stringContaining('"rows": 20') } });
  expect(step.log).toContain("said false");
});

it("rests before the exit that a metric forces, which could otherwise hang", async () => {
  const files = withMetric(`${REPORTS_REST} process.exit(0)`);
  const step = await (await Project.start()).push({ ...files, ...outputs(1) }).step({ inputs: QUICK });
  expect([step.status, existsSync(join(step.workspace, "rested"))]).toEqual([1, true]);
});

it("publishes the baseline of a test set whose name no artifact's path may hold", async () => {
  const run = (await Project.start()).push();
  const files = { "exp/en:us/ref.scp": "u a\n", "exp/en:us/hyp.scp": "u b\n" };
  expect(await run.step({ files, inputs: { "inference-dir": "exp" } })).toMatchObject({ status: 0, warnings: [] });
  expect(run.artifacts).toHaveLength(1);
});

it("only describes a dry run", async () => {
  const { pull } = await Project.withBaseline();
  const run = pull.push();
  const step = await run.step({ inputs: { "dry-run": "true" }, files: outputs(9) });
  expect(step).toMatchObject({ status: 0, outputs: {}, log: expect.stringContaining("exp/test/hyp.scp") });
  expect([...run.artifacts, ...pull.comments]).toEqual([]);
});

import { expect, it } from "vitest";
import { configWith, outputs, Project, QUICK } from "./support/project.js";

it("merges every shard's latest attempt into one verdict, or none", async () => {
  const { pull } = await Project.withBaseline();
  const run = pull.push();
  const shard = (at: number, errors: number) =>
    run.step({
      name: `shard ${at}`,
      inputs: { shard: `${at}/2` },
      files: outputs(errors, { from: 10 * at - 10, to: 10 * at }),
    });
  const merge = (files = {}) => run.step({ inputs: { ...QUICK, mode: "merge" }, files });
  const refusal = (message: string) => ({ status: 1, errors: [expect.stringContaining(message)] });

  const first = await shard(1, 2);
  expect(first).toMatchObject({ status: 0, summary: "", errors: [] });
  expect(first.outputs.passed).toBeUndefined();
  expect(pull.comments).toEqual([]);
  expect(await merge()).toMatchObject(refusal("Expected 2 shards, but got 1"));

  await shard(2, 15);
  expect(await merge()).toMatchObject(refusal("WER on test rose by 5.00"));
  expect(await merge(configWith(""))).toMatchObject(refusal("has gates that this step lacks"));

  // The second shard's job runs again, and fails before the step.
  run.again().startJob("shard 2");
  expect(await merge()).toMatchObject(refusal("Shard 2 is from attempt 1"));

  run.again();
  await shard(2, 0);
  expect(await merge()).toMatchObject({ status: 0, outputs: { metrics: expect.stringContaining('"WER": 2.0') } });
  expect(pull.comments).toEqual([expect.stringContaining("**Passed**")]);
});

it("fails the second of two jobs that share a name, also when it is run again, and keeps the first one's artifact", async () => {
  const run = (await Project.start()).push();
  const job = (name: string) => run.step({ name, inputs: { "inference-dir": "exp" }, files: outputs(2) });
  const refused = { status: 1, errors: [expect.stringContaining("Give each step its own name")] };
  await job("measure (small)");
  const { uploads } = run;
  expect(await job("measure (large)")).toMatchObject(refused);
  run.again();
  expect(await job("measure (large)")).toMatchObject(refused);
  expect(run.uploads).toEqual(uploads);
});

import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import type { Files } from "../support/files.js";
import { hasShared, shared } from "../support/shared.js";
import { outputs, Project } from "./support/project.js";

const lines = (errors: number) => String(outputs(errors)["exp/test/hyp.scp"]);
const REF = lines(0);
const EDITED = lines(1);
const GATE = { "max-regression": "WER=1", html: "false" };
const FILES = { ...GATE, ref: "ref.txt", hyp: "hyp.txt" };
const workflow = (text = "") => ({ ".github/workflows/measure.yml": `- uses: OWNER/speech-measure@COMMIT\n${text}` });
const rose = (points: string) => [expect.stringContaining(`rose by ${points} points`)];

/** One table, with a column for each number of errors. */
function table(columns: Record<string, number>): string {
  const texts = Object.entries({ text: 0, ...columns }).map(([name, errors]) =>
    [name, ...lines(errors).trim().split("\n")].map((line) => line.replace(/^u\d+ /, "")),
  );
  return texts[0].map((_, row) => `${texts.map((column) => column[row]).join()}\n`).join("");
}

/** Main, with these files committed and the Action run on them. */
async function measured(committed: Files, inputs: Record<string, string>, files: Files = {}) {
  const project = await Project.start();
  const base = project.push({ ...workflow(), ...committed });
  expect(await base.step({ inputs, files })).toMatchObject({ status: 0, errors: [] });
  return { project, base };
}

describe.each([
  ["committed", (errors: number) => ({ committed: { "hyp.txt": lines(errors) }, files: {} })],
  ["written by the job", (errors: number) => ({ committed: {}, files: { "hyp.txt": lines(errors) } })],
])("with hypotheses that are %s", (_, hypotheses) => {
  it("fails a regression, edited references, and a step that scores or gates differently", async () => {
    const before = hypotheses(2);
    const { project } = await measured({ "ref.txt": REF, ...before.committed }, FILES, before.files);
    const judged = async (errors: number, change: Files = {}, inputs = {}) => {
      const { committed, files } = hypotheses(errors);
      const run = project.pull().push({ ...committed, ...change });
      return (await run.step({ inputs: { ...FILES, ...inputs }, files })).errors;
    };
    expect(await judged(3)).toEqual([]);
    expect(await judged(4)).toEqual(rose("2.00"));
    const edited = [expect.stringContaining("1 edited")];
    expect(await judged(2, { "ref.txt": EDITED })).toEqual(edited);
    expect(await judged(2, workflow("#"), { "clean-types": "basic" })).toEqual([
      expect.stringContaining("clean_types"),
    ]);
    expect(await judged(9, workflow("#"), { "max-regression": "WER=9" })).toEqual([expect.stringContaining("looser")]);
    expect(await judged(2, workflow("#"), { max: "CER=50" })).toEqual([]);
  }, 120_000);
});

it("does not compare a committed file with itself when the step is pointed at it", async () => {
  const committed = { "ref.txt": REF, "easy.txt": EDITED, "hyp.txt": lines(2), "worse.txt": lines(9) };
  const { project, base } = await measured(committed, FILES);
  const run = project.pull().push(workflow("#"));
  const errorsWith = async (inputs: object) =>
    (await run.step({ inputs: { ...FILES, artifact: "false", ...inputs } })).errors;
  expect(await errorsWith({ hyp: "worse.txt" })).toEqual(rose("7.00"));
  expect(await errorsWith({ ref: "easy.txt" })).toEqual([expect.stringContaining("1 edited")]);

  // Nothing is left to say which file the base scored.
  base.artifacts[0].expired = true;
  expect(await errorsWith({ hyp: "worse.txt" })).toEqual([expect.stringContaining("Run this workflow on main")]);
  const same = project.pull().push({ "hyp.txt": lines(5) });
  expect((await same.step({ inputs: FILES })).errors).toEqual(rose("3.00"));
}, 120_000);

it("does not read a named ref at the path that a pull request has chosen", async () => {
  const inputs = { ...FILES, baseline: "git:main" };
  const { project } = await measured({ "ref.txt": REF, "hyp.txt": lines(2), "worse.txt": lines(9) }, inputs);
  const run = project.pull().push(workflow("#"));
  const errorsWith = async (more: object) =>
    (await run.step({ inputs: { ...inputs, artifact: "false", ...more } })).errors;
  expect(await errorsWith({ max: "WER=5" })).toEqual([]);
  expect((await errorsWith({ hyp: "worse.txt" })).join()).toContain("git:main with other paths or settings");
});

it("does not compare a table's column with itself either", async () => {
  const inputs = { ...GATE, hyp: "results.csv", "hyp-column": "large" };
  const { project } = await measured({ "results.csv": table({ large: 2, small: 9 }) }, inputs);
  const run = project.pull().push(workflow("#"));
  expect((await run.step({ inputs: { ...inputs, "hyp-column": "small" } })).errors).toEqual(rose("7.00"));
});

it("sees an edit to references that the job fetches, and to a rules file", async () => {
  const inputs = { ...FILES, "clean-types": "rules.yaml" };
  const committed = { "hyp.txt": lines(2), "rules.yaml": "drop: [um]" };
  const { project } = await measured(committed, inputs, { "ref.txt": REF });
  const errorsOf = async (change: Files, ref: string) =>
    (
      await project
        .pull()
        .push(change)
        .step({ inputs, files: { "ref.txt": ref } })
    ).errors;
  expect(await errorsOf({}, EDITED)).toEqual([expect.stringContaining("1 edited")]);
  expect(await errorsOf({ "rules.yaml": "drop: [uh]" }, REF)).toEqual([expect.stringContaining("clean_types")]);
});

it("compares the pull request that adds the workflow with the folders that its base has", async () => {
  const project = await Project.start();
  project.push({ "refs/a.txt": "one two", "refs/b.txt": "six ten", "hyps/a.txt": "one two", "hyps/b.txt": "six tin" });
  const run = project.pull().push({ ...workflow(), "hyps/a.txt": "one too" });
  const step = await run.step({ inputs: { ...GATE, ref: "refs", hyp: "hyps" } });
  expect(step.errors).toEqual(rose("25.00"));
  expect(step.outputs["metrics-path"]).toMatch(/measure-results.metrics\.json$/);
  expect(readFileSync(step.outputs["metrics-path"], "utf8")).toContain('"WER": 50');
});

it.skipIf(!hasShared)("gates a translation recipe, in which higher is better", { timeout: 120_000 }, async () => {
  const read = (path: string) => readFileSync(shared("tasks", "wmt22-de-en", path), "utf8");
  const of = (system: string) => ({
    "exp/test/ref.scp": read(`${system}/test/ref.scp`),
    "exp/test/hyp.scp": read(`${system}/test/hyp.scp`),
  });
  const inputs = { "inference-dir": "exp", min: "BLEU=20", "max-regression": "BLEU=0.5", confidence: "0.95" };
  const { project } = await measured({ "conf/metrics.yaml": read("metrics.yaml") }, inputs, of("gpt-4"));
  const pull = project.pull();
  const step = await pull.push().step({ inputs, files: of("davinci-002") });
  expect(step.errors).toEqual([expect.stringContaining("BLEU on test fell by 10.")]);
  expect(pull.comments[0]).toContain("| 33.70 | **23.31** |");
});

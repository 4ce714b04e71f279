import { expect, it } from "vitest";
import { GATED, outputs, Project, withMetric } from "./support/project.js";
import type { Step } from "./support/runner.js";

const PLANTED = /walrus|marmalade/;
const SECRET = "hunter2-secret";

/** All that a stranger can read. */
function exposed({ github }: Project, ...steps: Step[]): string {
  const uploads = github.artifacts.flatMap((artifact) => Object.entries(github.filesOf(artifact)));
  const texts = [steps.map(({ log, summary, outputs }) => [log, summary, outputs]), github.comments];
  return JSON.stringify(texts) + uploads.map(([name, bytes]) => name + Buffer.from(bytes).toString()).join();
}

async function publicProject(): Promise<Project> {
  return Object.assign(await Project.start(), { isPrivate: false });
}

it("shows ids and counts but no text in a public repository, and uploads only files without text", async () => {
  const project = await publicProject();
  const config = withMetric("console.log(ref, hyp)", "{metric: WER, max_regression: 1}");
  config["conf/metrics.yaml"] += "  - metric: {_target_: WER}\n    inputs: {ref: ref, hyp: hyp}\n";
  const onMain = await project.push(config).step({ files: outputs(2) });
  const pull = project.pull();
  const run = pull.push();
  const step = await run.step({ files: outputs(9), inputs: { json: "true" } });
  expect(step.outputs.verdict).toBe("failed");
  expect(pull.comments[0]).toMatch(/transcripts: show[\s\S]*u2 /);
  expect(exposed(project, onMain, step)).not.toMatch(PLANTED);
  expect(Object.keys(project.github.filesOf(run.artifacts[0])).sort()).toEqual([
    "measure-job.json",
    "measure-state.bin",
    "metrics.json",
    "report.html",
    "report.json",
  ]);
});

const command = `metrics:
  - metric: {_target_: Command, command: [sh, -c, 'cat "$0" >&2; exit 1'], outputs: [score]}
    inputs: {hyp: hyp}
inference_dir: exp`;

it.each([
  ["a metric's error", withMetric("throw new Error(ref[0])")],
  ["a metric's late error", withMetric("queueMicrotask(() => { throw new Error(ref[0]) })")],
  ["a command's stderr", { "conf/metrics.yaml": command }],
])("keeps text out of %s", async (_, files) => {
  const project = await publicProject();
  const step = await project
    .pull()
    .push(files)
    .step({ files: outputs(9), inputs: { artifact: "false" } });
  expect(step.outputs.verdict).toBe("broken");
  expect(exposed(project, step)).not.toMatch(PLANTED);
});

it("shows the text of committed outputs in a public repository, and masks the path that oc.env gave", async () => {
  const project = await publicProject();
  const config = { "conf/metrics.yaml": GATED["conf/metrics.yaml"].replace("exp", "${oc.env:OUT}") };
  project.push({ ...config, ...outputs(2, { folder: SECRET }) });
  const pull = project.pull();
  const run = pull.push(outputs(9, { folder: SECRET }));
  const step = await run.step({ env: { OUT: SECRET } });
  expect(pull.comments[0]).toMatch(PLANTED);
  expect(project.github.filesOf(run.artifacts[0])).toHaveProperty(["test/wer_edits.bin"]);
  expect(step.outputs["metrics-path"]).toMatch(/metrics\.json$/);
  expect(exposed(project, step)).not.toContain(SECRET);
});

it("masks a secret that a metric prints and throws", async () => {
  const project = await Project.start();
  const files = withMetric(
    "console.log(this.given); throw new Error(JSON.stringify(this.given))",
    "",
    'key: "${oc.env:KEY}"',
  );
  const step = await project
    .pull()
    .push(files)
    .step({ files: outputs(9), env: { KEY: SECRET }, inputs: { artifact: "false" } });
  expect(step.errors).toEqual([expect.stringContaining("${KEY}")]);
  expect(exposed(project, step)).not.toContain(SECRET);
});

import { execFileSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith } from "../support/files.js";
import { FORK } from "./support/github.js";
import { configWith, GATED, git, outputs, Project, QUICK, wholeSeconds } from "./support/project.js";

const inputs = { ...QUICK, comment: "never" };

/** A PATH whose git runs this line first. */
function pathWithGit(line: string): string {
  const real = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const folder = folderWith({ git: `#!/bin/sh\n${line}\nexec "${real}" "$@"\n` });
  chmodSync(join(folder, "git"), 0o755);
  return `${folder}:${process.env.PATH}`;
}

describe("a pull request that raises max from 5 to 50", () => {
  async function raising() {
    const project = await Project.start();
    project.push({ ...configWith("{metric: WER, max: 5}"), ...outputs(2), "audio/a.wav": "RIFF" });
    const run = project.pull().push({ ...configWith("{metric: WER, max: 50}"), ...outputs(9), "audio/a.wav": "" });
    return { project, run };
  }
  const LOOSER = { status: 1, errors: [expect.stringContaining("it had max: 5, and now has max: 50")] };

  it.each([".", "asr"])("fails in a container that does not own the checkout at %s", async (path) => {
    const { run } = await raising();
    // Git before 2.38 ignores safe.directory in the environment. The repository that is fetched from is no checkout.
    const old = 'unset GIT_CONFIG_COUNT; case "$*" in fetch*) ;; *) export GIT_TEST_ASSUME_DIFFERENT_OWNER=1 ;; esac';
    const job = { path, inputs: { ...inputs, "working-directory": path }, env: { PATH: pathWithGit(old) } };
    expect(await run.step(job)).toMatchObject(LOOSER);
  });

  it("breaks where git refuses the checkout", async () => {
    const { run } = await raising();
    const env = { PATH: pathWithGit("echo 'fatal: detected dubious ownership' >&2; exit 128") };
    const broken = { status: 1, outputs: { verdict: "broken" }, errors: [expect.stringContaining("dubious")] };
    expect(await run.step({ inputs, env })).toMatchObject(broken);
  });

  it("fails in a sparse checkout that kept no credentials, which stays sparse", async () => {
    const { project, run } = await raising();
    const step = await run.step({ inputs, sparse: ["conf", "exp"], env: { GITHUB_SERVER_URL: project.github.url } });
    expect(step).toMatchObject({ ...LOOSER, summary: expect.stringContaining("| 2.00 | **9.00** |") });
    const missing = git(step.workspace, "rev-list", "--objects", "--missing=print", "--no-walk", project.tip("main"));
    expect(missing.match(/^\?.*/gm)).toEqual([`?${project.tip("main:audio/a.wav")}`]);
  });
});

it("scores a second recipe after the first one's failed gate, but not after any other failure", async () => {
  const run = (await Project.start()).push(configWith("{metric: WER, max: 5}"));
  const job = run.startJob("measure");
  const first = await run.step({ job, inputs: { ...inputs, name: "first" }, files: outputs(9) });
  expect(first.outputs.verdict).toBe("failed");
  const second = (more = {}) =>
    run.step({
      job,
      inputs: { name: "second", "job-status": "failure", ...more },
      env: first.exported,
      files: outputs(2),
    });
  expect(await second()).toMatchObject({ status: 0, outputs: { "artifact-name": "speech-measure-second" } });

  const infer = { name: "infer", conclusion: "skipped", started_at: wholeSeconds(2), completed_at: wholeSeconds(3) };
  job.steps.splice(1, 1, infer);
  expect((await second(inputs)).errors).toEqual([expect.stringContaining('The step "infer" was skipped')]);
  job.steps.splice(1, 2, { ...infer, conclusion: "failure" });
  expect((await second(inputs)).errors).toEqual([expect.stringContaining("An earlier step of this job failed")]);
});

it("takes a baseline from workflow_run and repository_dispatch only where they measured main's own commit", async () => {
  const { project, base } = await Project.withBaseline();
  const baseline = async () => {
    const { summary } = await project
      .pull()
      .push()
      .step({ inputs, files: outputs(1) });
    return /\| (\S+) \| 1.00 \|/.exec(summary)?.[1];
  };
  const job = (errors: number, more = {}) => ({ inputs: { html: "false" }, files: outputs(errors), ...more });
  await project.on("workflow_run", { workflow_run: base.record }).step(job(3));
  await project.on("workflow_run", { workflow_run: { ...base.record, head_repository: FORK } }).step(job(18));
  await project.on("repository_dispatch").step(job(19, { ref: project.commit({}, "main") }));
  expect(await baseline()).toBe("3.00");
  await project.on("repository_dispatch").step(job(4));
  expect(await baseline()).toBe("4.00");
});

it("measures a deployment that no workflow started, in a job with its own INPUT_ variables", async () => {
  const { project } = await Project.withBaseline();
  const job = { inputs, env: { INPUT_DIR: "audio" }, files: outputs(2) };
  expect((await project.on("deployment", { workflow_run: null }).step(job)).outputs.verdict).toBe("passed");
});

it("downloads again what broke off, and says so if it keeps breaking off", async () => {
  const { github, pull } = await Project.withBaseline();
  const run = pull.push();
  github.fail(/GET \/blob/, 200, { isCut: true, times: 5 });
  expect((await run.step({ inputs, files: outputs(2) })).errors).toEqual([
    expect.stringContaining("broke off 4 times"),
  ]);
  expect((await run.step({ inputs, files: outputs(2) })).outputs.verdict).toBe("passed");
});

it("looks past the expired artifacts of pull requests, but not through all of main's", async () => {
  const project = await Project.start();
  const { github } = project;
  const expire = ({ record }: any, count: number) => {
    for (let at = 0; at < count; at++)
      github.addArtifact(record, "speech-measure", new Uint8Array(), { expired: true });
  };
  expire(project.push(GATED), 5000);
  await project.push().publish(outputs(2));
  project.push();
  const run = project.pull().push();
  expire(run, 250);
  expect((await run.step({ inputs, files: outputs(2) })).outputs.verdict).toBe("passed");
  expect(github.requests.filter((route) => route === "GET /actions/artifacts")).toHaveLength(4);
});

it("goes on where an earlier attempt's artifact is gone already, and keeps artifacts as long as it is told", async () => {
  const run = (await Project.start()).push(GATED);
  await run.step({ files: outputs(2) });
  run.project.github.fail(/DeleteArtifact/, 404, { afterwards: true });
  const again = await run.again().step({ inputs: { "retention-days": "30" }, files: outputs(3) });
  expect(again).toMatchObject({ status: 0, errors: [] });
  expect(run.uploads.map(({ expires_at }) => Math.round((Date.parse(expires_at) - Date.now()) / 864e5))).toEqual([
    30, 30,
  ]);
});

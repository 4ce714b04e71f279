import { pathToFileURL } from "node:url";
import { zipSync } from "fflate";
import { expect, it } from "vitest";
import { digestOf, FORK } from "./support/github.js";
import { configWith, GATED, outputs, Project, QUICK, Run } from "./support/project.js";

const inputs = { ...QUICK, comment: "never" };
const short = (sha: string) => sha.slice(0, 7);

it("takes the nearest ancestor's artifact, past all that cannot be trusted and through a failing API", async () => {
  const project = await Project.start();
  const { github } = project;
  await project.push(GATED).publish(outputs(19));
  const ancestor = project.push();
  const decoys = [project.push(), project.push()];
  const pull = project.pull();
  const run = pull.push();
  await project.push().publish(outputs(19));
  const expired = await decoys[1].publish(outputs(19), { expired: true });
  const untrusted = [
    { event: "pull_request_target" },
    { event: "workflow_run" },
    { head_branch: "other" },
    ...Array(120).fill({ head_repository: FORK }),
  ];
  for (const differences of untrusted) {
    const record = { ...decoys[1].record, id: github.id(), ...differences };
    github.runs.push(record);
    github.addArtifact(record, "speech-measure", expired.zip);
  }
  await ancestor.publish(outputs(2));
  github.fail(/GET \/actions\/artifacts$/, 502, { times: 1 });
  const body = { message: "You have exceeded a secondary rate limit" };
  github.fail(/GET \/commits$/, 403, { times: 1, body, headers: { "retry-after": "1" } });
  // The event's own base lags.
  run.event.pull_request.base.sha = ancestor.sha;

  const { status, summary } = await run.step({ inputs, files: outputs(9) });
  expect(status).toBe(1);
  expect(summary).toContain("| 2.00 | **9.00** |");
  expect(summary.replaceAll("`", "")).toContain(
    `main at ${short(ancestor.sha)}, 2 commits behind the base ${short(decoys[1].sha)}`,
  );
});

it("rescores committed outputs at the true base, which a shallow checkout lacks", async () => {
  const project = await Project.start();
  const branchPoint = project.push({ ...GATED, ...outputs(8) });
  const pull = project.pull();
  const base = project.push({ "exp/test/hyp.scp": outputs(2)["exp/test/hyp.scp"] });
  project.github.permissions = {};
  const merged = await pull.push({ notes: "" }).step({ inputs });
  expect(merged.summary).toContain("| 2.00 | 2.00 |");
  expect(merged.summary).toContain(short(base.sha));

  // A checkout of the head is compared with where it left main, so that main's gain is not charged to it.
  project.github.permissions = { contents: "read" };
  const head = await pull.run().step({ inputs, ref: pull.record.head.sha });
  expect(head.summary).toContain("| 8.00 | 8.00 |");
  expect(head.summary).toContain(short(branchPoint.sha));
});

it("tries the token for a checkout without credentials, and breaks if the base still cannot be fetched", async () => {
  const { project, github, pull } = await Project.withBaseline(outputs(2));
  const env = {
    GITHUB_SERVER_URL: github.url,
    GIT_CONFIG_COUNT: "1",
    GIT_CONFIG_KEY_0: `url.${github.url}/lab/asr.git.insteadOf`,
    GIT_CONFIG_VALUE_0: pathToFileURL(project.origin).href,
  };
  delete github.permissions.contents;
  const step = await pull.push().step({ inputs, env });
  expect(step).toMatchObject({ status: 1, errors: [expect.stringContaining("Cannot fetch")] });
  expect(github.authorizations.slice(0, 2)).toEqual([undefined, `basic ${btoa("x-access-token:the-token")}`]);
  expect(step.log).not.toContain("the-token");
});

it("compares a push to another branch with where it left main, and says when the upload fails", async () => {
  const { project, github } = await Project.withBaseline();
  const before = project.commit({}, "main");
  const run = new Run(project, "push", project.commit({}, before), "refs/heads/feature", { before });
  github.fail(/CreateArtifact/, 403);
  const step = await run.step({ files: outputs(1) });
  expect(step).toMatchObject({ status: 0, warnings: [expect.stringContaining("Cannot upload the artifact")] });
  expect(step.summary).toMatch(/\| 2.00 \| 1.00 \|[\s\S]*No artifact was uploaded/);
});

const replaced = (files: Record<string, Uint8Array>) => (artifact: any) => {
  artifact.zip = zipSync(files);
  artifact.digest = digestOf(artifact.zip);
};

it.each<[string, (artifact: any, github: any) => void]>([
  ['"actions: read"', (_, github) => delete github.permissions.actions],
  ["digest is wrong", (artifact) => Object.assign(artifact, { digest: digestOf(new Uint8Array()) })],
  ["larger than the limit of 512 MiB", (artifact) => Object.assign(artifact, { size_in_bytes: 2 ** 30 })],
  ["a file in it is larger than the limit", replaced({ "report.json": new Uint8Array(17 << 20) })],
  ["invalid relative path", replaced({ "../wer_edits.bin": new Uint8Array(1) })],
  [
    "rate limit is used up",
    (_, github) =>
      github.fail(/artifacts$/, 429, { body: { message: "secondary rate limit" }, headers: { "retry-after": "900" } }),
  ],
])("breaks, whatever if-no-baseline says, where the baseline cannot be had: %s", async (message, spoil) => {
  const { github, baseline, pull } = await Project.withBaseline();
  spoil(baseline, github);
  const step = await pull.push().step({ inputs: { ...inputs, "if-no-baseline": "warn" }, files: outputs(0) });
  expect(step).toMatchObject({ status: 1, outputs: { verdict: "broken" }, errors: [expect.stringContaining(message)] });
});

it("publishes from main when a gate fails or the last baseline is damaged, and replaces an earlier attempt's", async () => {
  const { project, github, baseline } = await Project.withBaseline();
  const run = project.push();
  const published = () => run.artifacts.map((one) => Buffer.from(github.filesOf(one)["metrics.json"]).toString());
  expect(await run.step({ files: outputs(9) })).toMatchObject({ status: 1, outputs: { verdict: "failed" } });
  expect(published()).toEqual([expect.stringContaining('"WER": 9.0')]);

  replaced({ "measure-state.bin": new Uint8Array(50) })(baseline);
  const again = await run.again().step({ files: outputs(3) });
  expect(again).toMatchObject({ status: 1, errors: [expect.stringContaining("damaged")] });
  expect(published()).toEqual([expect.stringContaining('"WER": 3.0')]);
});

it("compares a scheduled run with its own commit, also in a container that does not own the checkout", async () => {
  const { project } = await Project.withBaseline(outputs(3));
  const env = { GIT_TEST_ASSUME_DIFFERENT_OWNER: "1" };
  expect((await project.on("schedule").step({ inputs, env })).summary).toContain("| 3.00 | 3.00 |");
  // Outputs that the job wrote over are not the committed ones.
  expect((await project.on("schedule").step({ inputs, files: outputs(1) })).summary).toContain("| 2.00 | 1.00 |");
});

it("works on Enterprise Server without artifacts, and says so", async () => {
  const project = await Project.start();
  project.push({ ...configWith("{metric: WER, max_regression: 1}"), ...outputs(2) });
  const pull = project.pull();
  const step = await pull.push(outputs(9)).step({ env: { GITHUB_SERVER_URL: "http://127.0.0.1" } });
  expect(step).toMatchObject({ status: 1, outputs: { verdict: "failed" } });
  expect(pull.comments).toEqual([expect.stringContaining("No artifact was uploaded: GitHub Enterprise Server")]);
  expect(project.github.requests.filter((route) => /twirp|actions/.test(route))).toEqual([]);
});

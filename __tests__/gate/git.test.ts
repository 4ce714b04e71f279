import { execFileSync } from "node:child_process";
import { existsSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { baselineInputs } from "../../src/baseline/files.js";
import { compare } from "../../src/index.js";
import { planMeasure } from "../../src/plan/plan-measure.js";
import { createHost } from "../../src/support/host.js";
import { PLAIN_ENV } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { testSetFiles } from "../support/scoring.js";
import { CI, config, messages, rows, run, WER_ONLY, withErrors } from "./runs.js";

const GATE = "{metric: WER, max_regression: 0.5}";
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
    cwd,
    env: PLAIN_ENV,
    encoding: "utf8",
  });

function commit(root) {
  git(root, "add", "-A");
  git(root, "commit", "-qm", "A step");
  return root;
}

/** A recipe in a subfolder of a repository. */
function recipe(files) {
  const top = folderWith();
  git(top, "init", "-q");
  return writeFiles(join(top, "egs", "my asr"), files);
}

const committed = (files = {}) =>
  commit(recipe({ ...config(GATE), ...testSetFiles("new/test", withErrors(10)), ...files }));
const against = (root, files = {}, options = {}) =>
  run(writeFiles(root, files), { baseline: "git:HEAD", env: CI, transcripts: "show", ...options });
const WORSE = testSetFiles("new/test", withErrors(20));

it("scores committed SCP files again", async () => {
  const root = committed();
  const report = await against(root, WORSE);
  expect(report).toMatchObject({
    passed: false,
    baseline: { label: "git:HEAD" },
    results: [{ baseline: { delta: 1 } }],
  });
  const plan = planMeasure({ baseline: "git:HEAD" }, createHost(root, {}));
  expect(baselineInputs(plan, createHost(root, PLAIN_ENV))).toEqual({
    files: [],
    commit: git(root, "rev-parse", "HEAD").trim(),
  });
  commit(root);
  expect((await compare("git:HEAD~", "git:HEAD", { cwd: root, env: PLAIN_ENV })).results).toEqual(report.results);
});

it("reads committed results where the hypotheses are not committed", async () => {
  const root = recipe({ ...config(GATE), ...testSetFiles("new/test", withErrors(10)), ".gitignore": "*.scp\n" });
  await run(root);
  const { baseline } = (await against(commit(root), WORSE)).results[0];
  expect(baseline).toMatchObject({ delta: 1, explanation: { confusions: [{ before: 10, after: 20 }] } });
});

it("follows a manifest with both columns, also when it is renamed", async () => {
  const metrics = (file) =>
    `metrics: [{metric: {_target_: WER}, inputs: {ref: 'dataset:text', hyp: 'dataset:pred_text'}}]\nmanifests: {test: ${file}}\n`;
  const files = (file, set) => ({
    ...config(GATE, metrics(file)),
    [file]: set.map(({ ref, hyp }) => JSON.stringify({ text: ref, pred_text: hyp })).join("\n"),
  });
  const root = commit(recipe(files("data/a.jsonl", withErrors(10))));
  for (const file of ["data/a.jsonl", "data/b.jsonl"]) {
    expect((await against(root, files(file, withErrors(20)))).results[0].baseline?.delta).toBe(1);
  }
});

it("takes the references from the commit too", async () => {
  const rewritten = withErrors(20).map((row) => ({ ...row, ref: row.hyp }));
  expect((await against(committed(), testSetFiles("new/test", rewritten))).reason).toContain("20 edited");
});

it("follows a committed link to where it led then", async () => {
  const root = recipe({
    ...config(GATE),
    ...testSetFiles("a/test", withErrors(10)),
    ...testSetFiles("b/test", withErrors(20)),
  });
  symlinkSync("a", join(root, "new"));
  rmSync(join(commit(root), "new"));
  symlinkSync("b", join(root, "new"));
  expect((await against(root)).results[0].baseline?.delta).toBe(1);
});

it("takes the inference directory that the commit's config named, unless a flag names one", async () => {
  const root = committed(testSetFiles("other/test", withErrors(20)));
  const flagged = await against(root, {}, { metricsConfig: "conf/metrics.yaml", inferenceDir: "other" });
  expect(flagged.baseline?.sameHypotheses).toBe(true);
  const moved = { "conf/metrics.yaml": config(GATE)["conf/metrics.yaml"].replace("new", "other") };
  expect((await against(root, moved)).results[0].baseline?.delta).toBe(1);
});

it("holds the gates of the commit's config, through an include that is gone", async () => {
  const root = committed({
    "conf/metrics.yaml": `defaults: [gates]\ninference_dir: new\n${WER_ONLY}`,
    "conf/gates.yaml": `gates: [${GATE}]`,
  });
  rmSync(join(root, "conf/gates.yaml"));
  expect(messages(await against(root, config("{metric: WER, max_regression: 5}")))).toEqual([
    "The gate on WER on test is looser than the baseline's: it had max_regression: 0.5, and now has max_regression: 5.",
  ]);
  expect((await against(root, config("", WER_ONLY.replace("WER", "CER")))).reason).toContain("renamed or removed");
  rmSync(join(root, "conf"), { recursive: true });
  expect((await against(root, {}, { inferenceDir: "new" })).reason).toContain("looser");
});

it("fails on a test set that the configs no longer list", async () => {
  const inference = (names) => ({ "conf/inference.yaml": `dataset: {test: [${names}]}` });
  const root = committed({
    ...inference("test, hard"),
    ...testSetFiles("new/hard", rows(3)),
    ...testSetFiles("new/unused", rows(3)),
  });
  expect((await against(root)).passed).toBe(true);
  expect(messages(await against(root, inference("test")))).toEqual([expect.stringContaining("test set hard")]);
});

it("passes over a folder that the commit's configs did not list, when gates are first added", async () => {
  const files = {
    "conf/metrics.yaml": `inference_dir: new\n${WER_ONLY}`,
    "conf/inference.yaml": "dataset: {test: [test]}",
  };
  expect((await against(committed({ ...files, ...testSetFiles("new/unused", rows(3)) }), config(GATE))).verdict).toBe(
    "passed",
  );
});

it("can accept a commit whose config was broken, and needs none there", async () => {
  const root = committed({ "conf/metrics.yaml": "gates: [{metric: WER, maximum: 1}]" });
  expect(messages(await against(root, config(GATE)))).toEqual([
    expect.stringMatching(/cannot be read: conf\/metrics.yaml:1/),
  ]);
  expect((await against(root, {}, { accept: true })).verdict).toBe("accepted");
  expect((await against(commit(recipe(WORSE)), config(GATE))).verdict).toBe("passed");
});

it("names a broken file by its ref", async () => {
  await expect(against(committed({ "new/test/hyp.scp": "" }), WORSE)).rejects.toThrow(/ HEAD:new\/test\/hyp\.scp/);
});

it("refuses what is no commit, and a commit with nothing to compare", async () => {
  const root = commit(recipe(config(GATE)));
  await expect(against(root, WORSE)).rejects.toThrow("neither hypotheses nor results in new");
  for (const ref of ["nope", "", "--output=written", "^HEAD", "HEAD:egs"]) {
    await expect(against(root, {}, { baseline: `git:${ref}` })).rejects.toThrow("names no commit");
  }
  expect(existsSync(join(root, "written"))).toBe(false);
  await expect(against(folderWith({ ...config(GATE), ...WORSE }))).rejects.toThrow("needs git and a repository");
});

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { mayShowTranscriptsOf } from "../../src/commands/privacy.js";
import { measure } from "../../src/index.js";
import { planMeasure } from "../../src/plan/plan-measure.js";
import { createHost } from "../../src/support/host.js";
import { configWith, git, outputs, withMetric } from "../action/support/project.js";
import { cli } from "../support/cli.js";
import { type Files, folderWith, writeFiles } from "../support/files.js";

function commit(root: string, files: Files = {}): string {
  git(writeFiles(root, files), "init", "-q", "--template=");
  git(root, "add", "-A");
  git(root, "commit", "-q", "--allow-empty", "-m", "Commit");
  return git(root, "rev-parse", "HEAD");
}

function workflow(sha: string, repository?: object) {
  const GITHUB_EVENT_PATH = join(folderWith({ event: JSON.stringify({ repository }) }), "event");
  return { PATH: process.env.PATH ?? "", GITHUB_ACTIONS: "true", GITHUB_SHA: sha, GITHUB_EVENT_PATH };
}

function shows(root: string, env: Record<string, string>, options = {}): Promise<boolean> {
  const host = createHost(root, env);
  return mayShowTranscriptsOf(planMeasure({ inferenceDir: "exp", ...options }, host), host);
}

describe("transcripts: auto", () => {
  it.each([
    [{ private: true }, true],
    [{ private: false, visibility: "internal" }, true],
    [{ private: false, visibility: "public" }, false],
    [{ private: "true" }, false],
    [undefined, false],
  ])("for untracked files in the repository %j is %s", async (repository, expected) => {
    expect(await shows(folderWith(outputs(1)), workflow("", repository))).toBe(expected);
  });

  it("shows outside a workflow, and gives way to show and hide", async () => {
    const root = folderWith(outputs(1));
    expect(await shows(root, {})).toBe(true);
    expect(await shows(root, workflow(""), { transcripts: "show" })).toBe(true);
    expect(await shows(root, workflow("", { private: true }), { transcripts: "hide" })).toBe(false);
  });

  interface Case {
    /** What the workflow's commit has, and what happens before and after it is made. */
    tracked?: Files;
    before?(root: string): unknown;
    after?(root: string): unknown;
    baseline?: string;
  }

  const tracked = outputs(1);
  const old = outputs(2, { folder: "old" });
  const crlf = { "exp/test/hyp.scp": String(tracked["exp/test/hyp.scp"]).replaceAll("\n", "\r\n") };
  const writing = (files: Files) => (root: string) => writeFiles(root, files);
  const linking = (target: () => string) => (root: string) => symlinkSync(target(), join(root, "exp"));
  const encrypting = (root: string) => {
    commit(root, { ".gitattributes": "*.scp filter=crypt\n" });
    for (const way of ["clean", "smudge"]) git(root, "config", `filter.crypt.${way}`, "tr a-z n-za-m");
  };
  const committingAside = (root: string) => {
    commit(root, outputs(2));
    writeFiles(root, tracked);
  };

  it.each<[string, boolean, Case]>([
    ["tracked files", true, { tracked }],
    ["a checkout with CRLF", true, { tracked, after: writing(crlf) }],
    ["a modified file", false, { tracked, after: writing(outputs(2)) }],
    ["an ignored file", false, { tracked: { ...tracked, ".gitignore": "hyp.scp" } }],
    ["files that the job committed", false, { after: (root) => commit(root, tracked) }],
    ["a submodule", false, { before: (root) => commit(join(writeFiles(root, tracked), "exp")) }],
    ["a link to tracked files", true, { tracked: old, before: linking(() => "old") }],
    ["a link out of the repository", false, { before: linking(() => join(folderWith(tracked), "exp")) }],
    ["files that a filter decrypts, as LFS fills them in", false, { tracked, before: encrypting }],
    ["a tracked baseline", true, { tracked: { ...tracked, ...old }, baseline: "old" }],
    ["an untracked baseline", false, { tracked, after: writing(old), baseline: "old" }],
    ["an ancestor as baseline", true, { tracked, before: (root) => commit(root, outputs(2)), baseline: "git:HEAD~" }],
    ["a baseline that was never pushed", false, { tracked, after: committingAside, baseline: "git:HEAD" }],
  ])("in a public repository with %s is %s", async (_, expected, { tracked, before, after, baseline }) => {
    const root = folderWith();
    before?.(root);
    const sha = commit(root, tracked);
    after?.(root);
    expect(await shows(root, workflow(sha, { private: false }), { baseline })).toBe(expected);
  });

  it("hides what only another repository's checkout tracks", async () => {
    const root = folderWith();
    commit(root, tracked);
    expect(await shows(root, workflow(commit(folderWith()), { private: false }))).toBe(false);
  });
});

describe("the command line inside a workflow", () => {
  it("prints no text when it measures, compares or merges", () => {
    const root = folderWith({ ...outputs(9), ...outputs(2, { folder: "old" }) });
    const gated = ["--baseline", "old", "--max_regression", "WER=1"];
    const commands = [
      ["--inference_dir", "exp", ...gated],
      ["compare", "old", "exp", "--max_regression", "WER=1", "--json"],
      ["merge", "exp", "--shards", "1", "--output_dir", "out", ...gated],
    ];
    expect(cli(root, commands[0]).stdout).toContain("marmalade");
    for (const args of commands) {
      const { status, stdout, stderr } = cli(root, args, workflow(""));
      expect(status).toBe(1);
      expect(stdout + stderr).not.toMatch(/walrus|marmalade/);
    }
  });

  const SECRET = "hunter2";
  const fromVariable = { "conf/metrics.yaml": "inference_dir: ${oc.env:VALUE}" };
  const baseline = configWith("{metric: WER, max_regression: 1}", "baseline: ${oc.env:VALUE}/exp");
  const echoing = withMetric("throw new Error(JSON.stringify(this.given))", "", 'key: "${oc.env:VALUE}"');
  const underRoot = (root: string) => join(root, SECRET);

  it.each<[string, Files, (root: string) => string, string[]?]>([
    ["a folder that is missing", fromVariable, () => `/nowhere/${SECRET}/`],
    ["a folder under the root", fromVariable, underRoot],
    ["a dry run", { ...fromVariable, ...outputs(1, { folder: SECRET }) }, underRoot, ["--dry_run", "--json"]],
    ["a gate that is refused", configWith('{metric: "${oc.env:VALUE}", max: 1}'), () => SECRET],
    ["a baseline's label", baseline, () => underRoot(folderWith(outputs(1, { folder: `${SECRET}/exp` })))],
    ["a baseline that is missing", baseline, () => SECRET],
    ["a metric's error", echoing, () => `"${SECRET}"`],
  ])("masks a value of oc.env in %s", (_, files, value, args = []) => {
    const root = writeFiles(join(folderWith(), "a", "b", "c"), { ...outputs(1), ...files });
    const { stdout, stderr } = cli(root, args, { ...workflow("", { private: true }), VALUE: value(root) });
    expect(stdout + stderr).toContain("${VALUE}");
    expect(stdout + stderr).not.toContain(SECRET);
  });

  it("leaves no value in the stack or the cause of the library's error, and masks none outside a workflow", async () => {
    const cwd = folderWith(fromVariable);
    const thrown = (env: object) => measure({ cwd, env: { ...env, VALUE: SECRET } }).catch((error) => error);
    const { stack, cause } = await thrown(workflow(""));
    expect(`${stack}${cause}`).not.toContain(SECRET);
    expect((await thrown({})).message).toContain(SECRET);
  });
});

describe.each([{ CI: "true" }, { TF_BUILD: "True" }])("the command line under another CI, %j", (env) => {
  const printing = withMetric("console.log(hyp[0]); process.stderr.write(this.given.key)", "", 'key: "${oc.env:KEY}"');

  it("withholds what a metric prints with the text, and masks it otherwise", () => {
    const root = folderWith({ ...outputs(1), ...printing });
    const printed = (...args: string[]) => Object.values(cli(root, args, { ...env, KEY: "hunter2" })).join();
    expect(printed()).toContain("printed is hidden");
    expect(printed()).not.toMatch(/walrus|hunter2/);
    expect(printed("--transcripts", "show")).toMatch(/walrus[\s\S]*\$\{KEY\}/);
  });

  it("shows text that is committed", async () => {
    const root = folderWith();
    commit(root, outputs(1));
    expect(await shows(root, { PATH: process.env.PATH ?? "", ...env } as any)).toBe(true);
    expect(await shows(writeFiles(root, outputs(2)), { PATH: process.env.PATH ?? "", ...env } as any)).toBe(false);
  });
});

import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { type TargetOptions, taskOf, withRevisionAsTyped } from "../../src/nx/options.js";
import { declaredFiles, outputsKey, replayProblem } from "../../src/nx/outputs.js";
import { readReceipt } from "../../src/nx/receipts.js";
import { planMeasure } from "../../src/plan/plan-measure.js";
import { node, PLAIN_ENV } from "../support/cli.js";
import { type Files, folderWith, writeFiles } from "../support/files.js";
import { PROJECT } from "../support/shared.js";
import { config, hypotheses, inference, metric, REF, recipe, under, withMetric } from "./recipes.js";
import { Workspace } from "./workspace.js";

/** Runs the built digest of the project `r`, as its inferred target would. */
function digest(workspace: string, options: TargetOptions = {}, env: Record<string, string> = {}) {
  const outputs = outputsKey(workspace, declaredFiles(taskOf(workspace, "r", options, env)));
  const argument = Buffer.from(JSON.stringify({ projectRoot: "r", options, outputs })).toString("base64url");
  const { stdout, stderr } = node(workspace, [join(PROJECT, "dist", "nx-digest.js"), argument], {
    ...PLAIN_ENV,
    ...env,
  });
  expect(stderr).toBe("");
  return { printed: stdout.trim(), uncached: (readReceipt(workspace, argument, env) as any).uncached };
}

const HASH = /^[0-9a-f]{64}$/;
const workspaceWith = (files: Files) => folderWith(under("r", recipe(files)));
const COMMAND = config(
  "metrics:\n  - metric: {_target_: Command, command: [python, score.py], outputs: [X]}\n    inputs: {wav: wav}",
);
const AUDIO = { "exp/inference/test/wav.scp": "u1 a.wav\nu2 b.ark:12\n", "a.wav": "1", "b.ark": "1" };
const IMPORTS_PACKAGE = {
  ...withMetric(),
  "metric.ts": metric('import "@x/p/deep";', "1"),
  "node_modules/@x/p/package.json": '{"version": "1.0.0", "dependencies": {"q": "*"}}',
  "node_modules/q/package.json": '{"version": "1.0.0"}',
};

describe("the digest changes with", () => {
  const cases: [string, Files, Files, TargetOptions?][] = [
    ["a new utt2spk", {}, { "exp/inference/test/utt2spk": "u1 s\nu2 s\n" }],
    [
      "the recipe's gates, under inferenceDir",
      {},
      config("gates: [{metric: WER, max: 5}]"),
      { inferenceDir: "exp/inference" },
    ],
    [
      "a baseline's folder that has no hypotheses",
      { "old/metrics.json": "{}" },
      { "old/test/log": "" },
      { baseline: "old" },
    ],
    ...[
      "measure-state.bin",
      "report.json",
      "measure-text.json",
      "test/wer_edits.bin",
      "test/wer_details.jsonl",
      "test/hyp.scp",
      "gone/hyp.scp",
    ].map((name): [string, Files, Files, TargetOptions] => [
      `the baseline's ${name}`,
      inference(1, "old"),
      { [`old/${name}`]: "new" },
      { baseline: "old" },
    ]),
    [
      "the state beside a baseline's report",
      { "old/report.json": "{}" },
      { "old/measure-state.bin": "" },
      { baseline: "old/report.json" },
    ],
    ["a new test set", {}, { "exp/inference/dev/ref.scp": REF, "exp/inference/dev/hyp.scp": REF }],
    [
      "a manifest",
      {
        ...config(
          "metrics: [{metric: {_target_: WER}, inputs: {ref: 'dataset:text', hyp: hyp}}]\nmanifests: {test: m.csv}",
        ),
        "m.csv": "id,text\nu1,a",
      },
      { "m.csv": "id,text\nu1,b" },
    ],
    [
      "a file in a metric's options",
      { ...withMetric("words: w.txt"), "metric.ts": metric("", "1"), "w.txt": "a" },
      { "w.txt": "b" },
    ],
    [
      "an import of an import",
      {
        ...withMetric(),
        "metric.ts": metric('import { n } from "./lib";', "n"),
        "lib/index.ts": 'export * from "../n.js";',
        "n.ts": "1",
      },
      { "n.ts": "2" },
    ],
    ["a dependency of an imported package", IMPORTS_PACKAGE, { "node_modules/q/package.json": '{"version": "1.0.1"}' }],
    [
      "a metric's audio",
      {
        ...withMetric("", "{wav: wav}"),
        "metric.ts": metric("", "1", 'static inputs = [new Field("wav", "audio")];'),
        ...AUDIO,
      },
      { "a.wav": "2" },
    ],
    ["a Command's Kaldi archive", { ...COMMAND, ...AUDIO }, { "b.ark": "2" }, { reads: [] }],
    ["a Command's script", { ...COMMAND, ...AUDIO, "score.py": "1" }, { "score.py": "2" }, { reads: [] }],
    ["a folder in reads", { ...COMMAND, ...AUDIO, "lib/a/b.py": "1" }, { "lib/a/b.py": "2" }, { reads: ["lib"] }],
    [
      "a .env line that a config reads",
      config("gates: [{metric: WER, max: 50, test_sets: '${oc.env:SETS,test}'}]"),
      { ".env": "SETS=dev" },
    ],
  ];
  it.each(cases)("%s", (_name, before, change, options = { reads: [] }) => {
    const workspace = workspaceWith(before);
    const first = digest(workspace, options).printed;
    writeFiles(workspace, under("r", change));
    const second = digest(workspace, options).printed;
    expect([first, second]).toEqual([expect.stringMatching(HASH), expect.stringMatching(HASH)]);
    expect(second).not.toBe(first);
  });

  it("a variable or an ignored file that only the baseline's commit names", () => {
    const earlier = "metrics: [{metric: {_target_: KeywordWER, keywords_file: exp/words}, inputs: [ref, hyp]}]";
    const workspace = new Workspace(
      workspaceWith(config(`${earlier}\ngates: [{metric: WER, max: '\${oc.env:LIMIT,60}'}]`)),
    );
    workspace.commit();
    workspace.write(under("r", { ...config("gates: [{metric: WER, max: 50}]"), "exp/words": "a" }));
    const printed = (env = {}) => digest(workspace.root, { baseline: "git:main" }, env).printed;
    const first = printed();
    expect(first).toMatch(HASH);
    expect(printed()).toBe(first);
    expect(printed({ LIMIT: "20" })).not.toBe(first);
    workspace.write({ "r/exp/words": "b" });
    expect(printed()).not.toBe(first);
  });

  it.each([{ partial: true }, { revision: "v2" }, { accept: true }])("%o", (options) => {
    const workspace = workspaceWith({});
    const { printed } = digest(workspace, options);
    expect(printed).toMatch(HASH);
    expect(printed).not.toBe(digest(workspace).printed);
  });

  it("each kind of CI", () => {
    const workspace = workspaceWith({});
    const envs: Record<string, string>[] = [
      {},
      { CI: "true" },
      { CI: "true", GITHUB_ACTIONS: "true" },
      { TF_BUILD: "True" },
    ];
    expect(new Set(envs.map((env) => digest(workspace, { transcripts: "show" }, env).printed)).size).toBe(4);
  });
});

it("is the same in another checkout, with other checkpoints, unread audio, results and variables", () => {
  const other = workspaceWith({ ...AUDIO, "exp/last.ckpt": "1", "exp/inference/metrics.json": "{}", ".env": "KEY=1" });
  const { printed } = digest(workspaceWith({}));
  expect(printed).toMatch(HASH);
  expect(digest(other, {}, { KEY: "1" }).printed).toBe(printed);
});

describe("the digest never repeats", () => {
  const custom = (head: string, members?: string) => ({ ...withMetric(), "metric.ts": metric(head, "1", members) });
  const cases: [string, Files, RegExp, TargetOptions?][] = [
    ["for a Command", COMMAND, /may read anything.*"reads"/],
    ["for a custom metric", custom(""), /may read anything.*"reads"/],
    ["for a metric's own artifacts", custom("", "writeArtifacts() {}"), /files of its own/, { reads: [] }],
    [
      "for audio from a pipe",
      { ...COMMAND, "exp/inference/test/wav.scp": "u1 sox a.wav - |\n" },
      /a command/,
      { reads: [] },
    ],
    ["for a baseline that the run will write", {}, /own earlier results/, { baseline: "exp/inference/metrics.json" }],
    ["for a dry run", {}, /dry run/, { dryRun: true }],
    ["for outputs outside the workspace", {}, /outside the workspace/, { outputDir: "../../out" }],
    ["for a folder name that Nx reads as a pattern", {}, /as a pattern/, { outputDir: "exp/[1]" }],
    [
      "while an alignment is left over",
      { "exp/inference/test/wer_alignment": "" },
      /earlier run/,
      { noAlignments: true },
    ],
    [
      "while another test set's results would be stored",
      { "out/dev/wer_alignment": "" },
      /no test set/,
      { outputDir: "out" },
    ],
    ["when it fails", inference(1), /could not be hashed/, { inferenceDir: "exp/absent" }],
  ];
  it.each(cases)("%s", (_name, files, reason, options) => {
    const { printed, uncached } = digest(workspaceWith(files), options);
    expect(uncached).toMatch(reason);
    expect(printed).toMatch(/^uncached [0-9a-f-]{36}$/);
  });

  it("for a test set behind a link", () => {
    const workspace = workspaceWith({ "disk/ref.scp": REF, "disk/hyp.scp": hypotheses(1) });
    symlinkSync(join(workspace, "r/disk"), join(workspace, "r/exp/inference/dev"), "junction");
    expect(digest(workspace).uncached).toMatch(/dev is a symbolic link/);
    expect(digest(workspace).printed).not.toBe(digest(workspace).printed);
  });
});

it("does not cache a plan that writes other files than the outputs foresee", () => {
  const task = taskOf(workspaceWith({}), "r", {}, {});
  const [plan, declared] = [planMeasure(task.options, task.host), declaredFiles(task)];
  expect(replayProblem(plan, declared)).toBeUndefined();
  const renamed = { ...plan, metrics: plan.metrics.map((metric) => ({ ...metric, stem: `my_${metric.stem}` })) };
  expect(replayProblem(renamed, declared)).toMatch(/test\/my_wer_alignment is not among the target's outputs/);
  writeFiles(plan.outputDir, { "test/cer_alignment": "" });
  expect(replayProblem({ ...plan, metrics: plan.metrics.slice(0, 1) }, declared)).toMatch(
    /cer_alignment belongs to no/,
  );
});

it("takes a revision that looks like a number as it was typed", () => {
  const typed = (revision: number, ...words: string[]) => withRevisionAsTyped({ revision }, words).revision;
  expect(typed(123456, "--html", "--revision=0123456")).toBe("0123456");
  expect(typed(1.1, "--revision", "1.10")).toBe("1.10");
  expect(taskOf(workspaceWith({}), "r", { revision: 42 }, {}).options.revision).toBe("42");
});

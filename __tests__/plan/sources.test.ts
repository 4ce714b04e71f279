import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { replan as replanWith } from "../../src/baseline/rescore.js";
import { WER } from "../../src/index.js";
import { planMeasure } from "../../src/plan/plan-measure.js";
import { filesRead, filesWritten, missingSource } from "../../src/plan/sources.js";
import { createHost } from "../../src/support/host.js";
import { planOf, planWith, refusal, TEST_SET } from "./recipe-folder.js";

const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, ""]));
const wer = (ref: string, hyp: string) =>
  `metrics: [{metric: {_target_: WER}, inputs: {ref: "${ref}", hyp: "${hyp}"}}]\n`;
const pathsOf = (plan, testSet = plan.testSets[0]) => [...testSet.sources.values()].map(({ path }) => plan.shown(path));

describe("test sets", () => {
  it("scans visible folders by code point, following links", () => {
    const { root } = planOf(
      empty(..."t2 t10 a B .hidden 😀 ｚ".split(" ").map((name) => `out/${name}/hyp.scp`), "out/log"),
      { inferenceDir: "out" },
    );
    symlinkSync("a", join(root, "out/link"));
    const { testSets } = planMeasure({ inferenceDir: "out" }, createHost(root, {}));
    expect(testSets.map(({ name }) => name)).toEqual(["B", "a", "link", "t10", "t2", "ｚ", "😀"]);
  });

  it("skips folders of results, but never a test set", () => {
    const files = { ...TEST_SET, ...empty("out/new/run/x", "out/old/report.json") };
    expect(planOf(files, { inferenceDir: "out", outputDir: "out/new/run" }).names).toEqual(["test"]);
    expect(planOf(TEST_SET, { inferenceDir: "out", outputDir: "out/test/run" }).names).toEqual(["test"]);
  });

  it("keeps configured names as typed, in order, once each", () => {
    expect(planWith("dataset: {test: [{name: b}, {name: 2023}, {name: 007}, {name: no}, {name: b}]}").names).toEqual([
      "b",
      "2023",
      "007",
      "no",
    ]);
  });

  it.each(["..", ".", "../x", "/x", "a\\b", "Metrics.json", "report.html", "x".repeat(300)])(
    "refuses the name %s",
    (name) => {
      expect(refusal(() => planWith(`dataset: {test: [{name: '${name}'}]}`))).toContain(
        "cannot name a test set's folder",
      );
    },
  );

  it("explains a directory with none", () => {
    expect(refusal(() => planOf(TEST_SET, { inferenceDir: "outt" }))).toContain('does not exist. Did you mean "out"?');
    expect(refusal(() => planOf(TEST_SET, { inferenceDir: "out/test" }))).toContain("pass --inference_dir out,");
  });
});

describe("sources", () => {
  it.each([
    [["ref.scp", "hyp.scp"], { ref: "ref", hyp: "hyp" }],
    [["text.scp"], { ref: "dataset:text", hyp: "text" }],
    [["text.scp", "ref.scp"], { ref: "ref", hyp: "text" }],
    [["hyp.scp", "dataset/text.scp"], { ref: "dataset:text", hyp: "hyp" }],
    [["hyp.scp"], { ref: "ref", hyp: "hyp" }],
  ])("binds the default metrics by %j", (files, inputs) => {
    const plan = planOf(empty(...files.map((file) => `out/t/${file}`)), { inferenceDir: "out" });
    expect(plan.metrics).toMatchObject([
      { name: "WER", inputs },
      { name: "CER", inputs },
    ]);
  });

  it("prefers a manifest to ESPnet's column file", () => {
    const files = empty("out/test/dataset/text.scp");
    expect(pathsOf(planWith(wer("dataset:text", "hyp"), files))).toEqual([
      "out/test/dataset/text.scp",
      "out/test/hyp.scp",
    ]);
    const plan = planWith(`${wer("dataset:text", "hyp")}manifests: {test: data\\t.csv, other: o.csv}`, files);
    expect(plan.testSets[0].sources.get("dataset:text")).toEqual({
      format: "manifest",
      path: join(plan.root, "data/t.csv"),
      column: "text",
    });
    expect(refusal(() => planWith("manifests: {Test: t.csv}"))).toContain('Did you mean "test"?');
  });

  it("maps a Kaldi directory to its files", () => {
    const yaml = `${wer("dataset:text", "dataset:wav")}manifests: {test: data}`;
    const files = empty("data/text", "data/wav.scp", "data/wav/1.wav", "data/utt2spk");
    const plan = planWith(yaml, files);
    expect([...pathsOf(plan), plan.testSets[0].attributes.get("speaker")?.path]).toEqual([
      "data/text",
      "data/wav.scp",
      join(plan.root, "data/utt2spk"),
    ]);
    expect(planWith(yaml, { ...files, "out/test/utt2spk": "" }).testSets[0].attributes.get("speaker")?.path).toMatch(
      /out.test.utt2spk$/,
    );
  });

  it("needs no folders when manifests hold everything", () => {
    const files = {
      "conf/metrics.yaml": `${wer("dataset:text", "dataset:pred_text")}manifests: {b: b.jsonl, 2023: a.jsonl}`,
    };
    expect(planOf(files, { outputDir: "results" }).names).toEqual(["b", "2023"]);
    expect(refusal(() => planOf(files))).toContain("--output_dir DIR is enough");
    expect(
      planOf({ ...files, "out/c/dataset/text.scp": "" }, { metricsConfig: "conf/metrics.yaml", inferenceDir: "out" })
        .names,
    ).toEqual(["b", "2023", "c"]);
  });

  it.each([
    ["hyps", "", 'out/test/hyps.scp does not exist. Did you mean "hyp"? The test set has hyp.scp, ref.scp.'],
    ["hyp.scp", "", 'so write "hyp"'],
    ["dataset:text", "", "manifests:\n    test: data/test.jsonl"],
    ["dataset:text", "manifests: {test: conf/metric.yaml}", 'Did you mean "metrics.yaml"? It is where manifests:'],
    ["hyp", "dataset: {test: [tset]}", 'test set tset has no folder. Did you mean "test"?'],
  ])("explains a missing %s", (binding, more, message) => {
    const plan = planWith(wer("ref", binding) + more);
    expect(missingSource(plan, plan.testSets[0], binding).message).toContain(message);
  });
});

describe("replan", () => {
  const replan = (plan, folder: string) =>
    replanWith({ plan, entries: [{ plan: plan.metrics[0], metric: new WER() } as any] }, folder);
  const yaml = `${wer("dataset:text", "hyp")}dataset: {test: [test, new]}\n`;

  it("reads the other directory, with today's columns where it has none", () => {
    const plan = planWith(yaml, empty("out/test/utt2spk", "old/test/hyp.scp", "full/test/dataset/text.scp"));
    const [old, ...others] = replan(plan, join(plan.root, "old")).testSets;
    expect([pathsOf(plan, old), old.attributes.get("speaker"), others]).toEqual([
      ["out/test/dataset/text.scp", "old/test/hyp.scp"],
      undefined,
      [],
    ]);
    expect(pathsOf(plan, replan(plan, join(plan.root, "full")).testSets[0])).toEqual([
      "full/test/dataset/text.scp",
      "full/test/hyp.scp",
    ]);
  });

  it("never takes today's hypotheses for the baseline's", () => {
    const columns = wer("dataset:text", "dataset:pred_text");
    const inside = planWith(`${columns}manifests: {t: out/t.jsonl}`, empty("old/t.jsonl"));
    expect(pathsOf(inside, replan(inside, join(inside.root, "old")).testSets[0])).toEqual([
      "old/t.jsonl",
      "old/t.jsonl",
    ]);
    const outside = planWith(`${columns}manifests: {t: t.jsonl}`, empty("old/t/ref.scp"));
    expect(refusal(() => replan(outside, join(outside.root, "old")))).toContain("outside the inference directory");
  });
});

it("lists what a run reads and writes", () => {
  const yaml = `metrics:
- {metric: {_target_: TER, bpemodel: absent.model}, inputs: [ref, hyp]}
- {metric: {_target_: Command, cwd: bin, command: [python, s.py, --words=../w.txt, conf]}, inputs: [hyp]}
- {metric: {_target_: ./m.ts#M}}`;
  const plan = planWith(yaml, empty("bin/s.py", "w.txt", "out/test/utt2spk"), { outputDir: "o" });
  expect(filesRead(plan).map(plan.shown).join(" ")).toBe(
    "conf/metrics.yaml out/test/ref.scp out/test/hyp.scp out/test/utt2spk absent.model bin/s.py w.txt m.ts",
  );
  const written = (changes) => filesWritten({ ...plan, ...changes }).map(plan.shown);
  expect(written({})).toEqual(expect.arrayContaining(["o/metrics.json", "o/report.json", "o/test/ter_alignment"]));
  expect(written({})).not.toContain("o/report.html");
  expect(written({ html: true })).toContain("o/report.html");
  expect(written({ alignments: false })).not.toContain("o/test/ter_alignment");
});

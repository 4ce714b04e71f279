import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { planWith, refusal } from "./recipe-folder.js";

const metricOf = (entry: string, files = {}) => planWith(`metrics: [${entry}]`, files).metrics[0];
const ESPNET = "espnet3.systems.esp2_asr.metrics";

describe("metrics", () => {
  it.each([
    ["WER", `${ESPNET}.wer.WER`, "wer"],
    ["cer.CER", `${ESPNET}.cer.CER`, "cer"],
    [`${ESPNET}.ter.TER`, `${ESPNET}.ter.TER`, "ter"],
    ["espnet3.systems.asr.metrics.wer.WER", "espnet3.systems.asr.metrics.wer.WER", "wer"],
    ["KeywordWER", "speech_measure.KeywordWER", "keyword_wer"],
    ["speech_measure.MixedErrorRate", "speech_measure.MixedErrorRate", "mer"],
    ["Command", "speech_measure.Command", "command"],
    ["metrics\\x\\..\\my.ts#MyWERMetric", "./metrics/my.ts#MyWERMetric", "my_wer_metric"],
    ["../my.mjs#F1", "../my.mjs#F1", "f1"],
  ])("keys %s", (target, key, stem) => {
    expect(metricOf(`{metric: {_target_: '${target}'}}`)).toMatchObject({ key, stem, origin: "conf/metrics.yaml:1" });
  });

  it("finds a module from the root, and lets a name stand for the class", () => {
    const plan = planWith("metrics: [{name: 007, metric: {_target_: ./m.ts#M}}]");
    expect(plan.metrics[0]).toMatchObject({
      key: "007",
      name: "007",
      stem: "007",
      target: { module: join(plan.root, "m.ts"), exportName: "M" },
    });
  });

  it.each([
    ["metric: {_target_: WER}", undefined],
    ["metric: {_target_: WER}, inputs: [ref, hyp]", { ref: "ref", hyp: "hyp" }],
    ["metric: {_target_: WER}, inputs: {ref: dataset:text, hyp: 1}", { ref: "dataset:text", hyp: "1" }],
    ["metric: {_target_: espnet3.systems.asr.metrics.cer.CER}", { ref: "ref", hyp: "hyp" }],
    ["metric: {_target_: WER, hyp_key: text}", { ref: "ref", hyp: "text" }],
    ["metric: {_target_: WER, ref_key: gold, hyp_key: hyp}, inputs: {gold: a, hyp: b}", { ref: "a", hyp: "b" }],
    ["metric: {_target_: WER, ref_key: a}, inputs: {ref: a, hyp: b}", { ref: "a", hyp: "b" }],
  ])("binds %s", (entry, inputs) => {
    expect(metricOf(`{${entry}}`).inputs).toEqual(inputs);
  });

  it("passes on only the constructor's options, with slashes in paths alone", () => {
    const entry =
      "{normalizer: x, metric: {_target_: WER, _convert_: all, ref_key: r, bpemodel: a\\b, run: [bin\\s.py, a\\d+]}}";
    expect(metricOf(entry, { "bin/s.py": "" }).options).toEqual({ bpemodel: "a/b", run: ["bin/s.py", "a\\d+"] });
  });

  it.each([
    ["{metric: {_target_: wer}}", 'Did you mean "WER"?'],
    [`{metric: {_target_: ${ESPNET}.wer.WRE}}`, `Did you mean "${ESPNET}.wer.WER"?`],
    ["{metric: {_target_: espnet3.systems.esp2_enh.metrics.wer.WER}}", /WER"\. speech-measure does not load Python/],
    ["{metric: {_target_: ./m.ts}}", "#MyMetric"],
    ["{metric: {target: WER}}", 'has no "_target_"'],
    ["{metric: WER}", "{_target_: WER}"],
    ["WER", "must be a mapping"],
    ["{metric: {_target_: WER}, input: [ref]}", 'unknown key "input" in metrics[0]. Did you mean "inputs"?'],
    ["{metric: {_target_: WER}, clean_types: [basic]}", 'unknown key "clean_types"'],
    ["{metric: {_target_: WER}, inputs: {ref: }}", "must bind each input"],
    ["{metric: {_target_: WER}, inputs: {ref: 'dataset:'}}", "empty"],
    ["{metric: {_target_: WER}, inputs: {ref: ../other/ref}}", "only dots"],
    ["{metric: {_target_: WER}, inputs: {ref: /etc/ref}}", "cannot be an SCP file's stem"],
    ["{metric: {_target_: WER, ref_key: a}, inputs: {ref: b, hyp: c}}", "Keep only inputs"],
    ["{name: ..\\x, metric: {_target_: WER}}", "slash"],
    ["{metric: {_target_: WER}}, {metric: {_target_: wer.WER}}", "a name of its own"],
    ["{metric: {_target_: WER}}, {name: Wer, metric: {_target_: CER}}", "a name of its own"],
    ["{metric: {_target_: ./a.ts#M}}, {metric: {_target_: ./b.ts#M}}", "a name of its own"],
  ])("refuses %s", (entry, message) => {
    expect(refusal(() => metricOf(entry))).toMatch(message);
  });
});

describe("gates", () => {
  it("adds the flags' gates to the config's, and lets flags replace its other keys", () => {
    const yaml =
      "gates:\n- {metric: WER, test_sets: 007, max_regression: 2%, confidence: 0.95}\nbaseline: old\\run\ntranscripts: hide";
    expect(planWith(yaml, {}, { max: ["a.WER = 5.5"], maxRegression: ["CER=.1,WER=1.50%"] }).policy).toEqual({
      gates: [
        { metric: "WER", test_sets: ["007"], max_regression: "2%", confidence: 0.95 },
        { metric: "a.WER", max: 5.5 },
        { metric: "CER", max_regression: 0.1 },
        { metric: "WER", max_regression: "1.5%" },
      ],
      baseline: "old/run",
      transcripts: "hide",
      ifNoBaseline: undefined,
      accept: false,
    });
    const flags = { baseline: "git:main", transcripts: "show" } as const;
    expect(planWith(yaml, {}, flags).policy).toMatchObject(flags);
  });

  it.each([
    [
      "max_regresion: 1",
      'conf/metrics.yaml:3: unknown key "max_regresion" in gates[0]. Did you mean "max_regression"?',
    ],
    ["test_sets: [a]", "has no limit"],
    ["max:", "conf/metrics.yaml:3: gates[0].max must be a number."],
    ["max: .inf", "must be a number"],
    ["max: .nan", "must be a number"],
    ["max: 5,5", "must be a number"],
    ["max: ${oc.env:MAX,''}", "must be a number"],
    ["max_regression: -1", "0 or more"],
    ["max_regression: -1%", "0 or more"],
    ["max: 1\n  min: 2", "min above its max"],
    ["max: 1\n  test_sets: []", "is empty"],
    ["max: 1\n  confidence: 0.95", "needs max_regression"],
    ["max_regression: 1\n  confidence: 95", "such as 0.95"],
    ["max_regression: 1\n  noise_limit: 2", "needs confidence"],
    ["max: 1\n  min_tokens: 2", "needs per"],
    ["min_utterances: 5\n  of: insertions", "which need max"],
    ["max: 1\n  max: 9", 'conf/metrics.yaml:4: duplicate key "max"'],
    ["max: 1\n  __proto__: 1", "unknown key"],
  ])("refuses %j", (keys, message) => {
    expect(refusal(() => planWith(`gates:\n- metric: WER\n  ${keys}`))).toContain(message);
  });

  it.each(["WER", "WER=", "=5", "WER=5%", "WER=5,5", "WER=0x10", "WER=1e999", "WER<5"])("refuses --max %s", (typed) => {
    expect(refusal(() => planWith("", {}, { max: [typed] }))).toContain("--max takes an output and a number");
  });

  it("reads a limit in quotes or from a variable", () => {
    const yaml = "gates: [{metric: WER, max: '${oc.env:MAX}', max_regression: '0.5'}]";
    expect(planWith(yaml, {}, {}, { MAX: "5.5" }).policy.gates).toEqual([
      { metric: "WER", max: 5.5, max_regression: 0.5 },
    ]);
  });

  it("refuses gates with nothing to check, or that are no list", () => {
    expect(planWith("metrics: []").metrics).toEqual([]);
    expect(refusal(() => planWith("metrics: []", {}, { max: ["WER=5"] }))).toContain("nothing to check");
    expect(refusal(() => planWith("gates: {metric: WER, max: 5}"))).toContain("must be a list");
  });
});

describe("top-level keys", () => {
  it.each(["gate", "Gates", "gaets", "basline", "metric", "manifest", "transcript", "default", "inferenceDir"])(
    "refuses %s",
    (key) => {
      expect(refusal(() => planWith(`a: 1\n${key}: x`))).toMatch(/^conf\/metrics.yaml:2: unknown key .* Did you mean/);
    },
  );

  it("refuses a limit that lost its indentation", () => {
    expect(refusal(() => planWith("gates:\n- metric: WER\n  max: 5\nmax_regression: 1"))).toContain(
      "belongs in an entry of gates",
    );
  });

  it("refuses gates that slipped under another key", () => {
    expect(refusal(() => planWith("manifests:\n  test: t.csv\n  gates: []"))).toContain(
      '3: "gates" does nothing under "manifests"',
    );
  });

  it("allows keys of the recipe's own, and near ones that are used", () => {
    const yaml = "notes: x\nmax: 5\ngate: &g {metric: WER, max: '${max}'}\ngates: [*g]";
    expect(planWith(yaml).policy.gates).toEqual([{ metric: "WER", max: 5 }]);
  });
});

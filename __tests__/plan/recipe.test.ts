import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readMetricsConfig } from "../../src/plan/metrics-config.js";
import { planMeasure } from "../../src/plan/plan-measure.js";
import { createHost } from "../../src/support/host.js";
import { folderWith } from "../support/files.js";
import { hasShared, shared } from "../support/shared.js";
import { planOf, planWith, refusal, TEST_SET } from "./recipe-folder.js";

describe.skipIf(!hasShared)("ESPnet3's recipes", () => {
  function recipe(name: string) {
    const root = shared("recipes", name);
    const sources = readFileSync(join(root, "SOURCES.txt"), "utf8");
    const [trainingConfig, inferenceConfig, metricsConfig] = [...sources.matchAll(/_config (\S+)/g)].map(
      (match) => match[1],
    );
    return {
      plan: () => planMeasure({ trainingConfig, inferenceConfig, metricsConfig }, createHost(root, {})),
      inferenceDir: join(root, /inference_dir: (\S+)/.exec(sources)?.[1] ?? ""),
      testSets: [...sources.matchAll(/'([\w-]+)'/g)].map((match) => match[1]),
    };
  }

  it.each(["mini_an4", "librispeech_100", "americasnlp22", "an4"])("plans %s", (name) => {
    const { plan, inferenceDir, testSets } = recipe(name);
    const planned = plan();
    expect(planned.inferenceDir).toBe(inferenceDir);
    expect(planned.testSets.map((testSet) => testSet.name)).toEqual(testSets);
    const bound = { ref: "dataset:text", hyp: "text" };
    expect(planned.metrics.map(({ inputs }) => inputs)).toEqual(
      name === "an4" ? [undefined, undefined, undefined] : [bound, bound],
    );
  });

  it("points libricss's Python class to Command", () => {
    expect(refusal(recipe("libricss").plan)).toMatch(/^conf\/metrics.yaml:28: .*SAWER.*Python[\s\S]*_target_: Command/);
  });
});

const RECIPE = {
  "conf/training.yaml": "tokenizer: {path: '${data_dir}/bpe'}\nlogger: ${oc.env:WANDB_KEY}\nlang: ???",
  "conf/inference.yaml": "dataset:\n  test: [{name: b}, {name: a}]",
  "conf/metrics.yaml": "# nothing\n",
};
const FLAGS = {
  trainingConfig: "conf/training.yaml",
  inferenceConfig: "conf/inference.yaml",
  metricsConfig: "conf/metrics.yaml",
};
const directoryOf = (...args: Parameters<typeof planOf>) => {
  const plan = planOf(...args);
  return plan.shown(plan.inferenceDir);
};

describe("stages", () => {
  it("inherits the directory and the test sets, and resolves nothing else", () => {
    const plan = planOf(RECIPE, FLAGS);
    expect([plan.shown(plan.inferenceDir), plan.names]).toEqual(["exp/training/inference", ["b", "a"]]);
    expect(plan.configFiles.map(plan.shown)).toEqual(Object.keys(RECIPE));
    expect(plan.variables.size).toBe(0);
  });

  it("resolves an inherited key in its own stage", () => {
    const metrics =
      "exp_tag: other\ndata_dir: moved\nmetrics: [{metric: {_target_: TER, bpemodel: '${tokenizer.path}'}}]";
    const plan = planOf({ ...RECIPE, "conf/metrics.yaml": metrics }, FLAGS);
    expect([plan.shown(plan.inferenceDir), plan.metrics[0].options]).toEqual([
      "exp/training/inference",
      { bpemodel: "./data/bpe" },
    ]);
  });

  it("lets own keys win, even null ones", () => {
    expect(planOf({ ...RECIPE, ...TEST_SET, "conf/metrics.yaml": "dataset:\ninference_dir: out" }).names).toEqual([
      "test",
    ]);
  });

  it("fills in the blank identity of older recipes", () => {
    const inference = `exp_tag:\nexp_dir: \${recipe_dir}/exp/\${exp_tag}\n${RECIPE["conf/inference.yaml"]}`;
    const files = { ...RECIPE, "conf/inference.yaml": inference, "conf/metrics.yaml": "exp_tag:\ninference_dir:" };
    expect(directoryOf(files, FLAGS)).toBe("exp/training/inference");
  });

  it("lets flags override", () => {
    expect(directoryOf(RECIPE, { ...FLAGS, expDir: "runs\\7" })).toBe("runs/7/inference");
    expect(directoryOf(RECIPE, { inferenceConfig: FLAGS.inferenceConfig, expDir: "run" })).toBe("run/inference");
    expect(directoryOf(RECIPE, { ...FLAGS, inferenceDir: "there" })).toBe("there");
  });

  it("runs standalone", () => {
    const alone = "exp_tag: mine\ninference_dir: ${exp_dir}/decode\ndataset: {test: [{name: a}]}";
    const files = { ...RECIPE, "conf/metrics.yaml": alone };
    expect(directoryOf(files, { metricsConfig: FLAGS.metricsConfig })).toBe("exp/mine/decode");
    expect(directoryOf(files)).toBe("exp/mine/decode");
    const tagged = { ...RECIPE, "conf/metrics.yaml": "exp_tag: mine" };
    expect(directoryOf(tagged, { ...FLAGS, trainingConfig: undefined })).toBe("exp/mine/inference");
  });

  it("says how to supply what is missing", () => {
    expect(refusal(() => planOf(RECIPE, { ...FLAGS, inferenceConfig: undefined }))).toMatch(
      /^Missing key inference_dir.*--inference_config conf\/inference.yaml/,
    );
    expect(refusal(() => planOf(RECIPE, { ...FLAGS, trainingConfig: undefined }))).toMatch(
      /Missing key exp_tag.*--training_config/,
    );
    expect(refusal(() => planOf(RECIPE, { metricsConfig: "conf/metric.yaml" }))).toBe(
      '--metrics_config: conf/metric.yaml does not exist. Did you mean "metrics.yaml"?',
    );
  });
});

describe("with no config flag", () => {
  const { "conf/training.yaml": _, ...untrained } = RECIPE;

  it("uses conf/", () => {
    expect(directoryOf({ ...RECIPE, "conf/training_b.yaml": "" })).toBe("exp/training/inference");
    expect(directoryOf({ ...untrained, "conf/tuning/training_a.yaml": "" })).toBe("exp/training_a/inference");
  });

  it("asks which training config only if it matters", () => {
    const files = { ...untrained, "conf/training_a.yaml": "", "conf/training_b.yaml": "" };
    expect(refusal(() => planOf(files))).toMatch(
      /training_a.yaml, conf\/training_b.yaml.*--training_config FILE --inference_config/,
    );
    expect(directoryOf(files, { expDir: "run" })).toBe("run/inference");
  });

  it.each(["conf/metrics.yml", "conf/Metrics.YAML"])("finds the gates in %s", (file) => {
    expect(
      planOf({ ...TEST_SET, [file]: "inference_dir: out\ngates: [{metric: WER, max: 5}]" }).policy.gates,
    ).toHaveLength(1);
  });

  it("reads the metrics config alone beside a lone inference directory, and none under --no_config", () => {
    const files = { ...TEST_SET, "conf/metrics.yaml": "", "conf/inference.yaml": "[" };
    expect(planOf(files, { inferenceDir: "out" }).metricsConfig).toBe("conf/metrics.yaml");
    expect(planOf(files, { inferenceDir: "out", noConfig: true }).configFiles).toEqual([]);
  });
});

it("keeps the recipe's gates when only the other configs are named", () => {
  const files = { ...RECIPE, "conf/metrics.yaml": "gates: [{metric: WER, max: 5}]" };
  expect(planOf(files, { ...FLAGS, metricsConfig: undefined }).policy.gates).toHaveLength(1);
  expect(refusal(() => planOf({ ...RECIPE, "conf/inference.yaml": files["conf/metrics.yaml"] }))).toContain(
    "metrics config only",
  );
});

describe("defaults and resolvers", () => {
  const optionsOf = (plan) => plan.metrics[0].options;
  const entry = (options: string) => `metrics:\n- metric:\n    _target_: WER\n    ${options}\n`;

  it("merges includes in order, from the including file", () => {
    const files = {
      "base.yaml": "defaults: [{lm: small}, {other: null}]\na: base\nb: base\nname: ${self_name:}",
      "lm/small.yaml": "size: 3",
      "conf/last.yaml": "b: last",
    };
    const yaml = `defaults: [../base, _self_, last.yaml]\na: own\nb: own\n${entry("x: ${a} ${b} ${lm.size} ${name}")}`;
    const plan = planWith(yaml, files);
    expect(optionsOf(plan)).toEqual({ x: "own last 3 metrics" });
    expect(plan.configFiles.map(plan.shown)).toEqual(["conf/metrics.yaml", ...Object.keys(files)]);
  });

  it("reads lines and paths beside the config, and records files and variables", () => {
    const yaml = entry(
      "a: ${load_line:words}\n    b: ${load_line:${recipe_dir}/words}\n    c: ${config_path:../m}\n    d: ${oc.env:A}${oc.env:B,'!'}",
    );
    const plan = planWith(yaml, { "conf/words": "\ufeff x \r\n\r\n${y}\r\n", words: "root" }, {}, { A: "1" });
    expect(optionsOf(plan)).toEqual({ a: ["x", "", "${y}"], b: ["root"], c: join(plan.root, "m"), d: "1!" });
    expect(plan.configFiles.map(plan.shown)).toEqual(["conf/metrics.yaml", "conf/words", "words"]);
    expect([...plan.variables]).toEqual([
      ["A", "1"],
      ["B", undefined],
    ]);
  });

  it.each([
    [`a: \${b}\nb: x\${a}\n${entry("x: ${a}")}`, "conf/metrics.yaml:1: the interpolations form a cycle: a -> b -> a."],
    [entry("x: ${metrics}"), "form a cycle"],
    [entry("x: ${data_dri}"), /^conf\/metrics.yaml:4: .*Missing key data_dri. Did you mean "data_dir"\?/],
    [entry("x: ${oc.evn:A}"), 'Did you mean "oc.env"?'],
    [entry("x: ${oc.env:constructor}"), "variable constructor is not set"],
    [`lang: ???\n${entry("x: ${lang}")}`, 'conf/metrics.yaml:1: lang is "???"'],
    ["defaults: [metrics]", "cycle: conf/metrics.yaml -> conf/metrics.yaml"],
    ["\ndefaults: [metric]", 'conf/metrics.yaml:2: conf/metric.yaml does not exist. Did you mean "metrics.yaml"?'],
  ])("explains %j", (yaml, message) => {
    expect(refusal(() => planWith(yaml))).toMatch(message);
  });

  it.each([
    "metrics: [{metric: {_target_: '${oc.env:S}'}}]",
    "metrics: [{metric: {_target_: 'a/${oc.env:S}'}}]",
    "metrics: [{name: '/${oc.env:S}', metric: {_target_: WER}}]",
    "metrics: [{metric: {_target_: WER}, inputs: {ref: '../${oc.env:S}'}}]",
    "gates: [{metric: WER, max: '${oc.env:S}'}]",
    "gates: [\"${oc.decode:'{${oc.env:S}: 1}'}\"]",
    "manifests: ${oc.decode:'{x/${oc.env:S}:a}'}\nmetrics: [{metric: {_target_: WER}, inputs: ['dataset:a']}]",
    "baseline: ${${oc.env:S}}",
    "baseline: ${${oc.env:S}:}",
    "baseline: ${oc.env:${oc.env:S}}",
    "dataset: {test: ['/${oc.env:S}']}",
  ])("keeps a variable's value out of the message for %j", (yaml) => {
    expect(refusal(() => planWith(yaml, {}, {}, { S: "hunter2" }))).not.toContain("hunter2");
  });
});

describe("for compare and merge", () => {
  const yaml = "metrics: [{metric: {_target_: TER, bpemodel: '${tokenizer.path}'}}]\ngates: [{metric: TER, max: 5}]";

  it("reads the gates without the metrics' keys", () => {
    const root = folderWith({ "conf/metrics.yaml": yaml });
    expect(readMetricsConfig({}, createHost(root, {}))).toMatchObject({
      hasConfig: true,
      policy: { gates: [{ max: 5 }] },
    });
  });

  it("reads the metrics with the training config's keys", () => {
    const root = folderWith({ ...RECIPE, "conf/metrics.yaml": yaml });
    expect(readMetricsConfig(FLAGS, createHost(root, {})).metrics?.[0].options).toEqual({ bpemodel: "./data/bpe" });
  });

  it("needs no config", () => {
    const config = readMetricsConfig({ max: ["WER=1"] }, createHost(folderWith(), {}));
    expect([config.hasConfig, config.metrics, config.policy.gates]).toEqual([
      false,
      undefined,
      [{ metric: "WER", max: 1 }],
    ]);
  });
});

import { expect, it } from "vitest";
import {
  compareOptions,
  describeOptions,
  measureOptions,
  mergeOptions,
  parseOptions,
  scoreOptions,
} from "../../src/plan/options.js";
import { planScore } from "../../src/plan/plan-score.js";
import { createHost } from "../../src/support/host.js";
import { refusal } from "./recipe-folder.js";

it("describes every option", () => {
  for (const schema of [measureOptions, scoreOptions, compareOptions, mergeOptions]) {
    const infos = describeOptions(schema);
    expect(infos.map(({ name }) => name)).toEqual(Object.keys(schema.shape));
    for (const { type, placeholder } of infos) expect(placeholder === undefined).toBe(type === "boolean");
  }
  expect(describeOptions(mergeOptions).filter(({ required }) => required)).toMatchObject([{ name: "outputDir" }]);
});

it("reads numbers, booleans and lists from text", () => {
  const given = {
    threads: "2",
    html: "True",
    dryRun: "false",
    max: ["WER=5, CER=2\r\nTER=3\n", "X=1"],
    stages: "all",
    maxRegression: [],
  };
  expect(parseOptions(measureOptions, given)).toEqual({
    threads: 2,
    html: true,
    dryRun: false,
    max: ["WER=5", "CER=2", "TER=3", "X=1"],
    stages: ["all"],
  });
});

it.each([
  [{ stages: ["infer", "measure"] }, '--stages cannot run "infer": speech-measure only measures.'],
  [{ maxRegresion: ["WER=1"] }, 'Unknown option "maxRegresion". Did you mean "maxRegression"?'],
  [{ transcripts: "hidde" }, 'Did you mean "hide"?'],
  [{ threads: "0" }, "--threads must be a whole number of 1 or more."],
  [{ accept: "no" }, "--accept must be true or false."],
  [{ baseline: "" }, "--baseline is empty."],
  [{ max: [""] }, "--max is empty."],
])("refuses %j", (options, message) => {
  expect(refusal(() => parseOptions(measureOptions, options))).toContain(message);
});

const host = createHost("/recipe", {});

it("plans two files as one test set", () => {
  const plan = planScore("data\\ref.TRN", "hyp.txt", {}, host);
  expect(plan).toMatchObject({ outputDir: "/recipe", alignments: false, metrics: [{ name: "WER" }, { name: "CER" }] });
  expect(plan.testSets).toEqual([
    {
      name: "test",
      attributes: new Map(),
      sources: new Map([
        ["ref", { format: "trn", path: "/recipe/data/ref.TRN" }],
        ["hyp", { format: "scp", path: "/recipe/hyp.txt" }],
      ]),
    },
  ]);
});

it("gives each metric of score its options", () => {
  const plan = planScore(
    "r",
    "h",
    { metrics: ["ter", "mer", "ter"], bpemodel: "m", scoring: "espnet", outputDir: "o" },
    host,
  );
  expect(plan.alignments).toBe(true);
  expect(plan.metrics.map(({ stem, options }) => [stem, options])).toEqual([
    ["ter", { bpemodel: "m", scoring: "espnet" }],
    ["mer", { scoring: "espnet" }],
  ]);
  expect(refusal(() => planScore("r", "h", { bpemodel: "m" }, host))).toContain("No chosen metric takes --bpemodel");
});

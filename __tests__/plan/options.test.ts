import { expect, it } from "vitest";
import { compareOptions, describeOptions, measureOptions, mergeOptions, scoreOptions } from "../../src/plan/options.js";
import { parseOptions } from "../../src/plan/parse-options.js";
import { planMeasure } from "../../src/plan/plan-measure.js";
import { filesRead } from "../../src/plan/sources.js";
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

it("plans two files as one test set, without reading them", () => {
  const plan = planMeasure({ ref: "data\\ref.TRN", hyp: "hyp.txt" }, host);
  expect(plan).toMatchObject({ outputDir: "/recipe/measure-results", metrics: [{ name: "WER" }, { name: "CER" }] });
  expect(plan.testSets.map(({ name }) => name)).toEqual(["test"]);
  expect(filesRead(plan)).toEqual(["/recipe/data/ref.TRN", "/recipe/hyp.txt"]);
});

it("gives each chosen metric the options that it has", () => {
  const options = {
    metrics: ["ter", "mer", "ter"],
    bpemodel: "m",
    set: ["scoring=espnet", "clean_types=basic,jaconv"],
  };
  const both = { scoring: "espnet", clean_types: ["basic", "jaconv"] };
  expect(planMeasure({ hyp: "h", ...options }, host).metrics.map(({ stem, options }) => [stem, options])).toEqual([
    ["ter", { bpemodel: "m", ...both }],
    ["mer", both],
  ]);
});

it.each([
  [{ hyp: "h", bpemodel: "m" }, "No chosen metric takes --bpemodel. Add one to --metrics, such as ter."],
  [{ hyp: "h", set: ["scorng=sclite"] }, 'No chosen metric takes --set scorng. Did you mean "scoring"?'],
  [{ hyp: "h", set: ["scoring"] }, "--set takes an option and its value"],
  [{ hyp: "h", set: ["scoring=espnet"], scoring: "sclite" }, "scoring is given twice"],
  [{ hyp: "h", inputFormat: "line" }, 'Did you mean "lines"?'],
  [{ hyp: "h", inferenceDir: "e" }, "--inference_dir is for an inference directory"],
  [{ hyp: "-", ref: "-" }, "Only one side"],
  [{ hyp: "h", confidence: 0.95 }, "--confidence goes with --max_regression"],
  [{ ref: "r" }, "--ref goes with --hyp"],
  [{ inferenceDir: "e", refColumn: "text" }, "--ref_column goes with --hyp"],
])("does not plan %j", (options, message) => {
  expect(refusal(() => planMeasure(options, host))).toContain(message);
});

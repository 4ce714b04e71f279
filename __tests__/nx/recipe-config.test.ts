import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { isRecipeConfig } from "../../src/nx/recipe-config.js";
import { type Files, folderWith } from "../support/files.js";
import { hasShared, shared } from "../support/shared.js";

const CONFIG = "conf/metrics.yaml";
const INFERENCE = { "conf/inference.yaml": "beam: 1" };
const isRecipe = (text: string, more: Files = {}, hasOptions = false) =>
  isRecipeConfig(folderWith({ [CONFIG]: text, ...more }), CONFIG, hasOptions);

it.each<[string, string, Files?]>([
  ["a folder", "inference_dir: exp"],
  ["gates, as Windows saves them", "\uFEFFgates:\r\n  - {metric: WER, max: 5}\r\n"],
  ["ESPnet's entries", "metrics:\n  - metric:\n      _target_: egs3.own.Metric"],
  ["misspelt gates", "gate: [{metric: WER, max: 5}]"],
  ["misplaced gates", "eval:\n  gates: [{metric: WER, max: 5}]"],
  ["only comments, beside an inference config", "# The defaults.", INFERENCE],
  ["only an include", "defaults: [base]", { "conf/base.yaml": "gates: []" }],
  ["an include that is missing", "defaults: [../exp/base]"],
  ["a slip of syntax", "metrics: ["],
  ["a tab for an indent", "lang: en\ngates:\n\t- metric: WER"],
  ["a slip after a byte-order mark", "\uFEFFinference_dir: [\r\nlang: en"],
])("takes a config with %s for a recipe's", (_name, text, more) => {
  expect(isRecipe(text, more)).toBe(true);
});

it.each<[string, string, Files?]>([
  ["an exporter's list", "metrics:\n  - name: cpu\n    type: gauge"],
  ["a collector's entries", "queries:\n  - metric: up\n    query: select 1"],
  ["Hydra's classes, beside an inference config", "accuracy: {_target_: torchmetrics.Accuracy}", INFERENCE],
  ["a list of names, beside an inference config", "metrics: [accuracy, f1]", INFERENCE],
  ["Hydra's groups", "defaults: [{logger: csv}]\nf1: {_target_: torchmetrics.F1Score}"],
  ["several documents", "apiVersion: v1\nkind: Service\n---\napiVersion: v1\nkind: Pod"],
  ["a list at the top", "- name: cpu\n  unit: percent"],
  ["a template", "reporter: {{ .Values.reporter }\nperiod: 10"],
  ["only comments", "# reporters: []"],
])("takes a config with %s for another tool's", (_name, text, more) => {
  expect(isRecipe(text, more)).toBe(false);
});

it("takes an empty config for a recipe's where the target has options", () => {
  expect(isRecipe("", {}, true)).toBe(true);
  expect(isRecipe("period: 10", {}, true)).toBe(false);
});

it.skipIf(!hasShared)("knows each of ESPnet's public recipes", () => {
  const names = readdirSync(shared("recipes"));
  expect(names.length).toBeGreaterThan(4);
  expect(names.filter((name) => !isRecipeConfig(shared("recipes", name), CONFIG, false))).toEqual([]);
});

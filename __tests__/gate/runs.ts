import { measure } from "../../src/index.js";
import { PLAIN_ENV } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { testSetFiles } from "../support/scoring.js";

export const CI = { ...PLAIN_ENV, CI: "true" };

/** Utterances of ten words. `errors` gives the number of substitutions in each. */
export function rows(count: number, errors: (row: number) => number = () => 0, speakers = 4) {
  return Array.from({ length: count }, (_, row) => {
    const words = `row${row} b c d e f g h i j`.split(" ");
    const hyp = words.map((word, at) => (at >= 10 - errors(row) ? "x" : word)).join(" ");
    return { id: `u${row}`, speaker: `s${row % speakers}`, ref: words.join(" "), hyp };
  });
}

/** One error in each of the first `wrong` utterances: with 100 of them, a WER of `wrong` tenths. */
export const withErrors = (wrong: number, count = 100) => rows(count, (row) => (row < wrong ? 1 : 0));

export const WER_ONLY = "metrics: [{metric: {_target_: WER}, inputs: {ref: ref, hyp: hyp}}]\n";
export const config = (gates: string, metrics = WER_ONLY) => ({
  "conf/metrics.yaml": `inference_dir: new\n${metrics}gates: [${gates}]\n`,
});

/** A recipe with the test set `test` in old/ and in new/. */
export const pair = (before, after, files = {}) =>
  folderWith({ ...testSetFiles("old/test", before), ...testSetFiles("new/test", after), ...files });

export const run = (cwd: string, options = {}) => measure({ cwd, env: PLAIN_ENV, ...options });

/** Measures old/ into stored/, with the recipe's config. */
export const store = (cwd: string, options = {}) =>
  run(cwd, { metricsConfig: "conf/metrics.yaml", inferenceDir: "old", outputDir: "stored", ...options });

export const messages = (report, status = "failed") =>
  report.checks.filter((check) => check.status === status).map((check) => check.message);

export const EXACT_MATCH = (direction: string) => `
import { BaseMetric, Field } from "speech-measure";
export class Exact extends BaseMetric {
  static inputs = [new Field("ref", "text"), new Field("hyp", "text")];
  static outputs = [new Field("exact", "number", { ${direction} })];
  same = this.addState("same", 0, "sum");
  update({ ref, hyp }) { this.same.value += ref.filter((text, at) => text === hyp[at]).length; }
  compute() { return { exact: this.same.value / 10 }; }
}`;
export const CUSTOM = "metrics: [{metric: {_target_: ./m.ts#Exact}, inputs: {ref: ref, hyp: hyp}}]\n";

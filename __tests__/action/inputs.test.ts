import { expect, it } from "vitest";
import { inActionTerms, readInputs } from "../../src/action/inputs.js";
import { keyOf, nameOf, shardKey } from "../../src/action/naming.js";

const read = (inputs: Record<string, string>) =>
  readInputs(Object.fromEntries(Object.entries(inputs).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])));

it("reads lists, booleans and empty inputs as a workflow gives them", () => {
  expect(read({ max: "WER=5\r\nCER=2\n", html: "True", artifact: "FALSE", baseline: " ", shard: "" })).toEqual({
    mode: "measure",
    comment: "always",
    artifact: false,
    options: { max: ["WER=5", "CER=2"], html: true },
  });
});

it.each([
  [{ max_regression: "WER=1" }, 'Unknown input "max_regression". Did you mean "max-regression"?'],
  [{ "max-regresion": "WER=1" }, 'Did you mean "max-regression"?'],
  [{ basline: "old" }, 'Did you mean "baseline"?'],
  [{ metrics_config: "strict.yaml" }, 'Did you mean "metrics-config"?'],
  [{ "retention-days": "0" }, "retention-days takes a number of days"],
  [{ comment: "true" }, "comment takes always, on-regression, never."],
  [{ artifact: "no" }, "artifact must be true or false."],
  [{ accept: "yes" }, "accept must be true or false."],
  [{ shard: "2" }, "such as 2/4"],
  [{ shard: "1/2", mode: "merge" }, "shard does not go with mode: merge"],
  [{ shard: "1/2", artifact: "false" }, "needs artifact: true"],
  [{ shard: "1/2", max: "WER=5" }, "This step judges nothing"],
  [{ shard: "1/2", min: "BLEU=5", "max-drift": "BLEU=1", confidence: "0.9" }, "Move min, max-drift, confidence to"],
  [{ confidense: "0.9" }, 'Did you mean "confidence"?'],
  [{ shard: "1/2", hyp: "a.txt" }, "does not go with hyp"],
  [{ hyp: "-" }, "no standard input"],
  [{ mode: "comment", max: "WER=5" }, "This step judges nothing"],
  [{ shards: "2" }, "shards goes with mode: merge"],
])("refuses %j", (inputs, message) => {
  expect(() => read(inputs)).toThrow(message);
});

it.each(["dir", "file", "path", "model", "wav", "manifest", "max_len", "data_dir"])(
  "ignores a variable INPUT_%s",
  (name) => {
    expect(read({ [name]: "x" }).options).toEqual({});
  },
);

it("names inputs where the core names flags", () => {
  expect(inActionTerms("--max_regression takes an output. Pass --inference_dir DIR, or --unknown_flag.")).toBe(
    "max-regression takes an output. Pass inference-dir DIR, or --unknown_flag.",
  );
});

it("gives different recipes different keys, and one recipe one however it is spelled", () => {
  const key = (root: string, inputs = {}) => keyOf(nameOf(inputs, "/repo", root));
  const keys = [
    key("/repo"),
    key("/repo/egs/an4"),
    key("/repo/egs-an4"),
    key("/repo/EGS/an4"),
    key("/repo", { metricsConfig: "conf/wer.yaml" }),
    key("/repo", { metricsConfig: "other/wer.yaml" }),
    key("/repo", { trainingConfig: "conf/tuning/big.yaml" }),
    key("/repo", { name: '../"a": <b> -->' }),
    key("/repo", { name: "x".repeat(300) }),
    key("/repo", { name: "x".repeat(301) }),
    key("/repo", { name: "a.shard-1" }),
    shardKey(key("/repo", { name: "a" }), "1"),
  ];
  expect(new Set(keys).size).toBe(keys.length);
  for (const each of keys) expect(each).toMatch(/^[\w.-]{1,120}$/);
  expect(key("/repo", { metricsConfig: ".\\conf\\metrics.yaml" })).toBe("speech-measure");
});

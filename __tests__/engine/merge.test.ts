import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { measure, merge } from "../../src/index.js";
import { cli } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { madeUpRows, read, reportIn, testSetFiles } from "../support/scoring.js";
import { hasShared, shared } from "../support/shared.js";

const ROWS = madeUpRows(300);
const SHARDS = ["s0", "s1", "s2"];
const BUILT_IN =
  "  - {metric: {_target_: WER}, inputs: [ref, hyp]}\n  - {metric: {_target_: CER}, inputs: [ref, hyp]}\n";
const CUSTOM = "  - {metric: {_target_: ./m.ts#M}, inputs: [hyp]}\n";

const metric = (
  state = 'this.addState("words", [], "cat")',
  hidden = "0",
) => `import { BaseMetric, Field } from "speech-measure";
export class M extends BaseMetric {
  static inputs = [new Field("hyp", "text")];
  static outputs = [new Field("distinct", "number")];
  words = ${state};
  rows = 0;
  update({ hyp }) { this.rows += hyp.length; this.words.value.push(...hyp); }
  compute() { return { distinct: new Set(this.words.value).size + ${hidden} }; }
}`;

/** Measures three shards and the whole, each in its own inference directory. */
async function sharded(config: string, files = {}) {
  const cwd = folderWith({ "metrics.yaml": config, "m.ts": metric(), ...testSetFiles("whole/test", ROWS), ...files });
  for (const [at, shard] of SHARDS.entries())
    writeFiles(cwd, testSetFiles(`${shard}/test`, ROWS.slice(100 * at, 100 * at + 100)));
  for (const inferenceDir of [...SHARDS, "whole"])
    await measure({ cwd, env: {}, inferenceDir, metricsConfig: "metrics.yaml" });
  return cwd;
}

const merging = (cwd: string, options = {}, folders = SHARDS) =>
  merge(folders, { cwd, env: {}, shards: folders.length, outputDir: "out", metricsConfig: "metrics.yaml", ...options });

it("gives the files and the verdict of one run, a custom metric included", async () => {
  const cwd = await sharded(`metrics:\n${BUILT_IN}${CUSTOM}gates: [{metric: WER, per: speaker, max: 1}]\n`);
  expect(
    cli(cwd, ["merge", ...SHARDS, "--output_dir", "out", "--shards", "3", "--metrics_config", "metrics.yaml"]).status,
  ).toBe(1);
  expect(reportIn(cwd, "out")).toEqual(reportIn(cwd, "whole"));
  for (const file of ["metrics.json", "test/wer_alignment", "test/cer_alignment", "measure-text.json"]) {
    expect(read(cwd, "out", file), file).toBe(read(cwd, "whole", file));
  }
});

it("needs no config for built-in metrics, and keeps the shards' gates", async () => {
  const cwd = await sharded(`metrics:\n${BUILT_IN}gates: [{metric: WER, max: 1}]\n`);
  rmSync(join(cwd, "s1", "test", "wer_edits.bin"));
  expect((await merging(cwd, { metricsConfig: undefined })).passed).toBe(false);
  expect(read(cwd, "out", "metrics.json")).toBe(read(cwd, "whole", "metrics.json"));
});

it("judges a partial run only once it is merged", async () => {
  const cwd = await sharded(`metrics:\n${BUILT_IN}`);
  writeFiles(cwd, {
    "metrics.yaml": `metrics:\n${BUILT_IN}baseline: absent\ngates: [{metric: WER, test_sets: [other], max: 1}]\n`,
    ...testSetFiles("s1/other", ROWS),
  });
  for (const inferenceDir of SHARDS) {
    const report = await measure({
      cwd,
      env: { CI: "true" },
      inferenceDir,
      metricsConfig: "metrics.yaml",
      partial: true,
    });
    expect(report.verdict).toBe("not gated");
  }
  await expect(measure({ cwd, inferenceDir: "s0", partial: true, max: ["WER=1"] })).rejects.toThrow("judges nothing");
  expect((await merging(cwd, { metricsConfig: undefined })).reason).toContain("WER on other");
});

it("takes a shard whose references hold no tokens", async () => {
  const cwd = folderWith({
    "a/t/ref.scp": "u1\n",
    "a/t/hyp.scp": "u1 hm\n",
    "b/t/ref.scp": "u2 go left\n",
    "b/t/hyp.scp": "u2 go left\n",
  });
  for (const inferenceDir of ["a", "b"]) await measure({ cwd, inferenceDir, partial: true });
  expect((await merging(cwd, { metricsConfig: undefined }, ["a", "b"])).results[0].value).toBe(50);
  await expect(merging(cwd, { metricsConfig: undefined }, ["a"])).rejects.toThrow("no tokens");
});

describe("refuses", () => {
  it("overlapping ids, a wrong count, a folder without results, and a shard as the output", async () => {
    const cwd = await sharded(`metrics:\n${BUILT_IN}`);
    await expect(merging(cwd, {}, ["s1", "whole"])).rejects.toThrow('s1 and whole overlap: both have the id "utt-100"');
    await expect(merging(cwd, { shards: 4 })).rejects.toThrow("Expected 4 shards");
    await expect(merging(cwd, {}, ["s0", "s9"])).rejects.toThrow("s9 has no measure-state.bin");
    await expect(merging(cwd, { outputDir: "s1" })).rejects.toThrow("would overwrite");
  });

  it("unlike settings, among the shards or against the config", async () => {
    const cwd = await sharded(`metrics:\n${BUILT_IN}`);
    writeFiles(cwd, { "metrics.yaml": `metrics:\n${BUILT_IN.replace("WER", "WER, clean_types: basic")}` });
    await expect(merging(cwd)).rejects.toThrow("s0 measured WER with other settings (clean_types)");
    await measure({ cwd, inferenceDir: "s2", metricsConfig: "metrics.yaml" });
    await expect(merging(cwd)).rejects.toThrow("s0 and s2 measured WER with different settings (clean_types)");
  });

  it("to load code that only the shards name, or a state whose text was left behind", async () => {
    const cwd = await sharded(`metrics:\n${CUSTOM}`);
    await expect(merging(cwd, { metricsConfig: undefined })).rejects.toThrow("pass the --metrics_config");
    rmSync(join(cwd, "s1", "measure-text.json"));
    await expect(merging(cwd)).rejects.toThrow("its state is not in s1");
  });

  it.each([
    [metric('this.addState("words", ["seed"], "cat")'), "once for each shard"],
    [metric("{ value: [] }"), "it registers no state"],
    [metric(undefined, "this.rows"), "its saved state does not give the result of s0"],
  ])("a metric that keeps its result outside its state (%#)", async (source, message) => {
    await expect(merging(await sharded(`metrics:\n${CUSTOM}`, { "m.ts": source }))).rejects.toThrow(message);
  });

  it("a Command", async () => {
    const command = JSON.stringify([process.execPath, "-p", "JSON.stringify({x: 1})"]);
    const cwd = await sharded(
      `metrics:\n  - {metric: {_target_: Command, command: ${command}, outputs: [x]}, inputs: [hyp]}\n`,
    );
    await expect(merging(cwd)).rejects.toThrow("a Command keeps no state");
  });
});

it.skipIf(!hasShared)("merges three shards of LibriSpeech into the bytes of one run", () => {
  const system = shared("corpora", "librispeech", "b1-rnnt");
  const cwd = folderWith();
  for (const file of ["test-clean", "test-other"].flatMap((set) =>
    ["ref.scp", "hyp.scp", "utt2spk"].map((name) => `${set}/${name}`),
  )) {
    const lines = read(system, file).trimEnd().split("\n");
    for (const [at, shard] of SHARDS.entries())
      writeFiles(cwd, { [`${shard}/${file}`]: lines.filter((_, row) => row % 3 === at).join("\n") });
  }
  for (const shard of SHARDS) cli(cwd, ["--inference_dir", shard]);
  cli(cwd, ["--inference_dir", system, "--output_dir", "whole"]);
  expect(cli(cwd, ["merge", ...SHARDS, "--shards", "3", "--output_dir", "out"]).status).toBe(0);
  expect(read(cwd, "out", "metrics.json")).toContain('"WER": 9.61');
  expect(read(cwd, "out", "metrics.json")).toBe(read(cwd, "whole", "metrics.json"));
  expect(reportIn(cwd, "out")).toEqual(reportIn(cwd, "whole"));
});

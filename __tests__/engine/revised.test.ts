import { join } from "node:path";
import { expect, it } from "vitest";
import { measure, merge } from "../../src/index.js";
import { folderWith } from "../support/files.js";
import { PROJECT } from "../support/shared.js";

/** The first release wrote `results`. It took the marker for a word, and a phrase for its words. Never regenerate it. */
const REVISED = { cwd: join(PROJECT, "__tests__", "fixtures", "format-1", "revised"), env: {} };

it.each([
  ["results", "WER", "other references than the baseline (1 edited)"],
  ["results", "B_WER", "other references than the baseline (3 edited)"],
  ["results/report.json", "WER", "other references than the baseline"],
  ["results/report.json", "B_WER", "other references than the baseline"],
])("fails against format 1's %s, whose %s followed older rules", async (baseline, output, reason) => {
  const options = {
    metricsConfig: "conf/metrics.yaml",
    inferenceDir: "inputs",
    outputDir: folderWith(),
    baseline,
    maxRegression: [`${output}=100`],
  };
  expect(await measure({ ...REVISED, ...options })).toMatchObject({
    verdict: "failed",
    reason: expect.stringContaining(reason),
  });
});

it("merges format 1's shard only with shards that no newer rule has touched", async () => {
  const metricsConfig = "conf/metrics.yaml";
  const mergedWith = async (ref: string, keywords: string) => {
    const files = { "test/ref.scp": `u4 ${ref}`, "test/hyp.scp": "u4 go on", "test/keywords.scp": `u4 ${keywords}` };
    const shard = folderWith(files);
    await measure({ ...REVISED, metricsConfig, inferenceDir: shard, partial: true });
    return merge(["results", shard], { ...REVISED, metricsConfig, shards: 2, outputDir: folderWith() });
  };
  await expect(mergedWith("ignore_time_segment_in_scoring", "go")).rejects.toThrow(
    /^WER cannot be merged.*newer rules/,
  );
  await expect(mergedWith("go on", '["go on"]')).rejects.toThrow(/^KeywordWER cannot be merged.*newer rules/);
  expect((await mergedWith("go on", '["go"]')).results[0].utterances).toBe(4);
});

import { join } from "node:path";
import { expect, it } from "vitest";
import { measure } from "../../src/index.js";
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

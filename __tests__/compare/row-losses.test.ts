import { expect, it } from "vitest";
import { rowLossesOf } from "../../src/compare/row-losses.js";
import { folderWith } from "../support/files.js";
import { scp } from "../support/scoring.js";
import { compared } from "./runs.js";

it.each(["UA", "MacroF1", "ClassificationReport"])("gives a loss in %s to the wrong rows alone", async (metric) => {
  const root = folderWith({
    "conf/metrics.yaml": `metrics: [{metric: {_target_: ${metric}}, inputs: [ref, hyp]}]\n`,
    "old/test/ref.scp": scp(..."aaaabbbcd"),
    "old/test/hyp.scp": scp(..."abbbbaaca"),
    "new/test/ref.scp": scp(..."aaaabbbcd"),
    "new/test/hyp.scp": scp(..."aaabbbbca"),
  });
  const comparisons = await compared(root);
  expect(comparisons[0].score.metric.builtIn).toBe(metric);
  for (const comparison of comparisons)
    expect(Array.from(rowLossesOf(comparison)?.losses ?? [], Math.sign)).toEqual([0, 0, 0, 1, 0, 0, 0, 0, 1]);
});

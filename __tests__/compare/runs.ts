import { join } from "node:path";
import { compareRuns } from "../../src/compare/comparison.js";
import { instantiate } from "../../src/engine/instantiate.js";
import { scorePlan } from "../../src/engine/score-plan.js";
import { planMeasure } from "../../src/plan/plan-measure.js";
import { createHost } from "../../src/support/host.js";
import { PLAIN_ENV } from "../support/cli.js";
import { folderWith } from "../support/files.js";

export type Attributes = Record<string, (id: string, row: number) => string | number>;

/** Scores an inference directory, and gives its rows these attributes. */
export async function scored(root: string, inferenceDir: string, attributes: Attributes = {}) {
  const folder = join(folderWith(), "out");
  const plan = planMeasure({ inferenceDir, outputDir: folder }, createHost(root, PLAIN_ENV));
  const run = await scorePlan(plan, await instantiate(plan.metrics, root), { folder, textFolder: folder });
  for (const { rows } of run.metrics.flatMap(({ measurements }) => measurements)) {
    const { ids, attributes: known } = (rows as any).utterances;
    for (const [name, valueFor] of Object.entries(attributes)) {
      const values = Array.from({ length: ids.size }, (_, row) => String(valueFor(ids.at(row), row)));
      const names = [...new Set(values)];
      known.set(name, { names, ofRow: Uint32Array.from(values, (value) => names.indexOf(value)) });
    }
  }
  return run;
}

/** new/ by itself. */
export const alone = async (root: string, attributes: Attributes = {}) =>
  compareRuns(await scored(root, "new", attributes), undefined);

/** new/ against old/, which has none of the attributes. */
export const compared = async (root: string, attributes: Attributes = {}) =>
  compareRuns(await scored(root, "new", attributes), await scored(root, "old"));

export const rowMetric = (score: string) => ({
  "conf/metrics.yaml": "metrics: [{metric: {_target_: ./m.ts#M}, inputs: [ref, hyp]}]\n",
  "m.ts": `import { Field, RowMetric } from "speech-measure";
export class M extends RowMetric {
  static inputs = [new Field("ref", "text"), new Field("hyp", "text")];
  static outputs = [new Field("v", "number", { higherIsBetter: true })];
  row({ ref, hyp }) { return { same: Number(ref === hyp), said: Number(hyp !== "") }; }
  score({ same, said }) { return { v: ${score} }; }
}`,
});

import { expect } from "vitest";
import type { MeasureOptions } from "../../src/plan/options.js";
import { planMeasure } from "../../src/plan/plan-measure.js";
import { InputError } from "../../src/support/errors.js";
import { createHost } from "../../src/support/host.js";
import { shownPath } from "../../src/support/paths.js";
import { type Files, folderWith } from "../support/files.js";

export const TEST_SET = { "out/test/ref.scp": "a x\n", "out/test/hyp.scp": "a x\n" };

/** Plans a run in a new folder with these files. */
export function planOf(files: Files, options: MeasureOptions = {}, env: Record<string, string> = {}) {
  const root = folderWith(files);
  const host = createHost(root, env);
  const plan = planMeasure(options, host);
  return {
    ...plan,
    variables: host.redactor.variables,
    shown: (path: string) => shownPath(root, path),
    names: plan.testSets.map(({ name }) => name),
  };
}

/** Plans a run of one test set under this conf/metrics.yaml. */
export function planWith(yaml: string, files: Files = {}, options: MeasureOptions = {}, env = {}) {
  const all = { ...TEST_SET, "conf/metrics.yaml": yaml, ...files };
  return planOf(all, { metricsConfig: "conf/metrics.yaml", inferenceDir: "out", ...options }, env);
}

/** The message of the InputError that a step must throw. */
export function refusal(step: () => unknown): string {
  try {
    step();
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  return expect.unreachable("nothing was refused");
}

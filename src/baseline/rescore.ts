import { join } from "node:path";
import { counterpartOf } from "../compare/pairing.js";
import { subjectsOf } from "../compare/score.js";
import { type Entry, instantiate } from "../engine/instantiate.js";
import { scorePlan } from "../engine/score-plan.js";
import type { FinishedRun } from "../gate/baseline.js";
import type { MetricPlan, Plan, TestSetPlan } from "../plan/plan.js";
import type { Run } from "../run/run.js";
import { isFile, isInside } from "../support/disk.js";
import { InputError } from "../support/errors.js";

/** What scoring another run's files takes. */
export interface Workshop {
  /** A folder that lasts as long as the run. */
  scratch: string;
  showsTranscripts: boolean;
  /** Today's metrics, where they are built already. */
  entries?: readonly Entry[];
}

/** Scores a plan, and keeps nothing but what an explanation needs. */
export async function scoreAside(
  plan: Plan,
  name: string,
  { scratch, showsTranscripts, entries }: Workshop,
): Promise<Run> {
  const folder = join(scratch, name);
  const built =
    entries?.filter((entry) => plan.metrics.includes(entry.plan)) ?? (await instantiate(plan.metrics, plan.root));
  const request = { folder, editsFolder: showsTranscripts ? folder : undefined };
  return scorePlan({ ...plan, outputDir: folder, alignments: false }, built, request);
}

/** A metric that reads none of the baseline's own output would give today's value again, and always pass. */
function canScore({ inputs = {} }: MetricPlan, { sources }: TestSetPlan, own: string): boolean {
  const pathOf = (binding: string): string => sources.get(binding)?.path ?? "";
  const bindings = Object.values(inputs);
  const outputs = inputs.hyp === undefined ? bindings : [inputs.hyp];
  return bindings.map(pathOf).every(isFile) && outputs.some((binding) => isInside(own, pathOf(binding)));
}

/** The part of a plan that the baseline's files, which are those under `own`, can serve. Undefined if that is nothing. */
export function scorablePart(plan: Plan, own: string): Plan | undefined {
  const testSets = plan.testSets.filter((testSet) => plan.metrics.some((metric) => canScore(metric, testSet, own)));
  const metrics = plan.metrics.filter((metric) => testSets.every((testSet) => canScore(metric, testSet, own)));
  return testSets.length > 0 && metrics.length > 0 ? { ...plan, testSets, metrics } : undefined;
}

function haveSameReferences(run: Run, stored: Run): boolean {
  const earlier = subjectsOf(stored);
  return subjectsOf(run).every(({ metric, testSet, digests }) => {
    const then = counterpartOf(metric.key, stored.metrics);
    const other = earlier.find((subject) => subject.metric === then && subject.testSet === testSet);
    return !other || other.digests?.references === digests?.references;
  });
}

/**
 * The baseline's files, scored with today's settings. Its stored results fill in the metrics that cannot be scored again.
 * Where it borrows today's references, those results also tell if they have changed since, and then take its place.
 */
export async function rescore(
  plan: Plan,
  own: string,
  stored: FinishedRun | undefined,
  workshop: Workshop,
): Promise<FinishedRun> {
  const borrows = plan.testSets.some(({ sources }) => [...sources.values()].some(({ path }) => !isInside(own, path)));
  const witness = borrows && stored?.settingsKnown ? stored : undefined;
  let run: Run;
  try {
    run = await scoreAside(plan, "baseline", workshop);
  } catch (error) {
    if (witness && error instanceof InputError) return witness;
    throw error;
  }
  if (witness && !haveSameReferences(run, witness.run)) return witness;
  const kept = stored?.settingsKnown ? stored.run.metrics.filter(({ key }) => !counterpartOf(key, run.metrics)) : [];
  return { run: { metrics: [...run.metrics, ...kept], gates: [] }, settingsKnown: true };
}

import type { Scoring } from "../metrics/metric.js";
import { BUILT_INS, builtInWithKey } from "../metrics/registry.js";
import type { MetricPlan } from "../plan/plan.js";
import type { MetricRun, Run } from "../run/run.js";
import { differingSettings } from "../run/settings.js";
import { own } from "../support/records.js";
import { instantiate } from "./instantiate.js";
import { withoutMissing } from "./missing.js";
import { builtInFrom, describeEntry } from "./signature.js";

/** Whether the stored columns are of no use without the metric's code. An error rate's need none. */
const needsCode = ({ scoring, outputs, measurements }: MetricRun): boolean =>
  !scoring && measurements.some(({ rows, rates }) => rows?.table && outputs.some(({ name }) => !own(rates, name)));

/** Code comes from the registry or from the config, and only where it is what made the stored results. */
async function scoringOf(
  metric: MetricRun,
  configured: () => MetricPlan[],
  root: string,
): Promise<Scoring | undefined> {
  const { builtIn } = metric;
  if (builtIn) return (await builtInFrom({ ...withoutMissing(metric), builtIn })).rowProtocol()?.scoring();
  const [entry] = await instantiate(
    configured().filter(({ key }) => key === metric.key),
    root,
  );
  const today = entry && (await describeEntry(entry, root));
  return today && differingSettings(today, withoutMissing(metric)).length === 0 ? today.scoring : undefined;
}

/** A metrics.json does not say which way is better. Its class does, or else the first built-in one with such an output. */
async function withDirections(metric: MetricRun): Promise<MetricRun> {
  const ownClass = builtInWithKey(metric.key);
  const classes = await Promise.all([...(ownClass ? [ownClass] : []), ...BUILT_INS].map(({ load }) => load()));
  const declared = classes.flatMap(({ outputs = [] }) => outputs);
  const directionOf = (name: string): boolean | undefined =>
    declared.find((field) => field.name === name)?.higherIsBetter;
  return { ...metric, outputs: metric.outputs.map(({ name }) => ({ name, higherIsBetter: directionOf(name) })) };
}

/** Gives a run that was read back what only code knows, so that it can be judged like one just scored. */
export async function withScoring(run: Run, configured: () => MetricPlan[], root: string): Promise<Run> {
  const metrics = run.metrics.map(async (metric) => {
    if (!metric.settings) return withDirections(metric);
    return needsCode(metric) ? { ...metric, scoring: await scoringOf(metric, configured, root) } : metric;
  });
  return { ...run, metrics: await Promise.all(metrics) };
}

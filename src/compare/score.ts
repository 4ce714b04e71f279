import type { Scoring } from "../metrics/metric.js";
import type { Rate } from "../metrics/rate.js";
import { rateFrom } from "../metrics/rate.js";
import type { Measurement, MetricInfo, MetricRun, OutputInfo, Run } from "../run/run.js";
import { counterpartOf } from "../run/run.js";
import { roundHalfEven } from "../support/numbers.js";
import { own } from "../support/records.js";
import type { Formula } from "./formula.js";
import { formulaOf, rateFormula } from "./formula.js";

/** One output on one test set: what a gate judges, and a line of the report. */
export interface Score {
  metric: MetricRun;
  output: OutputInfo;
  label: string;
  testSet: string;
  measurement: Measurement;
  /** As reported. */
  value: number;
  /** Its columns of errors, if it has any. */
  rate: Rate | undefined;
  /** Both undefined where the value does not follow from rows or sums that are at hand. */
  formula: Formula | undefined;
  exact: number | undefined;
}

type Named = Pick<MetricInfo, "name" | "outputs" | "builtIn">;

/** What tables and gates call an output. An entry that is named as its output, as WER is, keeps the bare name. */
export function labelOf(metric: Named, output: string, all: readonly Named[]): string {
  const sharing = all.filter((other) => other !== metric && other.outputs.some(({ name }) => name === output));
  // Two built-in classes may mean different things by one name, as by TER.
  const isAmbiguous = sharing.some(({ builtIn }) => builtIn && metric.builtIn && builtIn !== metric.builtIn);
  return isAmbiguous || (sharing.length > 0 && metric.name !== output) ? `${metric.name}.${output}` : output;
}

function scoreOf(
  run: Run,
  metric: MetricRun,
  output: OutputInfo,
  measurement: Measurement,
  scoring?: Scoring,
): Score | undefined {
  const value = own(measurement.scores, output.name);
  if (value === undefined) return undefined;
  const { formula, exact } = formulaOf(output, measurement, scoring) ?? {};
  const [label, rate] = [labelOf(metric, output.name, run.metrics), own(measurement.rates, output.name)];
  return { metric, output, label, testSet: measurement.testSet, measurement, value, rate, formula, exact };
}

/** The headline outputs come first. */
export function scoresOf(run: Run): Score[] {
  const scores = run.metrics.flatMap((metric) =>
    metric.measurements.flatMap((measurement) =>
      metric.outputs.flatMap((output) => scoreOf(run, metric, output, measurement, metric.scoring) ?? []),
    ),
  );
  return scores.sort((a, b) => Number(a.output.secondary ?? false) - Number(b.output.secondary ?? false));
}

/** The same output on the same test set in another run. Its rows are scored by this score's code. */
export function counterpartIn(run: Run, score: Score): Score | undefined {
  const metric = counterpartOf(score.metric.key, run.metrics);
  const output = metric?.outputs.find(({ name }) => name === score.output.name);
  const measurement = metric?.measurements.find(({ testSet }) => testSet === score.testSet);
  return metric && output && measurement && scoreOf(run, metric, output, measurement, score.metric.scoring);
}

/** The rate of one kind of a score's errors, such as its insertions. Undefined if it has no such kind. */
export function partOf(score: Score, kind: string | undefined): Score | undefined {
  if (kind === undefined) return score;
  const { totals } = score.measurement;
  if (!totals || !score.rate?.errors.includes(kind)) return undefined;
  const rate = { ...score.rate, errors: [kind] };
  const exact = rateFrom(rate, totals);
  const output = { name: score.output.name, higherIsBetter: false, places: 2 };
  return { ...score, output, rate, formula: rateFormula(rate), exact, value: roundHalfEven(exact, 2) };
}

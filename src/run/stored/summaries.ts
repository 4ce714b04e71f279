import * as z from "zod/mini";
import type { Summary, Totals } from "../../compare/score.js";
import { BUILT_IN_NAMES } from "../../engine/built-ins.js";
import type { FinishedRun } from "../../gate/baseline.js";
import { BUILT_IN_TARGETS } from "../../plan/targets.js";
import { InputError } from "../../support/errors.js";
import { StringTable } from "../../text/string-table.js";
import type { MetricRun } from "../run.js";
import { REPORT_FORMAT, type Result, reportSchema } from "./report.js";

const MOST_VALUES = 10_000;
/** A metrics.json does not say which way is better. */
const ERROR_RATES = ["WER", "CER", "TER", "MER", "B_WER", "U_WER"];

type Line = Omit<Result, "label">;

/** A metrics.json: by metric, then test set, then output. */
export const metricsSchemaOf = <T>(
  value: z.ZodMiniType<T>,
): z.ZodMiniType<Record<string, Record<string, Record<string, T>>>> =>
  z.record(z.string(), z.record(z.string(), z.record(z.string(), value)));

function summaryOf(testSet: string, totals: Totals): Summary {
  return {
    testSet,
    scores: {},
    totals,
    state: undefined,
    utterances: { ids: new StringTable(), speakers: undefined },
    counts: {},
    referenceDigests: undefined,
    hypothesisDigests: undefined,
    tallies: {},
    editsPath: undefined,
  };
}

function metricOf({ metric: key, signature }: Line): MetricRun & { measurements: Summary[] } {
  const name = signature?.name ?? BUILT_IN_TARGETS.get(key)?.name ?? key.split(/[.#]/).at(-1) ?? key;
  const builtIn = BUILT_IN_NAMES.find((known) => known === signature?.builtIn);
  return { key, name, stem: name, builtIn, outputs: [], settings: signature?.settings ?? {}, measurements: [] };
}

function metricsOf(lines: readonly Line[], shownAs: string): MetricRun[] {
  if (lines.length === 0) throw new InputError(`${shownAs} holds no scores. Pass the results of a finished run.`);
  if (lines.length > MOST_VALUES) throw new InputError(`${shownAs} holds more than the limit of 10,000 scores.`);
  const metrics = new Map<string, ReturnType<typeof metricOf>>();
  for (const line of lines) {
    const { output, testSet, value, higherIsBetter, utterances, counts, signature } = line;
    const metric = metrics.get(line.metric) ?? metricOf(line);
    metrics.set(line.metric, metric);
    if (!metric.outputs.some(({ name }) => name === output)) metric.outputs.push({ name: output, higherIsBetter });
    let summary = (metric.measurements as Summary[]).find((other) => other.testSet === testSet);
    if (!summary) {
      summary = summaryOf(testSet, { utterances, counts: {}, digests: signature?.digests });
      metric.measurements.push(summary);
    }
    summary.scores[output] = value;
    if (counts) summary.totals.counts[output] = counts;
  }
  return [...metrics.values()];
}

function fromReport(json: { format: number }, shownAs: string): FinishedRun {
  if (json.format > REPORT_FORMAT) {
    throw new InputError(
      `${shownAs} has format ${json.format}, from a later release of speech-measure. Upgrade to read it.`,
    );
  }
  const { data: report, error } = z.safeParse(reportSchema, json);
  if (!report) {
    throw new InputError(
      `${shownAs} is a damaged report (at ${error.issues[0].path.join(".")}). Run again whatever wrote it.`,
    );
  }
  const { results, gates = [] } = report;
  return {
    run: { metrics: metricsOf(results, shownAs), gates },
    settingsKnown: results.every(({ signature }) => signature),
  };
}

function fromValues(json: unknown, shownAs: string): FinishedRun {
  const { data } = z.safeParse(metricsSchemaOf(z.unknown()), json);
  if (!data) {
    throw new InputError(
      `${shownAs} is neither a report.json nor a metrics.json, which maps each metric to test sets, and those to values.`,
    );
  }
  const lines = Object.entries(data).flatMap(([metric, testSets]) =>
    Object.entries(testSets).flatMap(([testSet, scores]) =>
      Object.entries(scores).flatMap(([output, value]): Line[] => {
        if (typeof value !== "number" || !Number.isFinite(value))
          throw new InputError(`${shownAs}: ${output} on ${testSet} is not a number.`);
        const higherIsBetter = ERROR_RATES.includes(output) ? false : undefined;
        return [{ metric, output, testSet, value, higherIsBetter, utterances: 0 }];
      }),
    ),
  );
  return { run: { metrics: metricsOf(lines, shownAs), gates: [] }, settingsKnown: false };
}

const isReport = (json: unknown): json is { format: number } =>
  typeof (json as { format?: unknown } | null)?.format === "number";

/** A run with no rows: the totals in a report.json, or the values in a metrics.json. */
export const summariseJson = (json: unknown, shownAs: string): FinishedRun =>
  isReport(json) ? fromReport(json, shownAs) : fromValues(json, shownAs);

import * as z from "zod/mini";
import { builtInWithKey } from "../../metrics/registry.js";
import { InputError } from "../../support/errors.js";
import type { Measurement, MetricRun, Run } from "../run.js";
import { REPORT_FORMAT } from "./encoding.js";
import { type Result, reportSchema } from "./report.js";
import { linesOf } from "./report-history.js";

const MOST_VALUES = 10_000;

type Line = Pick<Result, "metric" | "output" | "testSet" | "value"> & Partial<Result>;

/** A metrics.json: by metric, then test set, then output. */
export const metricsSchemaOf = <T>(
  value: z.ZodMiniType<T>,
): z.ZodMiniType<Record<string, Record<string, Record<string, T>>>> =>
  z.record(z.string(), z.record(z.string(), z.record(z.string(), value)));

function metricOf({ metric: key, signature }: Line): MetricRun {
  const builtIn = builtInWithKey(key);
  const name = signature?.name ?? builtIn?.name ?? builtIn?.id ?? key.split(/[.#]/).at(-1) ?? key;
  const { inputs = [], settings } = signature ?? {};
  return { key, name, stem: name, builtIn: signature?.builtIn, inputs, outputs: [], settings, measurements: [] };
}

/** A result's counts become columns that are named after its output. */
function addLine(measurement: Measurement, { output, value, counts, rate, tooGood }: Line): void {
  measurement.scores[output] = value;
  measurement.doubts = tooGood ?? [];
  if (!counts || !rate) return;
  const prefix = `${output}_`;
  const columns = Object.entries({ ...counts, size: rate.size }).map(([name, count]) => [prefix + name, count]);
  measurement.totals = { ...measurement.totals, ...Object.fromEntries(columns) };
  measurement.rates[output] = { errors: rate.errors, size: ["size"], prefix, unit: rate.unit };
}

function metricsOf(lines: readonly Line[], shownAs: string): MetricRun[] {
  if (lines.length === 0) throw new InputError(`${shownAs} holds no scores. Pass the results of a finished run.`);
  if (lines.length > MOST_VALUES) throw new InputError(`${shownAs} holds more than the limit of 10,000 scores.`);
  const metrics = new Map<string, MetricRun>();
  for (const line of lines) {
    const { output, testSet, higherIsBetter, places, utterances, signature } = line;
    const metric = metrics.get(line.metric) ?? metricOf(line);
    metrics.set(line.metric, metric);
    if (!metric.outputs.some(({ name }) => name === output))
      metric.outputs.push({ name: output, higherIsBetter, places });
    let measurement = metric.measurements.find((other) => other.testSet === testSet);
    if (!measurement) {
      measurement = {
        testSet,
        scores: {},
        rates: {},
        doubts: [],
        size: signature && utterances,
        fingerprint: signature?.digests,
      };
      metric.measurements.push(measurement);
    }
    addLine(measurement, line);
  }
  return [...metrics.values()];
}

function fromReport(json: { format: number }, shownAs: string): Run {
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
  return { metrics: metricsOf(results, shownAs), gates, history: linesOf(report) };
}

function fromValues(json: unknown, shownAs: string): Run {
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
        return [{ metric, output, testSet, value }];
      }),
    ),
  );
  return { metrics: metricsOf(lines, shownAs), gates: [] };
}

const isReport = (json: unknown): json is { format: number } =>
  typeof (json as { format?: unknown } | null)?.format === "number";

/** Measurements with no rows: the totals in a report.json, or the values in a metrics.json. */
export const summariseJson = (json: unknown, shownAs: string): Run =>
  isReport(json) ? fromReport(json, shownAs) : fromValues(json, shownAs);

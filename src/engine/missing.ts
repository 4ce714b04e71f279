import type { Missing } from "../inputs/source.js";
import type { Doubt } from "../metrics/metric.js";
import { EXTRA_ROWS, MISSING_ROWS } from "../metrics/runner.js";
import { rowNoun } from "../run/row-noun.js";
import type { MetricInfo, Run } from "../run/run.js";
import { counterpartOf } from "../run/run.js";
import { plural } from "../support/numbers.js";

// `--missing` belongs to the run and not to a metric's class, but it is stored among each metric's settings.

const SKIPPED = "left out (--missing skip), so the score may lack the hard ones.";

export const withMissing = <T extends Pick<MetricInfo, "settings">>(
  info: T,
  missing: Missing | "fail" | undefined,
): T => (missing && missing !== "fail" ? { ...info, settings: { ...info.settings, missing } } : info);

export const missingOf = ({ metrics }: Run): Missing | undefined =>
  (["empty", "skip"] as const).find((missing) => metrics.some(({ settings }) => settings?.missing === missing));

/** With only the settings that the metric's class knows. */
export function withoutMissing<T extends Pick<MetricInfo, "settings">>(info: T): T {
  const { missing, ...settings } = info.settings ?? {};
  return missing ? { ...info, settings } : info;
}

export function doubtsOfMissing({ settings, inputs }: MetricInfo, tallies: Readonly<Record<string, number>>): Doubt[] {
  const { [MISSING_ROWS]: missing, [EXTRA_ROWS]: extra } = tallies;
  const lacking = (count: number, side: string): string =>
    `${plural(count, rowNoun(inputs))} with no ${side} ${count === 1 ? "is" : "are"}`;
  const doubts: Doubt[] = extra ? [{ message: `${lacking(extra, "reference")} not scored.` }] : [];
  if (!missing) return doubts;
  const lack = lacking(missing, "hypothesis");
  if (settings?.missing === "skip") return [{ message: `${lack} ${SKIPPED}`, tooGood: "always" }, ...doubts];
  return [{ message: `${lack} scored as empty${settings?.missing ? " (--missing empty)" : ""}.` }, ...doubts];
}

/**
 * Skipping utterances passes no gate, unless a baseline knows its own references: it then shows any that were dropped
 * since, which fails as a change of the yardstick.
 */
export function withSkipsJudged(run: Run, baseline: { run: Run } | { missing: string }): Run {
  const metrics = run.metrics.map((metric) => {
    const earlier = counterpartOf(metric.key, "run" in baseline ? baseline.run.metrics : []);
    const measurements = metric.measurements.map((measurement) => {
      const isKnown = earlier?.measurements.some(
        ({ testSet, fingerprint }) => testSet === measurement.testSet && fingerprint,
      );
      const judged = ({ message }: Doubt): Doubt => (isKnown ? { message } : { message, tooGood: "always" });
      const doubts = measurement.doubts.map((doubt) => (doubt.message.endsWith(SKIPPED) ? judged(doubt) : doubt));
      return { ...measurement, doubts };
    });
    return { ...metric, measurements };
  });
  return { ...run, metrics };
}

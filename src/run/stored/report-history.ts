import type { Line } from "./history.js";
import type { Check, Report } from "./report.js";

// These are apart from the report's schema, which takes time to build and which only a reader needs.

export const hasAccepted = (checks: readonly Check[]): boolean => checks.some(({ status }) => status === "accepted");

/** Each result's history, with the report's own run at its end. */
export function linesOf({ results, revision, checks }: Report): Line[] {
  const accepted = hasAccepted(checks) || undefined;
  return results.map(({ metric, output, testSet, history = [], value, interval, best }) => ({
    ...{ metric, output, testSet },
    points: [...history, { revision, value, interval, accepted }],
    best,
  }));
}

import type { Comparison } from "../compare/comparison.js";
import { slackOf, worseningOf } from "../compare/history.js";
import type { Gate } from "../plan/gates.js";
import type { Best } from "../run/stored/history.js";
import { tidied } from "../support/numbers.js";
import { shortRevision } from "../support/revision.js";
import type { Finding } from "./findings.js";
import { about, distinctly } from "./findings.js";
import { pointsOf, toleranceWords } from "./regression.js";

const NO_HISTORY =
  ". The baseline came without stored results, which hold the history. Later runs are checked against this run's, if those are kept";

/** A gate's `max_drift`. Without `hasHistory`, the baseline is all that is known of the past. */
export function driftFinding(
  gate: Gate,
  { score, higherIsBetter }: Comparison,
  best: Best,
  hasHistory: boolean,
): Finding {
  const { max_drift: tolerance = 0 } = gate;
  const points = pointsOf(tolerance, best.value);
  const worsening = tidied(worseningOf(best.delta, higherIsBetter));
  const finding = { kind: "regression", ...about(score, ["max_drift", tolerance], gate.of), worsening } as const;
  const name = best.revision === undefined ? "an earlier run" : shortRevision(best.revision);
  const since = `${name} (${distinctly(best.value, 0, 4)})`;
  const drifted = `has drifted by ${distinctly(worsening, tidied(points))} points since ${since}`;
  const allowed = toleranceWords(tolerance, points);
  if (worsening > points + slackOf(best)) return { ...finding, status: "failed", gist: `${drifted}, past ${allowed}` };
  if (!hasHistory)
    return { ...finding, status: "not checked", gist: "has no history to check for drift", more: NO_HISTORY };
  const gist = worsening > slackOf(best) ? `${drifted}, within ${allowed}` : "has not drifted";
  return { ...finding, status: "passed", gist };
}

import type { Subject } from "../compare/score.js";
import { type Units, unitsOf } from "../compare/statistics/units.js";
import { tokensOf } from "../metrics/counts.js";
import type { Gate } from "../plan/gates.js";
import { roundHalfEven } from "../support/numbers.js";
import { about, type Finding, nameOf, plural } from "./findings.js";

type Bound = "max" | "min";

/** Errors where there is no reference at all are beyond any limit. */
const rateFrom = (errors: number, tokens: number): number =>
  tokens === 0 ? Number.POSITIVE_INFINITY : roundHalfEven((100 * errors) / tokens, 2);

const breaks = (value: number, bound: Bound, limit: number): boolean =>
  bound === "max" ? value > limit : value < limit;

function relation(bound: Bound, limit: number, isBroken: boolean): string {
  if (bound === "max") return `${isBroken ? "above" : "within"} the limit of ${limit}`;
  return `${isBroken ? "below" : "not below"} the minimum of ${limit}`;
}

function wholeFinding(gate: Gate, subject: Subject, bound: Bound, limit: number): Finding {
  const { counts } = subject;
  const value = gate.of && counts ? rateFrom(counts[gate.of], tokensOf(counts)) : subject.value;
  const isBroken = breaks(value, bound, limit);
  const shown = (gate.of || subject.isRate) && Number(value.toFixed(2)) === value ? value.toFixed(2) : value;
  const gist = `${nameOf(subject, gate)} is ${shown}, ${relation(bound, limit, isBroken)}`;
  return { kind: "limit", status: isBroken ? "failed" : "passed", ...about(subject, gate), gist };
}

/** The unit that is furthest toward the bound, and how many are past it. The name breaks a tie, since row order must not. */
function extremeOf(units: Units, minTokens: number, bound: Bound, limit: number): { worst: number; past: number } {
  const { errors, tokens, nameAt } = units;
  const sign = bound === "max" ? 1 : -1;
  let worst = -1;
  let past = 0;
  for (let unit = 0; unit < errors.length; unit++) {
    if (tokens[unit] < minTokens || tokens[unit] + errors[unit] === 0) continue;
    // Rounding is slow, and decides only beside the limit.
    const rate = (100 * errors[unit]) / tokens[unit];
    if (breaks(Math.abs(rate - limit) < 0.01 ? rateFrom(errors[unit], tokens[unit]) : rate, bound, limit)) past++;
    const lead = worst < 0 ? 1 : errors[unit] * tokens[worst] - errors[worst] * tokens[unit];
    const order = worst < 0 ? 1 : sign * lead || tokens[unit] - tokens[worst];
    if (order > 0 || (order === 0 && nameAt(unit) < nameAt(worst))) worst = unit;
  }
  return { worst, past };
}

function worstFinding(gate: Gate, subject: Subject, table: Uint32Array, bound: Bound, limit: number): Finding {
  const { per = "utterance", of, min_tokens: minTokens = 0 } = gate;
  const units = unitsOf(table, subject.measurement.utterances, { by: per, of });
  const { worst, past } = extremeOf(units, minTokens, bound, limit);
  const finding = { kind: "limit", ...about(subject, gate) } as const;
  if (worst < 0) {
    const gist = `no ${per} of ${subject.testSet} has ${plural(minTokens, "reference token")}, so the gate on ${subject.label} judges nothing`;
    return { ...finding, status: "failed", gist, more: ". Lower min_tokens" };
  }
  const [errors, tokens] = [units.errors[worst], units.tokens[worst]];
  const value = tokens === 0 ? `${plural(errors, "error")} with no reference` : rateFrom(errors, tokens).toFixed(2);
  const who = `${per} ${units.nameAt(worst)}${past > 0 ? "" : ", the worst"}`;
  return {
    ...finding,
    status: past > 0 ? "failed" : "passed",
    gist: `${nameOf(subject, gate)} is ${value} for ${who}, ${relation(bound, limit, past > 0)}`,
    more: past > 1 ? `, like ${plural(past - 1, `other ${per}`)}` : undefined,
  };
}

/** A gate's `max` and `min`, on the value as it is reported. */
export function limitFindings(gate: Gate, subject: Subject): Finding[] {
  return (["max", "min"] as const).flatMap((bound) => {
    const limit = gate[bound];
    if (limit === undefined) return [];
    const { table } = subject;
    return gate.per && table
      ? worstFinding(gate, subject, table, bound, limit)
      : wholeFinding(gate, subject, bound, limit);
  });
}

import type { GroupFigures, Groups, Sample } from "../compare/sample.js";
import { figuresOver, groupsOf, membersOf, sampleOf } from "../compare/sample.js";
import type { Score } from "../compare/score.js";
import { UTTERANCE } from "../plan/attributes.js";
import type { Gate } from "../plan/gates.js";
import { plural, roundHalfEven, tidied } from "../support/numbers.js";
import type { Finding } from "./findings.js";
import { about, distinctly } from "./findings.js";

type Bound = "max" | "min";

const breaks = (value: number, bound: Bound, limit: number): boolean =>
  bound === "max" ? value > limit : value < limit;

/** A limit holds for the value as it is reported. One that asks for perfection allows no error, whatever the rounding. */
const isPerfect = (bound: Bound, limit: number): boolean => limit === (bound === "max" ? 0 : 100);

function relation(bound: Bound, limit: number, isBroken: boolean): string {
  if (bound === "max") return `${isBroken ? "above" : "within"} the limit of ${limit}`;
  return `${isBroken ? "below" : "not below"} the minimum of ${limit}`;
}

function shown(value: number, { rate, output }: Score, limit: number): string {
  const places = output.places ?? (rate ? 2 : undefined);
  if (places !== undefined && Number(value.toFixed(places)) === value) return value.toFixed(places);
  return Number.isInteger(value) || Math.abs(value) < 1e-6 ? String(value) : distinctly(value, limit, 4);
}

function wholeFinding(gate: Gate, score: Score, bound: Bound, limit: number): Finding {
  const value = isPerfect(bound, limit) ? tidied(score.exact ?? score.value) : score.value;
  const isBroken = breaks(value, bound, limit) || breaks(score.value, bound, limit);
  const gist = `is ${shown(breaks(score.value, bound, limit) || !isBroken ? score.value : value, score, limit)}, ${relation(bound, limit, isBroken)}`;
  return { kind: "limit", status: isBroken ? "failed" : "passed", ...about(score, [bound, limit], gate.of), gist };
}

function worstFinding(gate: Gate, score: Score, sample: Sample, groups: Groups, bound: Bound, limit: number): Finding {
  const { per = UTTERANCE, min_tokens: minTokens = 0 } = gate;
  const places = isPerfect(bound, limit) ? undefined : (score.output.places ?? (score.rate ? 2 : undefined));
  const reported = (value: number): number => (places === undefined ? tidied(value) : roundHalfEven(value, places));
  const sign = bound === "max" ? 1 : -1;
  let worst: (GroupFigures & { group: number }) | undefined;
  let past = 0;
  for (const [group, rows] of membersOf(groups)) {
    const figures = figuresOver(sample, rows);
    const { value, size } = figures;
    if (size < minTokens || Number.isNaN(value)) continue;
    // Rounding is slow, and decides only beside the limit.
    if (breaks(Math.abs(value - limit) < 1 ? reported(value) : value, bound, limit)) past++;
    // The name breaks a tie, since the order of the rows must not.
    const order = worst ? sign * (value - worst.value) || size - worst.size : 1;
    if (order > 0 || (order === 0 && worst && groups.nameAt(group) < groups.nameAt(worst.group)))
      worst = { ...figures, group };
  }
  const finding = { kind: "limit", ...about(score, [bound, limit, per, minTokens], gate.of) } as const;
  if (!worst) {
    const lacking = minTokens > 0 ? plural(minTokens, `reference ${score.rate?.unit ?? "token"}`) : "a value by itself";
    const gist = `no ${per} of ${score.testSet} has ${lacking}, so the gate on ${score.label} judges nothing`;
    return {
      ...finding,
      name: undefined,
      status: "failed",
      gist,
      more: minTokens > 0 ? ". Lower min_tokens" : undefined,
    };
  }
  const value = Number.isFinite(worst.value)
    ? shown(reported(worst.value), score, limit)
    : `${plural(worst.errors ?? 0, "error")} with no reference`;
  const who = `${per} ${groups.nameAt(worst.group)}${past > 0 ? "" : ", the worst"}`;
  return {
    ...finding,
    status: past > 0 ? "failed" : "passed",
    gist: `is ${value} for ${who}, ${relation(bound, limit, past > 0)}`,
    more: past > 1 ? `, like ${plural(past - 1, `other ${per}`)}` : undefined,
  };
}

function sizeFinding(score: Score, least: number): Finding {
  const { size } = score.measurement;
  const isBroken = size === undefined || size < least;
  const gist = `has ${size === undefined ? "an unknown number of utterances" : plural(size, "utterance")}, ${relation("min", least, isBroken)}`;
  return { kind: "limit", status: isBroken ? "failed" : "passed", ...about(score, ["min_utterances", least]), gist };
}

/** A gate's `max`, `min` and `min_utterances`. `score` is the part that its `of` names. */
export function limitFindings(gate: Gate, score: Score): Finding[] {
  const utterances = score.measurement.rows?.utterances;
  const [sample, groups] = [sampleOf(score), gate.per !== undefined && utterances && groupsOf(utterances, gate.per)];
  const ofValue = (["max", "min"] as const).flatMap((bound) => {
    const limit = gate[bound];
    if (limit === undefined) return [];
    return sample && groups
      ? worstFinding(gate, score, sample, groups, bound, limit)
      : wholeFinding(gate, score, bound, limit);
  });
  return gate.min_utterances === undefined ? ofValue : [sizeFinding(score, gate.min_utterances), ...ofValue];
}

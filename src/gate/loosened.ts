import type { Comparison } from "../compare/comparison.js";
import { counterpartOf } from "../compare/pairing.js";
import { testSetsOf } from "../compare/score.js";
import type { Gate } from "../plan/gates.js";
import type { Run } from "../run/run.js";
import type { Baseline, SetUp } from "./baseline.js";
import { about, type Finding, nameOf, tidied } from "./findings.js";
import { DEFAULT_NOISE_LIMIT, pointsOf } from "./regression.js";
import { covers, isJudgedBy, targetOf } from "./targets.js";

const BOUNDS = ["max", "min", "max_regression"] as const;
type Bound = (typeof BOUNDS)[number];

/** The two tolerances on one scale. Points and a share can only be set side by side at a known value. */
function tolerancesOf(gates: [Gate, Gate], value: number | undefined): number[] {
  const tolerances = gates.map(({ max_regression: tolerance = 0 }) => tolerance);
  if (value !== undefined) return tolerances.map((tolerance) => pointsOf(tolerance, value));
  const areAlike = typeof tolerances[0] === typeof tolerances[1] || pointsOf(tolerances[0], 1) === 0;
  return tolerances.map((tolerance) => (areAlike ? pointsOf(tolerance, 1) : Number.NaN));
}

/** Whether `now` fails whenever this bound of `earlier` would. */
function isAsStrict(now: Gate, earlier: Gate, bound: Bound, value: number | undefined): boolean {
  if (now[bound] === undefined || now.of !== earlier.of) return false;
  if (bound !== "max_regression") {
    const isAsTight = bound === "max" ? Number(now.max) <= Number(earlier.max) : Number(now.min) >= Number(earlier.min);
    return isAsTight && now.per === earlier.per && (now.min_tokens ?? 0) <= (earlier.min_tokens ?? 0);
  }
  const [tolerance, earlierTolerance] = tolerancesOf([now, earlier], value).map(tidied);
  const excused = ({ confidence, noise_limit: limit = DEFAULT_NOISE_LIMIT }: Gate): number => (confidence ? limit : 0);
  const ceiling = tidied(tolerance + excused(now));
  if (ceiling <= earlierTolerance) return true;
  const needsNoMoreProof = (now.confidence ?? 0) <= (earlier.confidence ?? 0);
  return tolerance <= earlierTolerance && needsNoMoreProof && ceiling <= tidied(earlierTolerance + excused(earlier));
}

/**
 * The earlier gates that today's do not match in strictness, told from the configs alone. Where the test sets are not
 * known, each pattern stands for its own.
 */
export function loosenedGates(earlier: readonly Gate[], now: readonly Gate[], testSets?: readonly string[]): Gate[] {
  const holds = (gate: Gate, testSet: string): boolean => {
    const gates = now.filter((other) => other.metric === gate.metric && covers(other, testSet));
    const bounds = BOUNDS.filter((bound) => gate[bound] !== undefined);
    return bounds.every((bound) => gates.some((other) => isAsStrict(other, gate, bound, undefined)));
  };
  const namesFor = (gate: Gate, pattern: string): string[] => {
    const names = testSets?.filter((testSet) => covers({ ...gate, test_sets: [pattern] }, testSet)) ?? [];
    return names.length > 0 ? names : [pattern];
  };
  return earlier.filter((gate) =>
    (gate.test_sets ?? ["**"]).flatMap((pattern) => namesFor(gate, pattern)).some((name) => !holds(gate, name)),
  );
}

function spelled(gate: Gate, bound: Bound): string {
  const keys = bound === "max_regression" ? (["confidence", "noise_limit"] as const) : (["per", "min_tokens"] as const);
  return [bound, ...keys].flatMap((key) => (gate[key] === undefined ? [] : `${key}: ${gate[key]}`)).join(", ");
}

function loosenings(earlier: Gate, comparison: Comparison, run: Run): Finding[] {
  const { subject } = comparison;
  const gates = run.gates.filter((gate) => isJudgedBy(subject, gate, run.metrics));
  const value = earlier.of ? undefined : comparison.earlier?.value;
  return BOUNDS.flatMap((bound): Finding[] => {
    if (earlier[bound] === undefined || gates.some((gate) => isAsStrict(gate, earlier, bound, value))) return [];
    const nearest = gates.find(
      (gate) => gate[bound] !== undefined && gate.of === earlier.of && gate.per === earlier.per,
    );
    const gist = `the gate on ${nameOf(subject, earlier)} is looser than the baseline's`;
    const more = `: it had ${spelled(earlier, bound)}, and ${nearest ? `now has ${spelled(nearest, bound)}` : "that is gone"}`;
    return [{ kind: "set-up", status: "failed", ...about(subject, earlier), gist, more }];
  });
}

function gateFindings(gate: Gate, setUp: SetUp, run: Run, comparisons: readonly Comparison[]): Finding[] {
  const target = targetOf(gate, setUp.metrics ?? run.metrics);
  const metric = target && counterpartOf(target.metric.key, run.metrics);
  const outputs = comparisons.filter(
    ({ subject }) => subject.metric === metric && subject.output.name === target?.output,
  );
  if (outputs.length === 0) {
    return [
      { kind: "set-up", status: "failed", gist: `${gate.metric}, which the baseline gated, was renamed or removed` },
    ];
  }
  return outputs
    .filter(({ subject: { testSet } }) => setUp.testSets.includes(testSet) && covers(gate, testSet))
    .flatMap((comparison) => loosenings(gate, comparison, run));
}

/** What the baseline gated and this run does not: a test set, a metric, or a bound as strict. */
export function setUpFindings(
  run: Run,
  { setUps, unreadable }: Baseline,
  comparisons: readonly Comparison[],
): Finding[] {
  const present = testSetsOf(run);
  const allGates = [...run.gates, ...setUps.flatMap(({ gates }) => gates)];
  const gone = setUps
    .flatMap(({ testSets }) => testSets)
    .filter((testSet) => !present.includes(testSet) && allGates.some((gate) => covers(gate, testSet)));
  const failure = { kind: "set-up", status: "failed" } as const;
  return [
    ...gone.map((testSet) => ({
      ...failure,
      testSet,
      gist: `the gated test set ${testSet} is in the baseline, but not in this run`,
    })),
    ...setUps.flatMap((setUp) => setUp.gates.flatMap((gate) => gateFindings(gate, setUp, run, comparisons))),
    ...(unreadable ? [{ ...failure, gist: "the baseline's gates cannot be read", more: `: ${unreadable}` }] : []),
  ];
}

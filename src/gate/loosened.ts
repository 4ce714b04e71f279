import type { Yardstick } from "../baseline/yardstick.js";
import type { Comparison } from "../compare/comparison.js";
import type { Gate } from "../plan/gates.js";
import type { Run } from "../run/run.js";
import { counterpartOf, testSetsOf } from "../run/run.js";
import type { Json } from "../support/json.js";
import { tidied } from "../support/numbers.js";
import type { Finding } from "./findings.js";
import { about, scoreName } from "./findings.js";
import { noiseLimitOf, pointsOf } from "./regression.js";
import { covers, isJudgedBy, matches, targetOf } from "./targets.js";

const BOUNDS = ["max", "min", "min_utterances", "max_regression", "max_drift"] as const;
type Bound = (typeof BOUNDS)[number];

/** Values of the baseline at which to try two tolerances, where its own is not known. */
const ANY_BASELINE = [0, 1e-3, 1, 1e6];

/** Whether `now` fails whenever `earlier` would, given the baseline's value. */
function isAsStrictAt(now: Gate, earlier: Gate, value: number): boolean {
  const [tolerance, earlierTolerance] = [now, earlier].map((gate) => tidied(pointsOf(gate.max_regression ?? 0, value)));
  const excused = (gate: Gate): number => (gate.confidence ? noiseLimitOf(gate, value) : 0);
  const ceiling = tidied(tolerance + excused(now));
  if (ceiling <= earlierTolerance) return true;
  const needsNoMoreProof = (now.confidence ?? 0) <= (earlier.confidence ?? 0);
  return tolerance <= earlierTolerance && needsNoMoreProof && ceiling <= tidied(earlierTolerance + excused(earlier));
}

/** Whether `now` fails whenever this bound of `earlier` would. */
function isAsStrict(now: Gate, earlier: Gate, bound: Bound, value: number | undefined): boolean {
  if (now[bound] === undefined) return false;
  if (bound === "min_utterances") return Number(now[bound]) >= Number(earlier[bound]);
  if (now.of !== earlier.of || now.per !== earlier.per || (now.min_tokens ?? 0) > (earlier.min_tokens ?? 0))
    return false;
  if (bound === "max_regression")
    return (value === undefined ? ANY_BASELINE : [value]).every((each) => isAsStrictAt(now, earlier, each));
  if (bound === "max_drift")
    return ANY_BASELINE.every((best) => pointsOf(now.max_drift ?? 0, best) <= pointsOf(earlier.max_drift ?? 0, best));
  return bound === "max" ? Number(now.max) <= Number(earlier.max) : Number(now.min) >= Number(earlier.min);
}

function spelled(gate: Gate, bound: Bound): string {
  const keys = bound === "max_regression" ? (["confidence", "noise_limit"] as const) : [];
  return [bound, ...keys, "per" as const, "min_tokens" as const]
    .flatMap((key) => (gate[key] === undefined ? [] : `${key}: ${gate[key]}`))
    .join(", ");
}

const setUpFailure = (id: Json, gist: string): Finding => ({ id, kind: "set-up", status: "failed", gist });

function loosenings(earlier: Gate, comparison: Comparison, run: Run): Finding[] {
  const { score } = comparison;
  const gates = run.gates.filter((gate) => isJudgedBy(score, gate, run.metrics));
  const value = earlier.of || earlier.per ? undefined : comparison.earlier?.value;
  return BOUNDS.flatMap((bound): Finding[] => {
    if (earlier[bound] === undefined || gates.some((gate) => isAsStrict(gate, earlier, bound, value))) return [];
    const nearest = gates.find(
      (gate) => gate[bound] !== undefined && gate.of === earlier.of && gate.per === earlier.per,
    );
    const [was, now] = [spelled(earlier, bound), nearest && spelled(nearest, bound)];
    return [
      {
        ...setUpFailure(null, `the gate on ${scoreName(score, earlier.of)} is looser than the baseline's`),
        ...about(score, ["loosened", was, now ?? null], earlier.of),
        name: undefined,
        more: `: it had ${was}, and ${now ? `now has ${now}` : "that is gone"}`,
      },
    ];
  });
}

function gateFindings(
  gate: Gate,
  { run: earlier, testSets }: Yardstick,
  run: Run,
  comparisons: readonly Comparison[],
): Finding[] {
  const target = targetOf(gate, (earlier ?? run).metrics);
  const metric = target && counterpartOf(target.metric.key, run.metrics);
  const outputs = comparisons.filter(({ score }) => score.metric === metric && score.output.name === target?.output);
  if (outputs.length === 0) {
    return [
      {
        ...setUpFailure(["metric gone", gate.metric], "was gated in the baseline, and has been renamed or removed"),
        name: gate.metric,
      },
    ];
  }
  return outputs
    .filter(({ score: { testSet } }) => (testSets.length === 0 || testSets.includes(testSet)) && covers(gate, testSet))
    .flatMap((comparison) => loosenings(gate, comparison, run));
}

/** Where a yardstick does not list its test sets, its gates' patterns that match nothing now stand for them. */
function goneTestSets({ testSets, gates }: Yardstick, present: readonly string[], allGates: readonly Gate[]): string[] {
  if (testSets.length > 0)
    return testSets.filter((name) => !present.includes(name) && allGates.some((gate) => covers(gate, name)));
  return gates
    .flatMap((gate) => gate.test_sets ?? [])
    .filter((pattern) => !present.some((name) => matches(name, pattern)));
}

/** What the baseline gated and this run does not: a test set, a metric, or a bound as strict. */
export function loosenedFindings(
  run: Run,
  yardsticks: readonly Yardstick[],
  comparisons: readonly Comparison[],
): Finding[] {
  const allGates = [...run.gates, ...yardsticks.flatMap(({ gates }) => gates)];
  return yardsticks.flatMap((yardstick) => [
    ...goneTestSets(yardstick, testSetsOf(run), allGates).map((testSet) => ({
      ...setUpFailure(
        ["test set gone", testSet],
        `the gated test set ${testSet} is in the baseline, but not in this run`,
      ),
      testSet,
    })),
    ...yardstick.gates.flatMap((gate) => gateFindings(gate, yardstick, run, comparisons)),
    ...(yardstick.unknown
      ? [setUpFailure(["unknown", yardstick.unknown, JSON.stringify(run.gates)], yardstick.unknown)]
      : []),
  ]);
}

import picomatch from "picomatch";
import { type Declared, labelOf, type Subject } from "../compare/score.js";
import type { Gate } from "../plan/gates.js";
import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/nearest.js";

export interface Target {
  metric: Declared;
  output: string;
  label: string;
}

export interface TestSetInfo {
  name: string;
  hasSpeakers: boolean;
}

const targetsIn = (metrics: readonly Declared[]): Target[] =>
  metrics.flatMap((metric) =>
    metric.outputs.map(({ name }) => ({ metric, output: name, label: labelOf(metric, name, metrics) })),
  );

/** The output that a gate's `metric` names, if it names exactly one. */
export function targetOf(gate: Gate, metrics: readonly Declared[]): Target | undefined {
  return targetsIn(metrics).find(({ metric: { name, key }, output, label }) =>
    [label, `${name}.${output}`, `${key}.${output}`].includes(gate.metric),
  );
}

const matches = (testSet: string, pattern: string): boolean =>
  testSet === pattern || (pattern !== "" && picomatch.isMatch(testSet, pattern, { dot: true }));

export const covers = ({ test_sets: patterns }: Gate, testSet: string): boolean =>
  patterns?.some((pattern) => matches(testSet, pattern)) ?? true;

const refusal = (gate: Gate, problem: string): InputError => new InputError(`The gate on ${gate.metric} ${problem}`);

const lacksCounts = (gate: Gate, label: string): InputError =>
  refusal(
    gate,
    `has \`${gate.per ? "per" : "of"}:\`, which needs an error rate with its counts for each utterance, and ${label} has none. Remove the key.`,
  );

function unknownOutput(gate: Gate, metrics: readonly Declared[]): InputError {
  const targets = targetsIn(metrics);
  const labels = targets.map(({ label }) => label);
  const sharing = targets.filter(({ output }) => output === gate.metric).map(({ label }) => label);
  if (sharing.length > 0) return refusal(gate, `could mean several outputs. Write one of: ${sharing.join(", ")}.`);
  return refusal(
    gate,
    `names no output of this run.${didYouMean(gate.metric, labels)} The outputs are: ${labels.join(", ") || "none"}.`,
  );
}

/** Refuses gates that could not judge anything. It needs no scores. */
export function checkGates(
  gates: readonly Gate[],
  metrics: readonly Declared[],
  testSets: readonly TestSetInfo[],
): void {
  const names = testSets.map(({ name }) => name);
  for (const gate of gates) {
    const target = targetOf(gate, metrics);
    if (!target) throw unknownOutput(gate, metrics);
    const unknown = gate.test_sets?.find((pattern) => !names.some((name) => matches(name, pattern)));
    if (unknown !== undefined) {
      throw refusal(
        gate,
        `has the test set "${unknown}", which this run does not.${didYouMean(unknown, names)} The test sets are: ${names.join(", ")}.`,
      );
    }
    if ((gate.of || gate.per) && target.metric.builtIn === "Command") throw lacksCounts(gate, target.label);
    const without = testSets.find(
      ({ name, hasSpeakers }) => gate.per === "speaker" && covers(gate, name) && !hasSpeakers,
    );
    if (without) {
      throw refusal(
        gate,
        `has \`per: speaker\`, but ${without.name} has no utt2spk. Add one beside its SCP files, or leave the test set out with test_sets.`,
      );
    }
  }
}

export const isJudgedBy = (subject: Subject, gate: Gate, metrics: readonly Declared[]): boolean =>
  subject.label === targetOf(gate, metrics)?.label && covers(gate, subject.testSet);

/** What a gate judges in a scored run. Only now is it known whether a custom metric gives counts. */
export function subjectsUnder(gate: Gate, subjects: readonly Subject[], metrics: readonly Declared[]): Subject[] {
  const judged = subjects.filter((subject) => isJudgedBy(subject, gate, metrics));
  if (judged.length === 0) throw refusal(gate, "finds no value on its test sets. Check its metric and test_sets.");
  for (const { label, counts, table, isRate } of judged) {
    if ((gate.of && !counts) || (gate.per && !(table && (isRate || gate.of)))) throw lacksCounts(gate, label);
  }
  return judged;
}

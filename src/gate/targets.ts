import picomatch from "picomatch";
import type { Comparison } from "../compare/comparison.js";
import { groupsOf, sampleOf } from "../compare/sample.js";
import type { Score } from "../compare/score.js";
import { labelOf } from "../compare/score.js";
import { attributeFile, SPEAKER } from "../inputs/utterances.js";
import { builtInWithId } from "../metrics/registry.js";
import { UTTERANCE } from "../plan/attributes.js";
import { compares, type Gate } from "../plan/gates.js";
import { inputsWithRole } from "../run/measurement.js";
import type { MetricInfo } from "../run/run.js";
import { InputError } from "../support/errors.js";
import { didYouMean } from "../support/nearest.js";

export interface Target {
  metric: MetricInfo;
  output: string;
  label: string;
}

export interface TestSetInfo {
  name: string;
  /** What its rows can be grouped by. */
  attributes: string[];
}

const targetsIn = (metrics: readonly MetricInfo[]): Target[] =>
  metrics.flatMap((metric) =>
    metric.outputs.map(({ name }) => ({ metric, output: name, label: labelOf(metric, name, metrics) })),
  );

/** The output that a gate's `metric` names, if it names exactly one. */
export function targetOf(gate: Gate, metrics: readonly MetricInfo[]): Target | undefined {
  return targetsIn(metrics).find(({ metric: { name, key }, output, label }) =>
    [label, `${name}.${output}`, `${key}.${output}`].includes(gate.metric),
  );
}

export const matches = (testSet: string, pattern: string): boolean =>
  testSet === pattern || (pattern !== "" && picomatch.isMatch(testSet, pattern, { dot: true }));

export const covers = ({ test_sets: patterns }: Gate, testSet: string): boolean =>
  patterns?.some((pattern) => matches(testSet, pattern)) ?? true;

const refusal = (gate: Gate, problem: string): InputError => new InputError(`The gate on ${gate.metric} ${problem}`);

const lacksRows = (gate: Gate, label: string): InputError =>
  refusal(
    gate,
    `has \`per:\`, which needs numbers for each utterance that give its value, and ${label} has none. Remove the key, or extend RowMetric.`,
  );

function lacksKind(gate: Gate, label: string, kinds: readonly string[] = []): InputError {
  if (kinds.length === 0)
    return refusal(
      gate,
      `has \`of:\`, which needs an error rate with its counts, and ${label} has none. Remove the key.`,
    );
  return refusal(
    gate,
    `has \`of: ${gate.of}\`, but the errors of ${label} are ${kinds.join(", ")}.${didYouMean(gate.of ?? "", kinds)}`,
  );
}

function lacksSystemInput(gate: Gate, { name, inputs, builtIn }: MetricInfo): InputError {
  const input = inputs[inputs.length - 1];
  const line = builtInWithId(builtIn)?.isProgram
    ? `add this option:\n  roles: {${input.name}: system}`
    : `declare it as:\n  new Field("${input.name}", "${input.kind}", { role: "system" })`;
  return refusal(
    gate,
    `compares with a baseline, but no input of ${name} is the system's, so its output cannot be told from its references. If that is ${input.name}, ${line}`,
  );
}

function lacksAttribute(gate: Gate, per: string, { name, attributes }: TestSetInfo): InputError {
  const hint = per === SPEAKER ? "" : didYouMean(per, [SPEAKER, UTTERANCE, ...attributes]);
  return refusal(
    gate,
    `has \`per: ${per}\`, but ${name} has no ${attributeFile(per)}.${hint || " Add one beside its transcripts, pass --metadata with such a column, or leave the test set out with test_sets."}`,
  );
}

function unknownOutput(gate: Gate, metrics: readonly MetricInfo[]): InputError {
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
  metrics: readonly MetricInfo[],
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
    const { metric, label } = target;
    if (builtInWithId(metric.builtIn)?.isProgram && (gate.of || gate.per))
      throw (gate.per ? lacksRows : lacksKind)(gate, label);
    const hasOnlyReferences = metric.inputs.length > 0 && inputsWithRole(metric, "system").length === 0;
    if (compares(gate) && hasOnlyReferences) throw lacksSystemInput(gate, metric);
    const { per = UTTERANCE } = gate;
    const without = testSets.find(
      ({ name, attributes }) => per !== UTTERANCE && covers(gate, name) && !attributes.includes(per),
    );
    if (without) throw lacksAttribute(gate, per, without);
  }
}

export const isJudgedBy = (score: Score, gate: Gate, metrics: readonly MetricInfo[]): boolean =>
  score.label === targetOf(gate, metrics)?.label && covers(gate, score.testSet);

/** What a gate judges in a scored run: each score, and the part of it that `of` names. Only now is it known which have rows. */
export function judgedBy(
  gate: Gate,
  comparisons: readonly Comparison[],
  metrics: readonly MetricInfo[],
): [whole: Comparison, part: Comparison][] {
  const judged = comparisons.filter(({ score }) => isJudgedBy(score, gate, metrics));
  if (judged.length === 0) throw refusal(gate, "finds no value on its test sets. Check its metric and test_sets.");
  return judged.map((whole) => {
    const { label, rate, measurement } = whole.score;
    const part = whole.of(gate.of);
    if (!part) throw lacksKind(gate, label, rate?.errors);
    const utterances = measurement.rows?.utterances;
    if (gate.per && !(sampleOf(part.score) && utterances && groupsOf(utterances, gate.per)))
      throw lacksRows(gate, label);
    if (gate.min_tokens !== undefined && !rate)
      throw refusal(gate, `has min_tokens, but ${label} is no error rate and counts no tokens. Remove the key.`);
    return [whole, part];
  });
}

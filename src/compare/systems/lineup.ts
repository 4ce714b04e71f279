import { SPEAKER } from "../../inputs/utterances.js";
import type { MetricRun, Run } from "../../run/run.js";
import { counterpartOf } from "../../run/run.js";
import { differingSettings } from "../../run/settings.js";
import { InputError } from "../../support/errors.js";
import { didYouMean } from "../../support/nearest.js";
import { formatCount } from "../../support/numbers.js";
import { Comparison } from "../comparison.js";
import { countLeftOut } from "../pairing.js";
import type { Score } from "../score.js";
import { labelOf, scoresOf } from "../score.js";

export interface System {
  name: string;
  run: Run;
}

/** One output of every system. */
export interface Lineup {
  label: string;
  /** For each test set, each system's score, where it has one. */
  testSets: Map<string, (Score | undefined)[]>;
}

/** What to show, in this order. The default is all that any system has. */
export interface Choice {
  outputs?: readonly string[];
  testSets?: readonly string[];
}

function chosen(all: readonly string[], wanted: readonly string[] | undefined, noun: string): string[] {
  const unknown = wanted?.find((name) => !all.includes(name));
  if (unknown === undefined) return [...new Set(wanted ?? all)];
  throw new InputError(
    `No run has the ${noun} "${unknown}".${didYouMean(unknown, all)} They have: ${[...new Set(all)].join(", ")}.`,
  );
}

/** Entries are matched by their key in metrics.json, as a baseline's are. */
export function lineUp(systems: readonly System[], choice: Choice): Lineup[] {
  const entries: MetricRun[] = [];
  for (const metric of systems.flatMap(({ run }) => run.metrics)) {
    if (!counterpartOf(metric.key, entries)) entries.push(metric);
  }
  const byLabel = new Map<string, Lineup["testSets"]>();
  for (const [at, { run }] of systems.entries()) {
    for (const score of scoresOf(run)) {
      const entry = counterpartOf(score.metric.key, entries) ?? score.metric;
      // Two classes in a metrics.json may have one name, and then only their keys tell them apart.
      const hasNamesake = entries.some((other) => other !== entry && other.name === entry.name);
      const label = hasNamesake ? `${entry.key}.${score.output.name}` : labelOf(entry, score.output.name, entries);
      const testSets: Lineup["testSets"] = byLabel.get(label) ?? new Map();
      const scores = testSets.get(score.testSet) ?? systems.map(() => undefined);
      byLabel.set(label, testSets.set(score.testSet, scores.with(at, score)));
    }
  }
  const labels = chosen([...byLabel.keys()], choice.outputs, "output");
  const everyTestSet = labels.flatMap((label) => [...(byLabel.get(label)?.keys() ?? [])]);
  const names = chosen(everyTestSet, choice.testSets, "test set");
  return labels.flatMap((label) => {
    const found = names.flatMap((name) => {
      const scores = byLabel.get(label)?.get(name);
      return scores ? [[name, scores] as const] : [];
    });
    return found.length > 0 ? { label, testSets: new Map(found) } : [];
  });
}

/** A metrics.json knows its values, a report also its yardstick, and a state file also its rows. */
const knowledgeOf = ({ metric, measurement: { rows }, formula }: Score): number =>
  [metric.settings, rows, formula, rows?.utterances.attributes.get(SPEAKER)].filter(Boolean).length;

/** The score that the others are checked against and paired with: the one of which most is known. */
export const anchorOf = (scores: readonly (Score | undefined)[]): Score =>
  scores
    .filter((score) => score !== undefined)
    .reduce((best, score) => (knowledgeOf(score) > knowledgeOf(best) ? score : best));

function otherReferences({ pairing, uncompared }: Comparison, names: [string, string]): string | undefined {
  if (!pairing) return uncompared === "references changed" ? "references" : undefined;
  if (countLeftOut(pairing.leftOut) === 0) return undefined;
  const { added, removed, edited } = pairing.leftOut;
  const parts = [
    [added, `only in ${names[0]}`],
    [removed, `only in ${names[1]}`],
    [edited, "with another reference"],
  ] as const;
  const counts = parts.flatMap(([count, what]) => (count > 0 ? `${formatCount(count)} ${what}` : []));
  return `utterances (${counts.join(", ")})`;
}

/** Refuses an output whose scores were not all measured alike. Added utterances count too: a table has whole values. */
export function refuseOtherYardsticks({ label, testSets }: Lineup, systems: readonly System[]): void {
  const refuse = (what: string, names: string[], remedy: string): never => {
    throw new InputError(`${names.join(" and ")} cannot share a table: ${what}. ${remedy}`);
  };
  for (const [testSet, scores] of testSets) {
    const anchor = anchorOf(scores);
    for (const [at, score] of scores.entries()) {
      if (!score || score === anchor) continue;
      const names: [string, string] = [systems[scores.indexOf(anchor)].name, systems[at].name];
      const settings = differingSettings(anchor.metric, score.metric);
      if (settings.length > 0) {
        const remedy = "Pass --metrics_config to score all their hypotheses alike, or measure one of them again.";
        refuse(`their ${label} has different settings (${settings.join(", ")})`, names, remedy);
      }
      const difference = otherReferences(new Comparison(anchor, score), names);
      if (difference) {
        const remedy = "Measure both on the same references, or choose other test sets with --test_sets.";
        refuse(`their ${label} on ${testSet} has different ${difference}`, names, remedy);
      }
    }
  }
}

import type { Baseline } from "../gate/baseline.js";
import { type Counts, errorsOf, tokensOf, totalOf } from "../metrics/counts.js";
import type { Gate } from "../plan/gates.js";
import type { Measurement } from "../run/run.js";
import { differingSettings } from "../run/settings.js";
import { counterpartOf, countLeftOut, type LeftOut, type Pairing, pairRows } from "./pairing.js";
import { isSummary, type Subject, subjectsOf } from "./score.js";
import { percentiles, resample } from "./statistics/bootstrap.js";
import type { Interval } from "./statistics/interval.js";
import { independentUnits, type UnitKind, unitsOf } from "./statistics/units.js";

/** How far an output, or one kind of its errors, has moved. */
export interface Change {
  before: number;
  after: number;
  delta: number;
  /** Whether these are rates from exact counts. Otherwise they are the reported values. */
  isExact: boolean;
  /** Undefined without counts for each utterance on both sides, or with too few of them. */
  noise: { by: UnitKind; interval(confidence: number): Interval } | undefined;
}

interface Met {
  subject: Subject;
  /** The baseline's side, where it has one. */
  earlier?: Subject;
  /** Undefined unless both sides have rows. */
  pairing?: Pairing;
  /** Where any utterance is left out. */
  leftOut?: LeftOut;
  sameHypotheses?: boolean;
}

export interface Difference extends Met {
  earlier: Subject;
  /** Over the compared utterances, where both sides have counts. */
  counts: { before: Counts; after: Counts } | undefined;
  change: Change;
}

export interface Uncompared extends Met {
  why: "new test set" | "absent" | "settings changed" | "references changed";
  /** The names of the settings that differ. */
  settings?: string[];
}

export type Comparison = Difference | Uncompared;

function countsOver(table: Uint32Array, { compared }: Pairing, rows?: Int32Array): Counts {
  const kept = new Uint32Array(table.length);
  for (let row = 0; row < compared.length; row++) {
    const at = 4 * (rows ? rows[row] : row);
    if (compared[row]) for (let count = at; count < at + 4; count++) kept[count] = table[count];
  }
  return totalOf(kept);
}

function noiseOf({ subject, earlier, pairing }: Met, of: Gate["of"]): Change["noise"] {
  if (!pairing || !subject.table || !earlier?.table) return undefined;
  const { utterances } = subject.measurement;
  const grouping = { of, included: pairing.compared };
  const after = independentUnits(subject.table, utterances, grouping);
  if (!after) return undefined;
  const before = unitsOf(earlier.table, utterances, { ...grouping, by: after.by, rows: pairing.baselineRows });
  const draws = resample(after, before);
  return { by: after.by, interval: (confidence) => percentiles(draws, confidence) };
}

/** The change in a rate, from the counts. */
export function exactChange(met: Met, counts: NonNullable<Difference["counts"]>, of?: Gate["of"]): Change {
  const [before, after] = [counts.before, counts.after].map(
    (side) => (100 * (of ? side[of] : errorsOf(side))) / tokensOf(side),
  );
  return { before, after, delta: after - before, isExact: true, noise: noiseOf(met, of) };
}

function hasSameHypotheses(now: Subject, earlier: Subject, pairing: Pairing | undefined): boolean | undefined {
  if (!pairing) return now.digests && earlier.digests && now.digests.hypotheses === earlier.digests.hypotheses;
  const [after, before] = [now.measurement.hypothesisDigests, earlier.measurement.hypothesisDigests];
  if (!after || !before || pairing.leftOut.added === after.length) return undefined;
  return pairing.baselineRows.every((old, row) => old < 0 || after[row] === before[old]);
}

function compareValues(met: Met & { earlier: Subject }): Comparison {
  const { subject, earlier, pairing, leftOut } = met;
  const areRates = subject.isRate && earlier.isRate;
  let counts = subject.counts && earlier.counts && { before: earlier.counts, after: subject.counts };
  if (pairing && leftOut) {
    // Only counts can be taken over part of a test set.
    if (!areRates || !subject.table || !earlier.table) return { ...met, why: "references changed" };
    counts = {
      before: countsOver(earlier.table, pairing, pairing.baselineRows),
      after: countsOver(subject.table, pairing),
    };
    if (tokensOf(counts.before) * tokensOf(counts.after) === 0) return { ...met, why: "references changed" };
  }
  if (areRates && counts) return { ...met, counts, change: exactChange(met, counts) };
  const [before, after] = [earlier.value, subject.value];
  return { ...met, counts, change: { before, after, delta: after - before, isExact: false, noise: undefined } };
}

/** Each subject against the baseline's. `settingsKnown` is false where either side is a plain metrics.json. */
export function compareWith(subjects: readonly Subject[], baseline: Baseline, settingsKnown: boolean): Comparison[] {
  const earlierSubjects = subjectsOf(baseline.run);
  const knownTestSets = new Set(baseline.setUps.flatMap(({ testSets }) => testSets));
  const pairings = new Map<Measurement, Pairing>();

  return subjects.map((subject): Comparison => {
    const { measurement, testSet } = subject;
    const metric = counterpartOf(subject.metric.key, baseline.run.metrics);
    const earlier = earlierSubjects.find(
      (other) => other.metric === metric && other.output.name === subject.output.name && other.testSet === testSet,
    );
    if (!earlier) return { subject, why: knownTestSets.has(testSet) ? "absent" : "new test set" };

    const hasRows = !isSummary(measurement) && !isSummary(earlier.measurement);
    const pairing = hasRows ? (pairings.get(measurement) ?? pairRows(measurement, earlier.measurement)) : undefined;
    if (pairing) pairings.set(measurement, pairing);
    const leftOut = pairing && countLeftOut(pairing.leftOut) > 0 ? pairing.leftOut : undefined;
    const met = { subject, earlier, pairing, leftOut, sameHypotheses: hasSameHypotheses(subject, earlier, pairing) };
    if (!settingsKnown) return compareValues(met);

    const settings = differingSettings(subject.metric, earlier.metric);
    if (settings.length > 0) return { ...met, why: "settings changed", settings };
    const isSameSet =
      subject.utterances === earlier.utterances && subject.digests?.references === earlier.digests?.references;
    return pairing || isSameSet ? compareValues(met) : { ...met, why: "references changed" };
  });
}

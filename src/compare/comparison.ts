import type { Utterances } from "../inputs/utterances.js";
import type { RowList } from "../metrics/table.js";
import type { Run } from "../run/run.js";
import { differingSettings } from "../run/settings.js";
import { valueOver } from "./formula.js";
import type { Pairing } from "./pairing.js";
import { countLeftOut, haveOtherReferences, pairRows } from "./pairing.js";
import type { GroupFigures, Groups, Sample } from "./sample.js";
import { figuresOver, groupsOf, membersOf, sampleOf } from "./sample.js";
import type { Score } from "./score.js";
import { counterpartIn, partOf, scoresOf } from "./score.js";
import { percentiles } from "./statistics/draws.js";
import type { Interval } from "./statistics/interval.js";
import { intervalOf } from "./statistics/interval.js";
import { pairedDraws } from "./statistics/paired.js";
import { independentUnits } from "./statistics/units.js";

/** How far a score has moved, over the utterances that both runs have. */
export interface Change {
  before: number;
  after: number;
  delta: number;
  /** Whether these are unrounded. Otherwise they are the reported values. */
  isExact: boolean;
  /** Undefined without numbers for each utterance on both sides, or with too few of them. */
  noise: { by: string; draws: Float64Array; interval(level: number): Interval } | undefined;
}

/** Why a score has no change although the run has a baseline. */
export type Uncompared = "absent" | "settings changed" | "references changed";

/** A group of a test set's rows. With a baseline it has only those that both runs have. */
export interface Slice {
  name: string;
  utterances: number;
  now: GroupFigures;
  before?: GroupFigures;
}

/** The rows of both runs, in the same order. */
export interface PairedSamples {
  after: Sample;
  before: Sample;
}

/** The paired bootstrap of a change. `rows` says which of the utterances the samples are of. */
export function noiseBetween(
  { after, before }: PairedSamples,
  utterances: Utterances,
  rows?: RowList,
): Change["noise"] {
  const units = independentUnits(after, utterances, rows);
  const draws = units && pairedDraws(after, before, units);
  if (!units || !draws?.length) return undefined;
  return { by: units.by, draws, interval: (level) => percentiles(draws, level) ?? [0, 0] };
}

/** One score by itself and against the baseline's. The gates, the terminal, the comment and the page all read this. */
export class Comparison {
  readonly earlier: Score | undefined;
  /** Undefined unless both sides have rows. */
  readonly pairing: Pairing | undefined;
  readonly uncompared: Uncompared | undefined;
  readonly paired: PairedSamples | undefined;
  #change: Change | undefined;

  /** `earlier` is null where there is a baseline that lacks this score. */
  constructor(
    readonly score: Score,
    earlier?: Score | null,
  ) {
    this.earlier = earlier ?? undefined;
    this.uncompared = earlier === null ? "absent" : undefined;
    if (!earlier) return;
    const pairing = pairRows(score, earlier);
    this.pairing = pairing;
    if (differingSettings(score.metric, earlier.metric).length > 0) {
      this.uncompared = "settings changed";
      return;
    }
    const [after, before] = [
      pairing && sampleOf(score, pairing.rows),
      pairing && sampleOf(earlier, pairing.baselineRows),
    ];
    const paired = after && before && { after, before };
    const isWhole = pairing ? countLeftOut(pairing.leftOut) === 0 : !haveOtherReferences(score, earlier);
    // Only rows can be scored over part of a test set.
    const canCompare =
      isWhole ||
      (paired && Object.values(paired).every(({ formula, table }) => Number.isFinite(valueOver(formula, table))));
    if (canCompare) this.paired = paired;
    else this.uncompared = "references changed";
  }

  /** The same comparison for one kind of errors. Undefined if today's score has no such kind. */
  of(kind: string | undefined): Comparison | undefined {
    if (kind === undefined) return this;
    const part = partOf(this.score, kind);
    const hasBaseline = this.earlier !== undefined || this.uncompared !== undefined;
    return (
      part && new Comparison(part, hasBaseline ? ((this.earlier && partOf(this.earlier, kind)) ?? null) : undefined)
    );
  }

  /** Which way is better, as either side declares it. */
  get higherIsBetter(): boolean | undefined {
    return this.score.output.higherIsBetter ?? this.earlier?.output.higherIsBetter;
  }

  /** The 95% interval of today's value. */
  valueInterval(): { by: string; interval: Interval } | undefined {
    const [sample, utterances] = [sampleOf(this.score), this.score.measurement.rows?.utterances];
    const units = sample && utterances && independentUnits(sample, utterances);
    const interval = sample && units && intervalOf(sample, units);
    return units && interval && { by: units.by, interval };
  }

  /** Undefined with no baseline, or where the two cannot be compared. */
  get change(): Change | undefined {
    if (this.earlier && !this.uncompared) this.#change ??= this.#measureChange(this.earlier);
    return this.#change;
  }

  #measureChange(earlier: Score): Change {
    const { score, paired, pairing } = this;
    const isPart = paired && pairing && countLeftOut(pairing.leftOut) > 0;
    const exact = isPart
      ? [paired.before, paired.after].map(({ formula, table }) => valueOver(formula, table))
      : [earlier.exact, score.exact];
    const isExact = exact.every((value) => value !== undefined);
    const [before, after] = isExact ? exact : [earlier.value, score.value];
    const utterances = score.measurement.rows?.utterances;
    const noise = paired && utterances && noiseBetween(paired, utterances, pairing?.rows);
    return { before, after, delta: after - before, isExact, noise };
  }

  /** The rows that slices and worst rows are taken from: both runs' where they are paired, else all of today's. */
  get samples(): (Partial<PairedSamples> & { after: Sample; rows: RowList | undefined }) | undefined {
    if (this.paired) return { ...this.paired, rows: this.pairing?.rows };
    const after = sampleOf(this.score);
    return after && { after, rows: undefined };
  }

  /** By an attribute such as the speaker, or by any groups of the `samples`. None if there is no such attribute. */
  slices(by: string | Groups): Slice[] {
    const { samples } = this;
    const utterances = this.score.measurement.rows?.utterances;
    const groups = typeof by === "string" ? utterances && groupsOf(utterances, by, samples?.rows) : by;
    if (!samples || !groups) return [];
    return Array.from(membersOf(groups), ([group, rows]) => ({
      name: groups.nameAt(group),
      utterances: rows.length,
      now: figuresOver(samples.after, rows),
      before: samples.before && figuresOver(samples.before, rows),
    }));
  }
}

/** Each score of a run, against the baseline's if there is one. */
export function compareRuns(run: Run, baseline: Run | undefined): Comparison[] {
  return scoresOf(run).map((score) => new Comparison(score, baseline && (counterpartIn(baseline, score) ?? null)));
}

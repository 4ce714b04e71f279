import type { Utterances } from "../inputs/utterances.js";
import type { RowList } from "../metrics/table.js";
import { tidied } from "../support/numbers.js";
import type { Change, Comparison } from "./comparison.js";
import { noiseBetween } from "./comparison.js";
import type { GroupFigures, Sample } from "./sample.js";
import { figuresOver, groupsOf, membersOf, partOfSample, sampleOf } from "./sample.js";
import type { Interval } from "./statistics/interval.js";
import { intervalOf } from "./statistics/interval.js";
import { independentUnits } from "./statistics/units.js";

/** What the slices of one score share. */
interface Whole {
  utterances: Utterances;
  now: Sample;
  /** The baseline's rows, and which of them each of today's is compared with. */
  baseline: { sample: Sample; oldRowOf: Int32Array } | undefined;
  higherIsBetter: boolean | undefined;
}

/** The rows of a slice that the baseline has too, and the baseline's row for each. */
function sharedRows(rows: RowList, oldRowOf: Int32Array): [now: RowList, old: RowList] {
  const shared = rows.filter((row) => oldRowOf[row] >= 0);
  return [shared, shared.map((row) => oldRowOf[row])];
}

/** Its `noise` is drawn when it is first read, since a gate asks for it only past the tolerance. */
class SliceChange implements Change {
  readonly isExact = true;
  readonly delta: number;
  private drawn: Change["noise"];

  constructor(
    readonly before: number,
    readonly after: number,
    private readonly rows: RowList,
    private readonly whole: Whole,
  ) {
    this.delta = after - before;
  }

  get noise(): Change["noise"] {
    const { now, baseline, utterances } = this.whole;
    if (this.drawn || !baseline) return this.drawn;
    const [rows, oldRows] = sharedRows(this.rows, baseline.oldRowOf);
    const samples = { after: partOfSample(now, rows), before: partOfSample(baseline.sample, oldRows) };
    this.drawn = noiseBetween(samples, utterances, rows);
    return this.drawn;
  }
}

/** One slice of a score, by itself and against the baseline's. Today's attributes say which rows it has. */
export class SliceComparison {
  /** Over all of today's rows in it. */
  readonly now: GroupFigures;
  /** Over those that the baseline has too. Undefined where it has none. */
  readonly paired: { before: GroupFigures; after: GroupFigures } | undefined;

  constructor(
    readonly name: string,
    private readonly rows: RowList,
    private readonly whole: Whole,
  ) {
    this.now = figuresOver(whole.now, rows);
    if (!whole.baseline) return;
    const [shared, oldRows] = sharedRows(rows, whole.baseline.oldRowOf);
    if (shared.length === 0) return;
    const after = shared.length === rows.length ? this.now : figuresOver(whole.now, shared);
    this.paired = { before: figuresOver(whole.baseline.sample, oldRows), after };
  }

  get utterances(): number {
    return this.rows.length;
  }

  /** The 95% interval of today's value. Undefined with fewer than 20 utterances. */
  valueInterval(): { by: string; interval: Interval } | undefined {
    const sample = partOfSample(this.whole.now, this.rows);
    const units = independentUnits(sample, this.whole.utterances, this.rows);
    const interval = units && intervalOf(sample, units);
    return units && interval && { by: units.by, interval };
  }

  /** Errors with no reference count as errors in one token, so that more of them are a change like any other. */
  #valueOf({ value, size, errors }: GroupFigures): number {
    if (errors === undefined || size > 0) return value;
    return this.whole.higherIsBetter ? 100 - 100 * errors : 100 * errors;
  }

  /** Undefined where the slice is not `paired`, or has no value on one side. */
  get change(): Change | undefined {
    if (!this.paired) return undefined;
    const [before, after] = [this.#valueOf(this.paired.before), this.#valueOf(this.paired.after)];
    return Number.isFinite(after - before) ? new SliceChange(before, after, this.rows, this.whole) : undefined;
  }

  /** Whether the baseline's rows give a value and today's do not, as when a class is never predicted any more. */
  get hasLostValue(): boolean {
    const { paired } = this;
    return !!paired && Number.isFinite(this.#valueOf(paired.before)) && !Number.isFinite(this.#valueOf(paired.after));
  }
}

/** A score's slices, by an attribute or by `UTTERANCE`. Undefined without it, or without numbers for each row. */
export function compareSlices(
  { score, earlier, pairing, paired, higherIsBetter }: Comparison,
  by: string,
): { slices: SliceComparison[]; areRanges?: boolean } | undefined {
  const [now, utterances] = [sampleOf(score), score.measurement.rows?.utterances];
  const groups = utterances && groupsOf(utterances, by);
  if (!now || !groups) return undefined;
  const sample = paired && earlier && sampleOf(earlier);
  const baseline = sample && pairing && { sample, oldRowOf: pairing.oldRowOf };
  const whole = { utterances, now, baseline, higherIsBetter };
  const slices = Array.from(
    membersOf(groups),
    ([group, rows]) => new SliceComparison(groups.nameAt(group), rows, whole),
  );
  return { slices, areRanges: groups.areRanges };
}

/** What a gate with `per` and `max_regression` judges. */
export interface SliceChanges {
  changes: { name: string; change: Change }[];
  /** The slices that had a value in the baseline and have none now. They must fail. */
  lost: string[];
  /** The level for each slice's interval, so that a false alarm in any is as rare as `confidence` says (Bonferroni). */
  confidence: number | undefined;
}

/** Leaves out slices that are new, or smaller than `minTokens`. Undefined where the two runs' rows cannot be paired. */
export function sliceChanges(
  comparison: Comparison,
  by: string,
  { minTokens = 0, confidence }: { minTokens?: number; confidence?: number },
): SliceChanges | undefined {
  const all = comparison.paired && compareSlices(comparison, by);
  if (!all) return undefined;
  const judged = all.slices.filter(({ paired }) => paired && paired.after.size >= minTokens);
  const changes = judged.flatMap(({ name, change }) => (change ? { name, change } : []));
  const shareOf = (level: number): number => Number(((1 - level) / changes.length).toPrecision(3));
  return {
    changes,
    lost: judged.flatMap(({ name, hasLostValue }) => (hasLostValue ? name : [])),
    confidence: confidence !== undefined && changes.length > 1 ? tidied(1 - shareOf(confidence)) : confidence,
  };
}

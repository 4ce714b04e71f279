import { formatCount } from "../../support/numbers.js";
import { own } from "../../support/records.js";
import { RowError } from "../errors.js";
import type { Totals } from "../table.js";
import { checkLabelLength, LabelMetric, type Side } from "./label-metric.js";

/** Past this many, the files more likely hold something else, such as ids. */
const MOST_LABELS = 10_000;

export interface ClassCounts {
  label: string;
  references: number;
  predictions: number;
  right: number;
}

/** The classes that the references have. Every mean is over these alone. */
export function classesIn(totals: Totals): ClassCounts[] {
  const { references = {}, predictions = {}, hits = {} } = totals as Record<string, Record<string, number>>;
  return Object.keys(references).map((label) => ({
    label,
    references: references[label],
    predictions: own(predictions, label) ?? 0,
    right: own(hits, label) ?? 0,
  }));
}

export const recallOf = ({ right, references }: ClassCounts): number => right / references;
export const precisionOf = ({ right, predictions }: ClassCounts): number => (predictions > 0 ? right / predictions : 0);

/** Neumaier's sum, as Python's `sum` takes it. The order in which rows brought the classes then moves no digit. */
export function sumOver<T>(items: readonly T[], value: (item: T) => number): number {
  let sum = 0;
  let lost = 0;
  for (const item of items) {
    const term = value(item);
    const next = sum + term;
    lost += Math.abs(sum) >= Math.abs(term) ? sum - next + term : term - next + sum;
    sum = next;
  }
  return sum + lost;
}

export const meanPercent = <T>(items: readonly T[], fraction: (item: T) => number): number =>
  (sumOver(items, fraction) / items.length) * 100;

/** Counts each class's references, predictions and hits. */
export abstract class PerClassMetric extends LabelMetric {
  override readonly hasPublicKeys = true;
  readonly #seen = new Set<string>();

  protected override checkLabel(label: string, side: Side, row: number): void {
    if (label === "") throw new RowError(side, row, "the label is missing. Write each line as `<id> <label>`.");
    checkLabelLength(label, side, row);
    if (this.#seen.add(label).size <= MOST_LABELS) return;
    const reason = `there are more than the limit of ${formatCount(MOST_LABELS)} different labels. Check that this file holds labels, or use WA.`;
    throw new RowError(side, row, reason);
  }

  override row({ ref, hyp }: Record<Side, string>): Totals {
    const hits = ref === hyp ? { [ref]: 1 } : {};
    return { ...super.row({ ref, hyp }), references: { [ref]: 1 }, predictions: { [hyp]: 1 }, hits };
  }

  override reset(): void {
    super.reset();
    this.#seen.clear();
  }
}

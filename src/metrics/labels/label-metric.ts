import { DELETION, editAt, INSERTION, SUBSTITUTION } from "../../align/edits.js";
import { plural } from "../../support/numbers.js";
import { TextColumn } from "../../text/column.js";
import { type Distinct, distinctPairs } from "../../text/distinct.js";
import type { TokenUnit } from "../../text/tokens.js";
import { collapseSpaces } from "../../text/whitespace.js";
import { emptyAlignment, moveSpan } from "../alignment.js";
import { RowError } from "../errors.js";
import { Field } from "../field.js";
import type { ByteBatch, Doubt } from "../metric.js";
import { RowMetric } from "../row-metric.js";
import type { Sink } from "../sink.js";
import { numberIn, type RowTable, type Totals, tableOf } from "../table.js";
import { pickRows } from "../table-parts.js";
import { exampleOf } from "../tallies.js";

/** Labels are stored even where transcripts are hidden, so a file of sentences must not pass for one of labels. */
const LONGEST_LABEL = 100;

const BOTH_EMPTY = "bothEmptyRows";

export type Side = "ref" | "hyp";

export function checkLabelLength(label: string, side: Side, row: number): void {
  if (label.length <= LONGEST_LABEL) return;
  throw new RowError(
    side,
    row,
    `this is longer than a label's limit of ${LONGEST_LABEL} characters. To count the texts that are exactly right, use WA.`,
  );
}

/** Sends each wrong row as an alignment of one token, so that explanations can name the pairs that are confused. */
function sendConfusions(refs: readonly string[], hyps: readonly string[], { ofRow }: Distinct, sink: Sink): void {
  const [ref, hyp] = [refs, hyps].map((labels) =>
    TextColumn.from(labels.map((label) => collapseSpaces(label).replaceAll(" ", "\u00a0"))),
  );
  const alignment = emptyAlignment();
  alignment.edits.resize(1);
  for (let row = 0; row < ofRow.length; row++) {
    const at = ofRow[row];
    if (refs[at] === hyps[at]) continue;
    moveSpan(alignment.ref, ref, ref.starts[at], ref.ends[at]);
    moveSpan(alignment.hyp, hyp, hyp.starts[at], hyp.ends[at]);
    alignment.edits.list[0] = editAt(0, refs[at] === "" ? INSERTION : hyps[at] === "" ? DELETION : SUBSTITUTION);
    sink.alignment(row, alignment);
  }
}

/** The percentage of rows that are right. */
export const accuracyOf = (totals: Totals): number => (100 * numberIn(totals, "right")) / numberIn(totals, "rows");

/** Compares one label a row, as a whole string. */
export abstract class LabelMetric extends RowMetric {
  static override inputs: readonly Field[] = [new Field("ref", "text"), new Field("hyp", "text")];

  override readonly alignmentUnit: TokenUnit = "word";

  /** Throws a `RowError` for a label that the metric cannot take. */
  protected checkLabel(_label: string, _side: Side, _row: number): void {}

  override row({ ref, hyp }: Record<Side, string>): Totals {
    return { right: Number(ref === hyp), rows: 1 };
  }

  override measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable {
    const columns = [batch.ref, batch.hyp] as [TextColumn, TextColumn];
    // Labels repeat, so each pair of them is read and checked once.
    const pairs = distinctPairs(...columns);
    const [refs, hyps] = columns.map((column) => pairs.firsts.map((row) => column.at(row)));
    const rows = pairs.firsts.map((row, at) => {
      this.checkLabel(refs[at], "ref", row);
      this.checkLabel(hyps[at], "hyp", row);
      return this.row({ ref: refs[at], hyp: hyps[at] });
    });
    if (sink?.wantsAlignments) sendConfusions(refs, hyps, pairs, sink);
    const emptyPair = refs.findIndex((ref, at) => ref === "" && hyps[at] === "");
    const empty = emptyPair < 0 ? [] : [...pairs.ofRow.keys()].filter((row) => pairs.ofRow[row] === emptyPair);
    sink?.tally(BOTH_EMPTY, empty.length, empty);
    return pickRows(tableOf(rows), pairs.ofRow);
  }

  /** ESPnet counts such rows as right, but in a table they are more likely its totals or its units. */
  override doubts(tallies: Readonly<Record<string, number>>): Doubt[] {
    const count = tallies[BOTH_EMPTY];
    if (!count) return [];
    const example = exampleOf(tallies, BOTH_EMPTY);
    const rows = `${plural(count, "row")}${example === undefined ? "" : ` (${example})`}`;
    return [{ message: `both sides are empty in ${rows}, which counts as right. Remove any row of totals or units.` }];
  }
}

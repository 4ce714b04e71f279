import { pairsOf, readEdits } from "../../metrics/edits-file.js";
import type { AlignedPair } from "../../run/stored/report.js";
import type { Unit } from "../../text/tokens.js";
import { errorsAt } from "../pairing.js";
import type { Subject } from "../score.js";
import { Confusions } from "./confusions.js";

/** What an explanation takes from one run's edits file. */
export interface Side {
  unit: Unit | undefined;
  confusions: Confusions;
  /** By row. */
  alignments: Map<number, AlignedPair[]>;
}

/** Tallies the errors of the rows that `counts`, and keeps the alignments of `kept`. Undefined where the text is gone. */
export function readSide(
  subject: Subject,
  counts: (row: number) => boolean,
  kept: readonly number[],
): Side | undefined {
  const { measurement, table } = subject;
  if (measurement.editsPath === undefined || !table) return undefined;
  const side: Side = { unit: undefined, confusions: new Confusions(), alignments: new Map() };
  // KeywordWER's outputs share their records, and each has some of the errors.
  const others = Object.values(measurement.counts).filter((other) => other !== table);
  for (const alignment of readEdits(measurement.editsPath)) {
    const { id, edits } = alignment;
    const row = measurement.utterances.ids.find(id.view, id.start, id.end);
    if (row < 0 || !counts(row)) continue;
    const own = errorsAt(table, row);
    const isShared = edits.count !== own;
    if (isShared && edits.count !== others.reduce((sum, other) => sum + errorsAt(other, row), own)) continue;
    side.unit = alignment.unit;
    if (kept.includes(row)) side.alignments.set(row, pairsOf(alignment));
    side.confusions.add(alignment, (kind) => {
      if (table[4 * row + kind] === 0) return "no";
      return isShared && others.some((other) => other[4 * row + kind] > 0) ? "maybe" : "yes";
    });
  }
  return side;
}

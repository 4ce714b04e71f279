import type { Scores } from "../contract.js";
import { RowError } from "../errors.js";
import { Field } from "../field.js";
import type { ByteBatch, OneSided } from "../metric.js";
import { RowMetric } from "../row-metric.js";
import type { Sink } from "../sink.js";
import { type RowTable, type Totals, tableOf } from "../table.js";
import { ratesOf } from "./outputs.js";
import { SessionRow } from "./session-row.js";

/** An error rate whose row is a whole recording, as a list of segments on each side. */
export abstract class SessionMetric extends RowMetric {
  static override inputs: readonly Field[] = [new Field("ref", "segments"), new Field("hyp", "segments")];

  /** A row may be hours of speech. */
  override chunkSize = 4;
  /** Threads take a long row to cost more for each byte, far more than a recording does. */
  override cost = 0.1;
  /** Set where the rules have their own way with such a recording, in place of refusing it. */
  readonly oneSided: OneSided | undefined;

  /** @internal */
  protected abstract measureSession(session: SessionRow): Totals;

  override measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable {
    const [refs, hyps] = [batch.ref, batch.hyp] as unknown[][][];
    const ids = sink?.ids;
    const rows = refs.map((ref, row) => {
      for (const [side, segments] of Object.entries({ ref, hyp: hyps[row] })) {
        if (segments.every((segment) => typeof segment === "object" && segment !== null)) continue;
        throw new RowError(side, row, "each segment must be an object, such as {start, end, speaker, words}.");
      }
      return this.measureSession(new SessionRow(this.outputs[0].name, { ref, hyp: hyps[row] }, row, ids?.[row], sink));
    });
    return tableOf(rows);
  }

  score(totals: Totals): Scores {
    return ratesOf(this.outputs, totals);
  }
}

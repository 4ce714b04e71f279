import type { FeedPlan } from "../../metrics/feeder.js";
import type { BatchRecord } from "../../metrics/sink.js";
import type { MetricTarget } from "../../plan/plan.js";
import { sumOf } from "../../support/arrays.js";
import { mapValues } from "../../support/records.js";
import type { ColumnData } from "../../text/column.js";

// The messages between the main thread and a worker. No buffer is transferred: after the first,
// V8 checks every access to a typed array for it, which costs more than copying.

/** How a worker builds one of the run's metrics. */
export interface MetricRecipe {
  target: Exclude<MetricTarget, { instance: unknown }>;
  options: object;
}

/** The most tasks that a worker has at once: enough not to run dry while the main thread scores one of its own. */
export const BACKLOG = 3;

/** Which recipes run on a test set, and on which columns. */
export type Assignments = { recipe: number; plan: FeedPlan }[];

export interface Task {
  /** Sent with the first task of each test set. */
  assignments: Assignments | undefined;
  ids: ColumnData;
  columns: ColumnData[];
  lines: Int32Array[];
  /** Memory for the reply. */
  spare: SharedArrayBuffer | undefined;
}

export type Reply =
  { kind: "ready" } | ({ kind: "scored" } & Results) | { kind: "refused"; message: string; withoutTranscripts: string };

/** A task's records, and the memory that their side files are in. It is used again once they are written. */
export interface Results {
  records: BatchRecord[];
  memory: SharedArrayBuffer;
}

/** V8 copies into shared memory byte by byte unless both sides are aligned alike. */
const aligned = (bytes: Uint8Array | undefined): number => ((bytes?.length ?? 0) + 7) & ~7;

/** Records that stay valid after their feeders have moved on. */
export function detached(records: BatchRecord[], spare: SharedArrayBuffer | undefined): Results {
  const size = sumOf(records.flatMap(({ files }) => Object.values(files).map(aligned)));
  const memory = spare && spare.byteLength >= size ? spare : new SharedArrayBuffer(2 * size);
  let used = 0;
  const copy = (bytes: Uint8Array | undefined): Uint8Array | undefined => {
    if (!bytes) return undefined;
    const kept = new Uint8Array(memory, used, bytes.length);
    kept.set(bytes);
    used += aligned(bytes);
    return kept;
  };
  return { records: records.map((record) => ({ ...record, files: mapValues(record.files, copy) })), memory };
}

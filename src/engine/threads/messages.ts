import type { FeedPlan } from "../../metrics/feeder.js";
import type { BatchRecord } from "../../metrics/sink.js";
import type { MetricTarget } from "../../plan/plan.js";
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
}

export type Reply =
  | { kind: "ready" }
  | { kind: "scored"; records: BatchRecord[] }
  | { kind: "refused"; message: string; withoutTranscripts: string };

/** A record that stays valid after its feeder has moved on. */
export function detached(record: BatchRecord): BatchRecord {
  const { text, edits, details } = record.files;
  const copy = (bytes: Uint8Array | undefined): Uint8Array | undefined => bytes && new Uint8Array(bytes);
  return { ...record, files: { text: copy(text), edits: copy(edits), details: copy(details) } };
}

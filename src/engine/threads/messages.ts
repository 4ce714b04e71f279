import type { Wiring } from "../../metrics/feeder.js";
import type { BatchRecord } from "../../metrics/sink.js";
import type { State } from "../../metrics/state.js";
import type { BuiltInName } from "../../plan/plan.js";
import type { ColumnData } from "../../text/column.js";

// The messages between the main thread and a worker. No buffer is transferred: after the first,
// V8 checks every access to a typed array for it, which costs more than copying.

export interface MetricRecipe {
  builtIn: BuiltInName;
  options: object;
}

/** The most tasks that a worker has at once: enough not to run dry while the main thread scores one of its own. */
export const BACKLOG = 3;

/** Which recipe each lane runs, and on which columns. */
export type Lanes = { recipe: number; wiring: Wiring }[];

export interface Task {
  /** Sent with the first task of each test set. */
  lanes: Lanes | undefined;
  ids: ColumnData;
  columns: ColumnData[];
  lines: Int32Array[];
}

export type Reply =
  | { kind: "ready" }
  | { kind: "scored"; records: BatchRecord[]; states: State[] }
  | { kind: "refused"; message: string; withoutTranscripts: string };

/** A record that stays valid after its lane has moved on. */
export function detached(record: BatchRecord): BatchRecord {
  const { text, edits } = record;
  return { ...record, text: text && new Uint8Array(text), edits: edits && new Uint8Array(edits) };
}

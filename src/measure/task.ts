import type { BuiltInName } from "../config/plan.js";
import type { Wiring } from "../metrics/lane.js";
import type { BatchRecord } from "../metrics/sink.js";
import type { State } from "../metrics/state.js";
import type { ColumnData } from "../text/column.js";

// The messages between the main thread and a worker.

export interface MetricRecipe {
  builtIn: BuiltInName;
  options: object;
}

export interface Task {
  /** Sent with the first task of each test set: which recipe each lane runs, and on which columns. */
  lanes: { recipe: number; wiring: Wiring }[] | undefined;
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

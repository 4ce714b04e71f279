import { resolve } from "node:path";
import type { Rows } from "../inputs/join.js";
import { sumOf } from "../support/arrays.js";
import { isDecimal } from "../support/decimal.js";
import { InputError } from "../support/errors.js";
import type { TextColumn } from "../text/column.js";
import { hasTooManyMarks, TOO_MANY_MARKS, TooManyMarksError } from "../text/normalize.js";
import { survey } from "../text/survey.js";
import { digestsOf, tidy } from "../text/tidy.js";
import { blame, RowError } from "./errors.js";
import type { Field } from "./field.js";
import type { ByteBatch, Metric, RowProtocol } from "./metric.js";
import type { Recorder } from "./recorder.js";
import { type BatchRecord, BatchSink, type Wanted } from "./sink.js";
import { REFERENCE_WORDS } from "./too-good.js";

/** How a metric's inputs lie in the joined rows. It can cross to another thread. */
export interface FeedPlan {
  /** For each bound input: its column, and its file as messages show it. */
  inputs: Record<string, { column: number; file: string }>;
  /** Where relative audio paths start. */
  root: string;
  wanted: Wanted;
  /** False for a metric that reads its files itself; its rows are only checked and digested. */
  updates: boolean;
}

function parseSegments(text: string): unknown {
  try {
    return text === "" ? [] : JSON.parse(text);
  } catch {
    return undefined;
  }
}

function valuesOf({ name, kind }: Field, column: TextColumn, root: string): unknown[] {
  return column.strings().map((text, row) => {
    if (kind === "text") return text;
    if (kind === "audio") {
      if (text === "") throw new RowError(name, row, "the audio path is missing. Write each line as `<id> <path>`.");
      // Kaldi lists may hold a command that ends in a bar, or a URL.
      return text.endsWith("|") || text.includes("://") ? text : resolve(root, text);
    }
    if (kind === "number") {
      if (isDecimal(text) && Number.isFinite(Number(text))) return Number(text);
      throw new RowError(
        name,
        row,
        `"${name}" needs a number here, such as 0.75, with a point and no other separator.`,
      );
    }
    const segments = parseSegments(text);
    if (Array.isArray(segments)) return segments;
    throw new RowError(
      name,
      row,
      `"${name}" needs segments here. Pass an STM, CTM, RTTM or SegLST file, or write them as a JSON list.`,
    );
  });
}

/** Feeds joined rows to one metric. */
export class Feeder {
  private readonly sink: BatchSink;
  /** Defined where rows are measured apart from the state, and added to it afterwards. */
  private readonly direct: RowProtocol | undefined;
  private readonly bound: Field[];

  constructor(
    readonly metric: Metric,
    readonly plan: FeedPlan,
  ) {
    this.sink = new BatchSink(plan.wanted);
    const protocol = metric.rowProtocol();
    this.direct = plan.updates && protocol?.readsBytes ? protocol : undefined;
    this.bound = metric.inputs.filter(({ name }) => Object.hasOwn(plan.inputs, name));
  }

  check(rows: Rows): void {
    try {
      this.direct?.checkBatch?.(this.batchOf(rows));
    } catch (error) {
      throw this.located(error, rows);
    }
  }

  /** Pass what this returns to `commit`, in the order of the rows. */
  measure(rows: Rows): BatchRecord {
    const { metric, sink, direct } = this;
    sink.open(rows.ids);
    try {
      if (direct) sink.rows(direct.measureBatch(this.batchOf(rows), sink));
      else if (this.plan.updates) metric.feedBatch(this.batchOf(rows), sink);
      const digests: BatchRecord["digests"] = {};
      for (const { name } of this.bound) digests[name] = digestsOf(this.columnOf(name, rows));
      const reference = this.bound.find(({ role, kind }) => role === "reference" && kind === "text");
      if (reference) sink.tally(REFERENCE_WORDS, sumOf(survey(tidy(this.columnOf(reference.name, rows)).column).words));
      return sink.close(digests);
    } catch (error) {
      throw this.located(error, rows);
    }
  }

  commit(record: BatchRecord, recorder: Recorder): void {
    for (const table of record.tables) this.direct?.addRows(table);
    recorder.add(record);
  }

  private columnOf(input: string, { columns }: Rows): TextColumn {
    return columns[this.plan.inputs[input].column];
  }

  private batchOf(rows: Rows): ByteBatch {
    const batch: ByteBatch = {};
    for (const field of this.bound) {
      const column = this.columnOf(field.name, rows);
      const values = (): unknown[] => valuesOf(field, column, this.plan.root);
      // Numbers are parsed once, but each metric gets a list of its own, which it may change.
      if (field.kind === "number") batch[field.name] = column.derive(valuesOf, values).slice();
      else batch[field.name] = field.kind === "text" && this.direct ? column : values();
    }
    return batch;
  }

  private rowWithMarks(rows: Rows): RowError | undefined {
    const found = this.bound.map(({ name }) => ({
      name,
      row: this.columnOf(name, rows).strings().findIndex(hasTooManyMarks),
    }));
    return found.flatMap(({ name, row }) => (row < 0 ? [] : new RowError(name, row, TOO_MANY_MARKS)))[0];
  }

  private located(thrown: unknown, rows: Rows): InputError {
    const error = thrown instanceof TooManyMarksError ? (this.rowWithMarks(rows) ?? thrown) : thrown;
    const input = error instanceof RowError ? this.plan.inputs[error.input] : undefined;
    if (!(error instanceof RowError) || input === undefined) {
      return blame(this.metric.constructor.name, this.direct ? "row" : "update", error);
    }
    return new InputError(`${input.file}:${rows.lines[input.column][error.row]}: ${error.reason}`);
  }
}

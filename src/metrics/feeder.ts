import { resolve } from "node:path";
import type { Rows } from "../inputs/join.js";
import { InputError } from "../support/errors.js";
import type { TextColumn } from "../text/column.js";
import { digestsOf } from "../text/tidy.js";
import type { BaseMetric } from "./base-metric.js";
import { blame, RowError } from "./errors.js";
import type { Field } from "./field.js";
import { recordings } from "./recorder.js";
import { type BatchRecord, BatchSink, type Wanted } from "./sink.js";

/** The `update` methods that take text as a `TextColumn`. One that overrides such a method gets strings again. */
export const byteReaders = new WeakSet<object>();

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;

/** How a metric's inputs lie in the joined rows. It can cross to another thread. */
export interface Wiring {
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
    return JSON.parse(text);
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
      if (DECIMAL.test(text) && Number.isFinite(Number(text))) return Number(text);
      throw new RowError(
        name,
        row,
        `"${name}" needs a number here, such as 0.75, with a point and no other separator.`,
      );
    }
    const segments = parseSegments(text);
    if (Array.isArray(segments)) return segments;
    throw new RowError(name, row, `"${name}" needs segments here, as a JSON list.`);
  });
}

/** Feeds joined rows to one metric. */
export class Lane {
  private readonly sink: BatchSink;

  constructor(
    readonly metric: BaseMetric,
    readonly wiring: Wiring,
  ) {
    this.sink = new BatchSink(wiring.wanted);
  }

  update(rows: Rows): BatchRecord {
    const { metric, sink, wiring } = this;
    const digestsOfInput = (input: string): Uint32Array | undefined =>
      wiring.inputs[input] && digestsOf(rows.columns[wiring.inputs[input].column]);
    sink.open(rows.ids);
    const recording = recordings.get(metric);
    if (recording) recording.context = sink;
    try {
      if (wiring.updates) metric.update(this.batchOf(rows), sink);
    } catch (error) {
      throw this.located(error, rows);
    }
    return { ...sink.close(), referenceDigests: digestsOfInput("ref"), hypothesisDigests: digestsOfInput("hyp") };
  }

  private batchOf({ columns }: Rows): Record<string, unknown> {
    const { metric, wiring } = this;
    const batch: Record<string, unknown> = {};
    for (const field of metric.inputs) {
      if (!Object.hasOwn(wiring.inputs, field.name)) continue;
      const column = columns[wiring.inputs[field.name].column];
      const asBytes = field.kind === "text" && byteReaders.has(metric.update);
      batch[field.name] = asBytes ? column : valuesOf(field, column, wiring.root);
    }
    return batch;
  }

  private located(error: unknown, rows: Rows): InputError {
    const input = error instanceof RowError ? this.wiring.inputs[error.input] : undefined;
    if (!(error instanceof RowError) || input === undefined)
      return blame(this.metric.constructor.name, "update", error);
    return new InputError(`${input.file}:${rows.lines[input.column][error.row]}: ${error.reason}`);
  }
}

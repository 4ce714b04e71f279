import { roundHalfEven } from "../support/numbers.js";
import { mapValues } from "../support/records.js";
import { TextColumn } from "../text/column.js";
import type { TokenUnit } from "../text/tokens.js";
import { BaseMetric } from "./base-metric.js";
import type { Contract, Scores } from "./contract.js";
import { contractError, NoValueError } from "./errors.js";
import type { Field, KindValues } from "./field.js";
import type { ByteBatch, Doubt, RowProtocol, Scoring } from "./metric.js";
import type { Sink, UpdateContext } from "./sink.js";
import type { RowTable, Totals } from "./table.js";
import { isColumnValue, tableOf } from "./table.js";

type ValueOf<F> = F extends Field<string, infer Kind> ? KindValues[Kind] : never;
type Declared<Class> = Class extends { inputs: readonly (infer F extends Field)[] } ? F : never;

/** One row of a metric's inputs, typed by their declaration: `row({ ref, hyp }: Row<typeof MyMetric>)`. */
export type Row<Class> = {
  [F in Declared<Class> as F["optional"] extends true ? never : F["name"]]: ValueOf<F>;
} & {
  [F in Declared<Class> as F["optional"] extends true ? F["name"] : never]?: ValueOf<F>;
};

function checkRow(owner: string, row: unknown): Totals {
  if (typeof row !== "object" || row === null || "then" in row) {
    Promise.resolve(row).catch(() => {});
    throw contractError(`${owner}.row must return an object of numbers, and cannot be async.`);
  }
  for (const value of Object.values(row)) {
    if (isColumnValue(value)) continue;
    throw contractError(`Each column that ${owner}.row returns must be a finite number, or an object of them by key.`);
  }
  return row as Totals;
}

/** A metric that gives numbers for each row. Extend `RowMetric` or `WeightedMetric`, which say how rows become scores. */
export abstract class TableMetric extends BaseMetric implements RowProtocol {
  /** Set this where `measureBatch` depends on nothing but its batch and the options. Subclasses do not inherit it. */
  static runsOnThreads?: boolean;

  /** The time that a byte of input takes, where plain WER's is 1. Threads start when the total repays them. */
  cost = 1;
  /** For a built-in metric: its options with their defaults filled in. They are stored as they are. */
  readonly settings: RowProtocol["settings"];
  /** Set by a metric that sends alignments to the sink. */
  readonly alignmentUnit: TokenUnit | undefined;
  /** Whether the keys of keyed columns are class labels, which may be shown where transcripts are hidden. */
  readonly hasPublicKeys: boolean = false;
  readonly #ownUpdate: unknown;

  constructor(contract: Partial<Contract> | Record<string, unknown> = {}) {
    super(contract);
    this.#ownUpdate = new.target.prototype.update === TableMetric.prototype.update ? this.update : undefined;
  }

  override rowProtocol(): RowProtocol {
    return this;
  }

  /** Whether a run may call `measureBatch` directly. A subclass that overrides `update` gets strings there. */
  get readsBytes(): boolean {
    return this.update === this.#ownUpdate;
  }

  /** The numbers of one row. */
  row(_inputs: object): Totals {
    throw contractError(`${this.constructor.name} needs a method row() or measureBatch().`);
  }

  /** The numbers of a whole batch. Override it in place of `row` to read text as bytes, or to share work among rows. */
  measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable {
    const lists = Object.entries(batch).flatMap(([name, column]) =>
      column ? [[name, column instanceof TextColumn ? column.strings() : column] as const] : [],
    );
    const [refs, hyps] = (["reference", "system"] as const).map((role) => {
      const input = this.inputs.find((field) => field.role === role && field.kind === "text");
      return lists.find(([name]) => name === input?.name)?.[1] as readonly string[] | undefined;
    });
    const rows = Array.from({ length: lists[0]?.[1].length ?? 0 }, (_, row) => {
      const inputs: Record<string, unknown> = {};
      for (const [name, list] of lists) inputs[name] = list[row];
      if (hyps && sink?.wantsDetails) sink.detail(row, { ref: refs?.[row], hyp: hyps[row] });
      return checkRow(this.constructor.name, this.row(inputs));
    });
    return tableOf(rows);
  }

  update(batch: object, context: UpdateContext | undefined = this.currentContext()): void {
    const lists = batch as Record<string, readonly unknown[] | undefined>;
    const columns: ByteBatch = {};
    let length = 0;
    for (const { name, kind } of this.inputs) {
      const list = lists[name];
      if (list === undefined) continue;
      columns[name] = kind === "text" ? TextColumn.keeping(list as string[]) : list;
      length = list.length;
    }
    context?.sink.startRows(length);
    const table = this.measureBatch(columns, context?.sink);
    context?.sink.rows(table);
    this.addRows(table);
  }

  /** Adds measured rows to the state. */
  abstract addRows(table: RowTable): void;

  abstract scoring(): Scoring;

  /** The reasons to distrust the scores, from what `measureBatch` gave to `sink.tally`. */
  doubts(_tallies: Readonly<Record<string, number>>, _rowCount: number): Doubt[] {
    return [];
  }

  /** The last lines of the alignment file. */
  alignmentSummary(): string {
    return "";
  }

  /** Each declared output, rounded to its `places`. */
  protected rounded(scores: Scores): Scores {
    const places = new Map(this.outputs.map((field) => [field.name, field.places]));
    return mapValues(scores, (value, name) => {
      if (typeof value === "number" && !Number.isFinite(value)) {
        throw new NoValueError(`these rows give ${name} no value, but ${value}. Check them, and the metric's options.`);
      }
      const digits = places.get(name);
      return digits === undefined || typeof value !== "number" ? value : roundHalfEven(value, digits);
    });
  }
}

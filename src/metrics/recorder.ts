import { Appender } from "../support/arrays.js";
import type { Spool } from "../support/spool.js";
import { hasCauses, withoutCauses } from "./causes.js";
import type { Metric } from "./metric.js";
import type { Rate } from "./rate.js";
import { tableOfCounts } from "./rate.js";
import { REVISED } from "./revised.js";
import { alignmentFile, detailsFile, editsFile } from "./side-files.js";
import type { BatchRecord, Wanted } from "./sink.js";
import type { RowTable } from "./table.js";
import { TableJoiner } from "./table-joiner.js";
import { addTallies } from "./tallies.js";

/** What a metric gave for the rows of one test set, besides its state. */
export interface Recorded {
  /** Undefined unless it has exactly the test set's rows. */
  table: RowTable | undefined;
  /** The outputs that are error rates, with their columns in the table. */
  rates: Record<string, Rate>;
  /** For each bound input, a digest of each row. Spacing and Unicode form do not change it. */
  digests: Record<string, Uint32Array>;
  tallies: Record<string, number>;
}

export type SideSpools = Partial<Record<keyof Wanted, Spool>>;

/** The side files that suit a metric. Each function gives a spool for a file's name, or none if that is not wanted. */
export function spoolsFor(
  metric: Metric,
  forPeople: (name: string) => Spool | undefined,
  forLaterRuns: (name: string) => Spool | undefined,
): SideSpools {
  const protocol = metric.rowProtocol();
  const stem = metric.artifactStem;
  if (protocol?.alignmentUnit) return { text: forPeople(alignmentFile(stem)), edits: forLaterRuns(editsFile(stem)) };
  return protocol ? { details: forLaterRuns(detailsFile(stem)) } : {};
}

function pushTo(lists: Map<string, Appender>, key: string, part: Uint32Array): void {
  const list = lists.get(key) ?? new Appender();
  list.add(part);
  lists.set(key, list);
}

const joinEach = (lists: Map<string, Appender>): [string, Uint32Array][] =>
  [...lists].map(([key, list]) => [key, list.whole()]);

/** Collects one metric's batches on one test set, and streams its side files to disk. */
export class Recorder {
  private tables = new TableJoiner();
  /** An older shard has no causes, and its errors would all pass for `other`. */
  private lacksCauses = false;
  private readonly counts = new Map<string, Appender>();
  private readonly digests = new Map<string, Appender>();
  private readonly revised: [firstRow: number, marks: Uint32Array][] = [];
  private digestedRows = 0;
  readonly tallies: Record<string, number> = {};

  constructor(
    private readonly metric: Metric,
    readonly spools: SideSpools,
  ) {}

  get wanted(): Wanted {
    const { text, edits, details } = this.spools;
    return { text: !!text, edits: !!edits, details: !!details };
  }

  add({ tables = [], counts = [], digests = {}, tallies = {}, files }: Partial<BatchRecord>): void {
    for (const table of tables) this.tables.add(table);
    this.lacksCauses ||= !!this.metric.rowProtocol()?.findsCauses && !tables.every(hasCauses);
    for (const [output, table] of counts) pushTo(this.counts, output, table);
    const { [REVISED]: marks, ...ofInputs } = digests;
    for (const input in ofInputs) pushTo(this.digests, input, ofInputs[input]);
    if (marks) this.revised.push([this.digestedRows, marks]);
    this.digestedRows += Object.values(ofInputs)[0]?.length ?? 0;
    addTallies(this.tallies, tallies);
    for (const kind of ["text", "edits", "details"] as const) {
      if (files?.[kind]?.length) this.spools[kind]?.write(files[kind]);
    }
  }

  /** Ends the alignment file and puts it in place. */
  publishText(): void {
    this.spools.text?.write(this.metric.rowProtocol()?.alignmentSummary() ?? "");
    this.spools.text?.publish();
  }

  /** Numbers that do not cover exactly these rows cannot be told apart by id, and are dropped. */
  finish(rowCount: number): Recorded {
    const joined = this.joinedTables();
    const measured = joined?.size === rowCount ? joined : undefined;
    const counts = joinEach(this.counts).filter(([, values]) => values.length === 4 * rowCount);
    const { table, rates } = tableOfCounts(Object.fromEntries(counts), measured);
    const declared = this.metric.outputs.flatMap(({ name, rate }) => (rate && measured ? [[name, rate]] : []));
    return {
      table,
      rates: { ...Object.fromEntries(declared), ...rates },
      digests: Object.fromEntries(this.joinedDigests().filter(([, values]) => values.length === rowCount)),
      tallies: this.tallies,
    };
  }

  private joinedTables(): RowTable | undefined {
    const { tables } = this;
    this.tables = new TableJoiner();
    if (tables.isEmpty) return undefined;
    return (
      this.metric.rowProtocol()?.allRows?.() ?? (this.lacksCauses ? withoutCauses(tables.whole()) : tables.whole())
    );
  }

  private joinedDigests(): [string, Uint32Array][] {
    if (this.revised.length === 0) return joinEach(this.digests);
    const all = new Uint32Array(this.digestedRows);
    for (const [firstRow, marks] of this.revised) all.set(marks, firstRow);
    return [...joinEach(this.digests), [REVISED, all]];
  }

  /** Drops the files that have not been published. */
  discard(): void {
    for (const spool of Object.values(this.spools)) spool?.discard();
  }
}

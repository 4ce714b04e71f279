import { type Rows, sizeOf } from "../../inputs/join.js";
import { ErrorRate } from "../../metrics/error-rates/error-rate.js";
import type { Lane } from "../../metrics/feeder.js";
import { recordings } from "../../metrics/recorder.js";
import { type Dispatcher, dispatchInTurn } from "../../metrics/runner.js";
import type { BatchRecord } from "../../metrics/sink.js";
import type { Plan } from "../../plan/plan.js";
import { InputError } from "../../support/errors.js";
import type { Entry } from "../instantiate.js";
import { BACKLOG, detached, type Reply } from "./messages.js";
import type { Helper } from "./worker-thread.js";

// Work is reckoned in bytes of plain text under one metric, which take about 3 ns each.
const WORTH_THREADS = 24e6;
const TASK_WORK = 400e3;
/** Aligning a row of this many bytes costs twice as much a byte as a short one. */
const LONG_ROW_BYTES = 2000;
/** The main thread reads for all, and cannot feed more than this. */
const MOST_THREADS = 4;
const MOST_UNWRITTEN = 32;

const workOf = (bytes: number): number => bytes * (1 + bytes / LONG_ROW_BYTES);

function weightOf({ metric }: Entry): number {
  const { clean_types: cleaners, bpemodel, scoring } = (metric as ErrorRate).settings;
  return 1 + (cleaners.length > 0 ? 15 : 0) + (bpemodel ? 8 : 0) + (scoring === "sclite" ? 3 : 0);
}

function bytesIn({ columns }: Rows, row: number): number {
  let bytes = 0;
  for (let at = 0; at < columns.length; at++) bytes += columns[at].ends[row] - columns[at].starts[row];
  return bytes;
}

/** Cuts a batch of long rows into pieces that threads can share evenly. */
function* tasksIn(rows: Rows): Generator<Rows> {
  const { length } = rows.ids;
  for (let from = 0, to = 0; from < length; from = to) {
    for (let work = 0; to < length && work < TASK_WORK; to++) work += workOf(bytesIn(rows, to));
    if (to - from === length) yield rows;
    else {
      const columns = rows.columns.map((column) => column.slice(from, to));
      yield { ids: rows.ids.slice(from, to), columns, lines: rows.lines.map((lines) => lines.slice(from, to)) };
    }
  }
}

/** A task's results, in the place that keeps the rows' order. */
interface Slot {
  records: BatchRecord[] | undefined;
  reply?: Promise<void>;
}

/** Shares the built-in error rates among threads, once the input repays their start. The main thread works too. */
export class Crew {
  private helpers: Helper[] | undefined;
  private readonly entries: Entry[];
  private readonly expectedWork: number;

  constructor(
    private readonly plan: Plan,
    entries: readonly Entry[],
  ) {
    this.entries = entries.filter(({ plan, metric }) => "builtIn" in plan.target && metric instanceof ErrorRate);
    const files = new Set(plan.testSets.flatMap(({ sources }) => [...sources.values()].map(({ path }) => path)));
    const bytes = [...files].reduce((sum, path) => sum + sizeOf(path), 0);
    this.expectedWork =
      bytes * this.entries.reduce((sum, entry) => sum + weightOf(entry), 0) * (plan.alignments ? 2 : 1);
  }

  /** Starts the helpers if they are asked for or worth it, given the bytes in a typical row. */
  async start(rowBytes = 1): Promise<void> {
    const { threads } = this.plan;
    if (this.helpers || this.entries.length === 0 || threads === 1) return;
    if (threads === undefined && (this.expectedWork * workOf(rowBytes)) / rowBytes < WORTH_THREADS) return;
    const { Helper } = await import("./worker-thread.js");
    const count = Math.min(threads ?? Math.min(MOST_THREADS, (await import("node:os")).availableParallelism()), 64);
    const recipes = this.entries.flatMap(({ plan: { target }, options }) =>
      "builtIn" in target ? { ...target, options } : [],
    );
    this.helpers = Array.from({ length: count - 1 }, () => new Helper(recipes));
  }

  stop(): void {
    for (const helper of this.helpers ?? []) helper.stop();
  }

  dispatcher(allLanes: Lane[]): Dispatcher {
    const recipeOf = (lane: Lane): number => this.entries.findIndex(({ metric }) => metric === lane.metric);
    const lanes = allLanes.filter((lane) => recipeOf(lane) >= 0);
    const wirings = lanes.map((lane) => ({ recipe: recipeOf(lane), wiring: lane.wiring }));
    const [all, others] = [dispatchInTurn(allLanes), dispatchInTurn(allLanes.filter((lane) => recipeOf(lane) < 0))];
    const queue: Slot[] = [];
    const record = (records: BatchRecord[]): void => {
      for (const [at, { metric }] of lanes.entries()) recordings.get(metric)?.add(records[at]);
    };
    const flush = async (mayWait: number): Promise<void> => {
      while (queue.length > mayWait || queue[0]?.records) {
        if (!queue[0].records) await queue[0].reply;
        record(queue.shift()?.records ?? []);
      }
    };
    const share = async (rows: Rows, isLast: boolean): Promise<void> => {
      await new Promise(setImmediate);
      await flush(MOST_UNWRITTEN);
      const helper = this.helpers?.find(({ isReady, backlog }) => isReady && backlog < (isLast ? 1 : BACKLOG));
      if (helper) queue.push(delegate(helper.send(rows, wirings), lanes));
      else if (queue.length === 0) record(lanes.map((lane) => lane.update(rows)));
      else queue.push({ records: lanes.map((lane) => detached(lane.update(rows))) });
    };
    return {
      dispatch: async (rows: Rows): Promise<void> => {
        if (lanes.length > 0) await this.start(Math.max(1, bytesIn(rows, rows.ids.length >> 1)));
        if (!this.helpers?.length || lanes.length === 0) return all.dispatch(rows);
        if (this.plan.threads !== undefined) await Promise.all(this.helpers.map(({ started }) => started));
        others.dispatch(rows);
        const tasks = [...tasksIn(rows)];
        for (const [at, task] of tasks.entries()) await share(task, tasks.length > BACKLOG && at >= tasks.length - 2);
      },
      finish: () => flush(0),
    };
  }
}

function delegate(sent: Promise<Reply>, lanes: readonly Lane[]): Slot {
  const slot: Slot = { records: undefined };
  slot.reply = sent.then((reply: Reply) => {
    if (reply.kind === "refused") throw new InputError(reply.message, reply);
    if (reply.kind !== "scored") return;
    for (const [at, { metric }] of lanes.entries())
      metric.loadState(metric.mergeStates([metric.state(), reply.states[at]]));
    slot.records = reply.records;
  });
  // It is awaited when its turn comes.
  slot.reply.catch(() => {});
  return slot;
}

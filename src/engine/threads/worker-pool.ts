import type { Rows } from "../../inputs/join.js";
import type { Feed } from "../../metrics/runner.js";
import { type Dispatcher, dispatchInTurn } from "../../metrics/runner.js";
import type { BatchRecord } from "../../metrics/sink.js";
import type { Plan } from "../../plan/plan.js";
import { sumOf } from "../../support/arrays.js";
import { sizeOf } from "../../support/disk.js";
import { InputError } from "../../support/errors.js";
import type { Entry } from "../instantiate.js";
import type { MetricRecipe } from "./messages.js";
import { BACKLOG, detached, type Reply, type Results } from "./messages.js";
import { CORES, Pace, workOf } from "./pace.js";
import type { WorkerThread } from "./worker-thread.js";

const TASK_WORK = 1.6e6;
/** What WER and CER with their alignments cost. A task has no more rows than would suit those. */
const USUAL_COST = 4;
/** The main thread reads for all, and cannot feed more than this. */
const MOST_THREADS = 4;
const MOST_UNWRITTEN = 32;

/** A class has to say itself that it runs on threads: a subclass may keep state that its parent does not. */
function recipeOf({ plan: { target }, metric, options }: Entry): MetricRecipe | undefined {
  const allowsThreads = Object.getOwnPropertyDescriptor(metric.constructor, "runsOnThreads")?.value === true;
  return allowsThreads && metric.rowProtocol()?.readsBytes && !("instance" in target) ? { target, options } : undefined;
}

function bytesIn({ columns }: Rows, row: number): number {
  let bytes = 0;
  for (let at = 0; at < columns.length; at++) bytes += columns[at].ends[row] - columns[at].starts[row];
  return bytes;
}

/** Cuts a batch of long or costly rows into pieces that threads can share evenly. */
function* tasksIn(rows: Rows, cost: number): Generator<Rows> {
  const { length } = rows.ids;
  for (let from = 0, to = 0; from < length; from = to) {
    for (let work = 0; to < length && work < TASK_WORK; to++) work += cost * workOf(bytesIn(rows, to));
    if (to - from === length) yield rows;
    else {
      const columns = rows.columns.map((column) => column.slice(from, to));
      yield { ids: rows.ids.slice(from, to), columns, lines: rows.lines.map((lines) => lines.slice(from, to)) };
    }
  }
}

/** A task's results, in the place that keeps the rows' order. */
interface Slot {
  results: Results | undefined;
  reply: Promise<Results>;
}

/**
 * Shares batches among threads, once the input repays their start. The main thread works too.
 * It may serve several plans in turn, such as a run's and its baseline's, and the later find the threads warm.
 */
export class WorkerPool {
  private workers: WorkerThread[] | undefined;
  /** Those that may run on threads. */
  private readonly entries: Entry[];
  private readonly cost: number;
  private pace = new Pace(0, 0);
  private readonly spares: SharedArrayBuffer[] = [];

  constructor(
    entries: readonly Entry[],
    private readonly threads: Plan["threads"],
  ) {
    this.entries = entries.filter(recipeOf);
    this.cost = sumOf(this.entries.map(({ metric }) => metric.rowProtocol()?.cost ?? 0));
  }

  /** Takes up a plan. */
  expect({ testSets, alignments }: Plan): Promise<void> {
    const files = new Set(
      testSets.flatMap(({ sources }) => [...sources.values()].map(({ path, copy }) => copy ?? path)),
    );
    this.pace = new Pace(sumOf([...files].map(sizeOf)), this.cost * (alignments ? 2 : 1));
    return this.start();
  }

  /** Starts the workers if they are asked for or worth it. */
  private async start(): Promise<void> {
    const { threads } = this;
    if (this.workers || this.entries.length === 0 || threads === 1) return;
    if (threads === undefined && !this.pace.repaysThreads) return;
    const { WorkerThread } = await import("./worker-thread.js");
    const count = Math.min(threads ?? Math.min(MOST_THREADS, CORES), 64);
    const recipes = this.entries.flatMap((entry) => recipeOf(entry) ?? []);
    this.workers = Array.from({ length: count - 1 }, () => new WorkerThread(recipes));
  }

  stop(): void {
    for (const worker of this.workers?.splice(0) ?? []) worker.stop();
    this.spares.length = 0;
  }

  /** `entries` has the entry behind each feed. */
  dispatcher(feeds: Feed[], entries: readonly Entry[]): Dispatcher {
    const recipeFor = (feed: Feed): number => this.entries.indexOf(entries[feeds.indexOf(feed)]);
    const shared = feeds.filter((feed) => recipeFor(feed) >= 0);
    const assignments = shared.map((feed) => ({ recipe: recipeFor(feed), plan: feed.feeder.plan }));
    const [all, others] = [dispatchInTurn(feeds), dispatchInTurn(feeds.filter((feed) => recipeFor(feed) < 0))];
    const queue: Slot[] = [];
    const commit = (records: BatchRecord[]): void => {
      for (const [at, { feeder, recorder }] of shared.entries()) feeder.commit(records[at], recorder);
    };
    const flush = async (mayWait: number): Promise<void> => {
      while (queue.length > mayWait || queue[0]?.results) {
        const { records, memory } = queue[0].results ?? (await queue[0].reply);
        queue.shift();
        commit(records);
        this.spares.push(memory);
      }
    };
    const share = async (rows: Rows, isLast: boolean): Promise<void> => {
      await new Promise(setImmediate);
      await flush(MOST_UNWRITTEN);
      const measure = (): BatchRecord[] => shared.map(({ feeder }) => feeder.measure(rows));
      const worker = this.workers?.find(({ isReady, backlog }) => isReady && backlog < (isLast ? 1 : BACKLOG));
      if (worker) queue.push(slotFor(worker.send(rows, assignments, this.spares.pop())));
      else if (queue.length === 0) commit(measure());
      else {
        const results = detached(measure(), this.spares.pop());
        queue.push({ results, reply: Promise.resolve(results) });
      }
    };
    return {
      dispatch: async (rows: Rows): Promise<void> => {
        if (shared.length > 0 && !this.workers) {
          const bytes = sumOf(rows.columns.map((column) => column.size() + rows.ids.size()));
          this.pace.note(bytes, rows.ids.length);
          await this.start();
        }
        if (!this.workers?.length || shared.length === 0) return all.dispatch(rows);
        if (this.threads !== undefined) await Promise.all(this.workers.map(({ started }) => started));
        others.dispatch(rows);
        const tasks = [...tasksIn(rows, Math.max(USUAL_COST, this.cost))];
        for (const [at, task] of tasks.entries()) await share(task, tasks.length > BACKLOG && at >= tasks.length - 2);
      },
      finish: () => flush(0),
    };
  }
}

function slotFor(sent: Promise<Reply>): Slot {
  const reply = sent.then((answer: Reply): Results => {
    if (answer.kind === "refused") throw new InputError(answer.message, answer);
    slot.results = answer as Results;
    return slot.results;
  });
  const slot: Slot = { results: undefined, reply };
  // It is awaited when its turn comes.
  slot.reply.catch(() => {});
  return slot;
}

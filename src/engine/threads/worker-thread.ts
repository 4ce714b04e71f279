import { Worker } from "node:worker_threads";
import type { Rows } from "../../inputs/join.js";
import type { ColumnData, TextColumn } from "../../text/column.js";
import type { Assignments } from "./messages.js";
import { BACKLOG, type MetricRecipe, type Reply, type Task } from "./messages.js";

/** One worker thread, and the tasks that it has yet to answer. */
export class WorkerThread {
  isReady = false;
  /** Settles when the thread has loaded its metrics. */
  readonly started: Promise<Reply>;
  /** Those that it was last told about. */
  private assignments: Assignments | undefined;
  /** The text of each task under way, in memory that both threads see. */
  private readonly buffers = Array.from({ length: BACKLOG }, (): Uint8Array[] => []);
  private sent = 0;
  private readonly worker: Worker;
  private readonly waiting: { resolve(reply: Reply): void; reject(error: unknown): void }[] = [];

  constructor(recipes: MetricRecipe[]) {
    this.worker = new Worker(new URL("./worker.js", import.meta.url), { workerData: recipes, execArgv: [], env: {} });
    this.worker.on("message", (reply: Reply) => {
      this.isReady = true;
      this.waiting.shift()?.resolve(reply);
    });
    this.worker.on("error", (error) => this.fail(error));
    this.worker.on("exit", () => this.fail(new Error("A scoring thread stopped early.")));
    this.started = this.nextReply();
  }

  get backlog(): number {
    return this.waiting.length;
  }

  /** Only while the backlog is below `BACKLOG`. */
  send({ ids, columns, lines }: Rows, assignments: Assignments, spare: Task["spare"]): Promise<Reply> {
    const buffers = this.buffers[this.sent++ % BACKLOG];
    const share = (column: TextColumn, at: number): ColumnData =>
      column.packed((size) => {
        if (!(buffers[at]?.length >= size)) buffers[at] = new Uint8Array(new SharedArrayBuffer(2 * size));
        return buffers[at];
      });
    const [sharedIds, ...sharedColumns] = [ids, ...columns].map(share);
    const task: Task = {
      assignments: assignments === this.assignments ? undefined : assignments,
      ids: sharedIds,
      columns: sharedColumns,
      lines,
      spare,
    };
    this.worker.postMessage(task);
    this.assignments = assignments;
    return this.nextReply();
  }

  stop(): void {
    this.worker.unref();
    void this.worker.terminate();
  }

  private nextReply(): Promise<Reply> {
    const reply = new Promise<Reply>((resolve, reject) => this.waiting.push({ resolve, reject }));
    // A run that has already failed never asks.
    reply.catch(() => {});
    return reply;
  }

  private fail(error: unknown): void {
    this.isReady = false;
    for (const { reject } of this.waiting.splice(0)) reject(error);
  }
}

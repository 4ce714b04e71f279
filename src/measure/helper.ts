import { Worker } from "node:worker_threads";
import type { MetricRecipe, Reply, Task } from "./task.js";

/** One worker thread, and the tasks that it has yet to answer. */
export class Helper {
  isReady = false;
  /** Settles when the thread has loaded its metrics. */
  readonly started: Promise<Reply>;
  /** The lanes that it was last told about. */
  lanes: Task["lanes"];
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

  send(task: Task): Promise<Reply> {
    const moved = [task.ids, ...task.columns].map(({ bytes }) => bytes.buffer as ArrayBuffer);
    this.worker.postMessage({ ...task, lanes: task.lanes === this.lanes ? undefined : task.lanes }, moved);
    this.lanes = task.lanes;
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

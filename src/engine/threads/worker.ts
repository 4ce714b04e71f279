import { parentPort, workerData } from "node:worker_threads";
import type { BaseMetric } from "../../metrics/base-metric.js";
import { CheckedFeeder } from "../../metrics/checked-feeder.js";
import { InputError } from "../../support/errors.js";
import { TextColumn } from "../../text/column.js";
import { classOf } from "../construct.js";
import type { MetricRecipe, Reply, Task } from "./messages.js";
import { detached } from "./messages.js";

const metrics: BaseMetric[] = [];
let feeders: CheckedFeeder[] = [];

function score(task: Task): Reply {
  feeders = task.assignments?.map(({ recipe, plan }) => new CheckedFeeder(metrics[recipe], plan)) ?? feeders;
  const rows = {
    ids: new TextColumn(task.ids),
    columns: task.columns.map((data) => new TextColumn(data)),
    lines: task.lines,
  };
  try {
    return {
      kind: "scored",
      ...detached(
        feeders.map((feeder) => feeder.measure(rows)),
        task.spare,
      ),
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { kind: "refused", message: error.message, withoutTranscripts: error.withoutTranscripts };
  }
}

const send = (reply: Reply): void => parentPort?.postMessage(reply);

async function start(): Promise<void> {
  for (const { target, options } of workerData as MetricRecipe[]) {
    const metric = new (await classOf(target))(options as never);
    await metric.prepare();
    metrics.push(metric);
  }
  parentPort?.on("message", (task: Task) => send(score(task)));
  send({ kind: "ready" });
}

// A failure reaches the main thread as the worker's error.
void start();

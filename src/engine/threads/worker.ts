import { parentPort, workerData } from "node:worker_threads";
import { Lane } from "../../metrics/feeder.js";
import { InputError } from "../../support/errors.js";
import { TextColumn } from "../../text/column.js";
import { makeBuiltIn } from "../built-ins.js";
import { detached, type MetricRecipe, type Reply, type Task } from "./messages.js";

const metrics = (workerData as MetricRecipe[]).map(({ builtIn, options }) => makeBuiltIn(builtIn, options));
let lanes: Lane[] = [];

function score(task: Task): Reply {
  lanes = task.lanes?.map(({ recipe, wiring }) => new Lane(metrics[recipe], wiring)) ?? lanes;
  const rows = {
    ids: new TextColumn(task.ids),
    columns: task.columns.map((data) => new TextColumn(data)),
    lines: task.lines,
  };
  try {
    for (const { metric } of lanes) metric.reset();
    const records = lanes.map((lane) => detached(lane.update(rows)));
    return { kind: "scored", records, states: lanes.map(({ metric }) => metric.state()) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { kind: "refused", message: error.message, withoutTranscripts: error.withoutTranscripts };
  }
}

const send = (reply: Reply): void => parentPort?.postMessage(reply);

async function start(): Promise<void> {
  for (const metric of metrics) await metric.prepare();
  parentPort?.on("message", (task: Task) => send(score(task)));
  send({ kind: "ready" });
}

// A failure reaches the main thread as the worker's error.
void start();

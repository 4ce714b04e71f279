import { createReadStream, readFileSync, statSync } from "node:fs";
import { ErrorRate } from "../metrics/error-rates/error-rate.js";
import type { MetricRun } from "../run/run.js";
import { isFile, pathFrom } from "../support/disk.js";
import { onFile } from "../support/file-errors.js";
import type { Json } from "../support/json.js";
import { shownPath } from "../support/paths.js";
import type { Entry } from "./instantiate.js";

export type MetricInfo = Omit<MetricRun, "measurements">;

/** Options that change how a metric runs but not what it gives. */
const RUNNING_OPTIONS = ["timeout", "cwd"];
/** Files up to this size may be text, whose line ends depend on the checkout. */
const TEXT_BYTES = 1 << 24;

async function digestOf(data: string | Uint8Array): Promise<string> {
  const { createHash } = await import("node:crypto");
  return `sha256:${createHash("sha256").update(data).digest("hex").slice(0, 32)}`;
}

async function digestOfFile(path: string): Promise<string> {
  if (statSync(path).size > TEXT_BYTES) {
    const hash = (await import("node:crypto")).createHash("sha256");
    for await (const chunk of createReadStream(path)) hash.update(chunk);
    return digestOf(hash.digest());
  }
  const bytes = onFile("read", path, () => readFileSync(path));
  return digestOf(bytes.includes(0) ? bytes : bytes.toString("latin1").replace(/^\xef\xbb\xbf|\r(?=\n)/g, ""));
}

/** A value with each file in place of its path, and nothing that depends on where the recipe lies. */
async function portable(value: Json, root: string): Promise<Json> {
  if (typeof value === "string") {
    const named = value.slice(value.indexOf("=") + 1);
    if (isFile(pathFrom(root, value))) return digestOfFile(pathFrom(root, value));
    if (isFile(pathFrom(root, named)))
      return value.slice(0, -named.length) + (await digestOfFile(pathFrom(root, named)));
    return value.startsWith(root) ? shownPath(root, value) : value;
  }
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return Promise.all(value.map((item) => portable(item, root)));
  const entries = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
  return Object.fromEntries(await Promise.all(entries.map(async ([name, item]) => [name, await portable(item, root)])));
}

/** Settings are stored and uploaded. Any option but an error rate's own may be a secret, so only its digest is kept. */
async function settingsOf({ plan, metric }: Entry, root: string): Promise<Record<string, Json>> {
  const settings: Record<string, Json> = {};
  const { target } = plan;
  if ("builtIn" in target && metric instanceof ErrorRate) {
    for (const [name, value] of Object.entries(metric.settings)) {
      if (value === undefined) continue;
      settings[name] = typeof value === "string" && name !== "scoring" ? await portable(value, root) : value;
    }
    return settings;
  }
  for (const [name, value] of Object.entries(plan.options)) {
    if (value === null || ("builtIn" in target && RUNNING_OPTIONS.includes(name))) continue;
    settings[name] = await digestOf(JSON.stringify(await portable(value, root)));
  }
  if ("module" in target)
    settings["source code"] = await digestOf(target.exportName + (await digestOfFile(target.module)));
  return settings;
}

/** What is stored about an entry, so that later runs can compare or merge with it. */
export async function describeEntry(entry: Entry, root: string): Promise<MetricInfo> {
  const { key, name, stem, target } = entry.plan;
  return {
    key,
    name,
    stem,
    builtIn: "builtIn" in target ? target.builtIn : undefined,
    outputs: entry.metric.outputs.map(({ name, higherIsBetter }) => ({ name, higherIsBetter })),
    settings: await settingsOf(entry, root),
  };
}

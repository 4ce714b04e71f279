import { instantiate } from "../engine/instantiate.js";
import type { Plan } from "../plan/plan.js";
import { filesRead, filesWritten } from "../plan/sources.js";
import { exists } from "../support/disk.js";
import type { Host } from "../support/host.js";
import { shownPath } from "../support/paths.js";
import { checkPlannedGates } from "./check-gates.js";

/** What a run would do, with paths from the recipe root. */
export interface DryRun {
  /** Undefined for given files. */
  inferenceDir: string | undefined;
  testSets: string[];
  metrics: { key: string; inputs: Record<string, string> }[];
  gates: Plan["policy"]["gates"];
  baseline: string | undefined;
  reads: { path: string; exists: boolean }[];
  writes: string[];
}

/** Checks the plan as far as that takes no transcript, and describes it. */
export async function dryRun(plan: Plan, host: Host): Promise<DryRun> {
  // No transcript is read, so no message can quote one.
  host.redactor.showsTranscripts = true;
  await checkPlannedGates(plan, await instantiate(plan.metrics, plan.root));
  const shown = (path: string): string => shownPath(plan.root, path);
  const described: DryRun = {
    inferenceDir: plan.given ? undefined : shown(plan.inferenceDir),
    testSets: plan.testSets.map(({ name }) => name),
    metrics: plan.metrics.map(({ key, inputs = {} }) => ({ key, inputs })),
    gates: plan.policy.gates,
    baseline: plan.policy.baseline,
    reads: filesRead(plan).map((path) => ({ path: shown(path), exists: exists(path) })),
    writes: filesWritten(plan).map(shown),
  };
  return host.redactor.maskJson(described);
}

export function renderDryRun({ inferenceDir, testSets, metrics, gates, baseline, reads, writes }: DryRun): string {
  const pairs = (record: object): string =>
    Object.entries(record)
      .map(([key, value]) => `${key}: ${value}`)
      .join(", ");
  const sections: [string, string[]][] = [
    ["Inference directory", inferenceDir === undefined ? [] : [inferenceDir]],
    ["Test sets", testSets],
    ["Metrics", metrics.map(({ key, inputs }) => `${key} (${pairs(inputs) || "no inputs"})`)],
    ["Gates", gates.map(pairs)],
    ["Baseline", baseline === undefined ? [] : [baseline]],
    ["Reads", reads.map(({ path, exists }) => (exists ? path : `${path} (missing)`))],
    ["Writes", writes],
  ];
  const filled = sections.filter(([, lines]) => lines.length > 0);
  return filled.map(([title, lines]) => `${title}:\n${lines.map((line) => `  ${line}\n`).join("")}`).join("");
}

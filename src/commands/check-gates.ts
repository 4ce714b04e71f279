import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../engine/instantiate.js";
import type { Gate } from "../plan/gates.js";
import type { MetricsConfig } from "../plan/metrics-config.js";
import type { Plan } from "../plan/plan.js";
import type { Run } from "../run/run.js";

/** The gates for runs that were scored elsewhere. With no config here, their own still hold. */
export function gatesInForce({ hasConfig, policy }: MetricsConfig, runs: readonly Run[]): Gate[] {
  const all = [...(hasConfig ? [] : runs.flatMap(({ gates }) => gates)), ...policy.gates];
  return all.filter((gate, at) => all.findIndex((other) => isDeepStrictEqual(other, gate)) === at);
}

/** Refuses, before anything is scored, a gate that could judge nothing. */
export async function checkPlannedGates({ policy, testSets, partial }: Plan, entries: readonly Entry[]): Promise<void> {
  if (partial || policy.gates.length === 0) return;
  const metrics = entries.map(({ plan: { key, name, target }, metric }) => ({
    key,
    name,
    builtIn: "builtIn" in target ? target.builtIn : undefined,
    outputs: [...metric.outputs],
  }));
  const sets = testSets.map(({ name, speakers }) => ({ name, hasSpeakers: speakers !== undefined }));
  (await import("../gate/targets.js")).checkGates(policy.gates, metrics, sets);
}

/** The same for a run that was scored elsewhere. */
export async function checkRunGates({ gates, metrics }: Run): Promise<void> {
  if (gates.length === 0) return;
  const hasSpeakers = new Map<string, boolean>();
  for (const { testSet, utterances } of metrics.flatMap(({ measurements }) => measurements)) {
    hasSpeakers.set(testSet, hasSpeakers.get(testSet) || utterances.speakers !== undefined);
  }
  const sets = [...hasSpeakers].map(([name, has]) => ({ name, hasSpeakers: has }));
  (await import("../gate/targets.js")).checkGates(gates, metrics, sets);
}

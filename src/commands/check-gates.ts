import { isDeepStrictEqual } from "node:util";
import type { Entry } from "../engine/instantiate.js";
import { declarationOf } from "../engine/instantiate.js";
import type { Gate } from "../plan/gates.js";
import type { MetricsConfig } from "../plan/metrics-config.js";
import type { Plan } from "../plan/plan.js";
import type { Run } from "../run/run.js";
import { attributesOf, testSetsOf } from "../run/run.js";
import type { Located } from "./attributes.js";

/** The gates for runs that were scored elsewhere. With no config here, their own still hold. */
export function gatesInForce({ hasConfig, policy }: MetricsConfig, runs: readonly Pick<Run, "gates">[]): Gate[] {
  const all = [...(hasConfig ? [] : runs.flatMap(({ gates }) => gates)), ...policy.gates];
  return all.filter((gate, at) => all.findIndex((other) => isDeepStrictEqual(other, gate)) === at);
}

/** Refuses, before anything is scored, a gate that could judge nothing. */
export async function checkPlannedGates(
  { policy, testSets, partial }: Plan,
  entries: readonly Entry[],
  located?: Located,
): Promise<void> {
  if (partial || policy.gates.length === 0) return;
  const sets = testSets.map(({ name, attributes }) => ({
    name,
    attributes: [...attributes.keys(), ...(located?.get(name)?.keys() ?? [])],
  }));
  (await import("../gate/targets.js")).checkGates(policy.gates, entries.map(declarationOf), sets);
}

/** The same for a run that was scored elsewhere. */
export async function checkRunGates(run: Run): Promise<void> {
  const { gates, metrics } = run;
  if (gates.length === 0) return;
  const sets = testSetsOf(run).map((name) => ({ name, attributes: attributesOf(run, name) }));
  (await import("../gate/targets.js")).checkGates(gates, metrics, sets);
}

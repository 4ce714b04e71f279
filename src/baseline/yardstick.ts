import type { Gate } from "../plan/gates.js";
import type { MetricInfo, Run } from "../run/run.js";
import { testSetsOf } from "../run/run.js";

/** An entry of `metrics:` as the baseline had it. */
export type EarlierEntry = Pick<MetricInfo, "key" | "builtIn" | "settings" | "bindings">;

/**
 * One account of what a baseline was measured on and gated by: its stored results, its commit's config, or its folders.
 * Scoring the baseline again with today's settings must not hide that those have changed.
 */
export interface Yardstick {
  gates: Gate[];
  /** Empty where they are not known. */
  testSets: string[];
  entries: EarlierEntry[];
  /** Its results, which know the references. */
  run?: Run;
  /** Why part of it cannot be known, as a clause. That counts as a change. */
  unknown?: string;
}

/** A finished run, in whichever form it was kept. */
export interface OpenedRun {
  label: string;
  run: Run;
  yardsticks: Yardstick[];
}

/** There is none: why, and how to get one. Unless it is `needed`, that is never a failure. */
export interface NoBaseline {
  missing: string;
  needed: boolean;
}

export const yardstickOf = (run: Run): Yardstick => ({
  gates: run.gates,
  testSets: testSetsOf(run),
  entries: run.metrics,
  run,
});

export const yardstickOfFolders = (testSets: string[]): Yardstick => ({ gates: [], testSets, entries: [] });

export const unknownYardstick = (unknown: string): Yardstick => ({ ...yardstickOfFolders([]), unknown });

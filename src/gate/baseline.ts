import { type Declared, testSetsOf } from "../compare/score.js";
import type { Gate } from "../plan/gates.js";
import type { Run } from "../run/run.js";

/** What was measured and gated when a baseline was made. Scoring it again with today's settings must not hide this. */
export interface SetUp {
  gates: Gate[];
  testSets: string[];
  /** Undefined where the gates' names can only be read as today's. */
  metrics: Declared[] | undefined;
}

/** The scores of a run, in whichever form they were kept. */
export interface FinishedRun {
  run: Run;
  /** False for a plain metrics.json. */
  settingsKnown: boolean;
}

export interface Baseline extends FinishedRun {
  label: string;
  setUps: SetUp[];
  /** Why its gates could not be read, if they could not. */
  unreadable?: string;
}

/** There is none: why, and how to get one. Unless it is `needed`, that is never a failure. */
export interface NoBaseline {
  missing: string;
  needed: boolean;
}

export const setUpOf = (run: Run): SetUp => ({ gates: run.gates, testSets: testSetsOf(run), metrics: run.metrics });

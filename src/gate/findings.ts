import type { Score } from "../compare/score.js";
import type { Gate } from "../plan/gates.js";
import type { Json } from "../support/json.js";
import { tidied } from "../support/numbers.js";

/** The outcome of one check. */
export interface Finding {
  /** What was checked. It is the same from run to run, so that an acceptance can be remembered. */
  id: Json;
  kind: "limit" | "regression" | "set-up";
  /** `new` is a test set that the baseline never had: not checked, and no reason to withhold a pass. */
  status: "passed" | "failed" | "not checked" | "new";
  label?: string;
  testSet?: string;
  of?: Gate["of"];
  /** A name that the sentence starts with, whose case must stay. */
  name?: string;
  /** A clause that can stand in the headline, after the name. */
  gist: string;
  /** What follows it in the full message. */
  more?: string;
  /** For a regression: by how many points the score got worse. */
  worsening?: number;
  /** It passed, but the headline should say how. */
  isExcused?: boolean;
  /** While it fails, no other check of its score counts as passed. */
  voidsScore?: boolean;
}

/** `WER on test-clean`, or `WER (insertions) on test-clean`. */
export const scoreName = ({ label, testSet }: Score, of?: string): string =>
  `${label}${of ? ` (${of})` : ""} on ${testSet}`;

/** The parts of a finding that say what it judges. `what` tells it from the other findings on the same score. */
export function about(
  score: Score,
  what: Json,
  of?: string,
): Pick<Finding, "id" | "label" | "testSet" | "of" | "name"> {
  const { label, testSet } = score;
  return { id: [label, testSet, of ?? null, what], label, testSet, of, name: scoreName(score, of) };
}

/** Two places, or as many more as it takes to tell the value from zero and from `other`. With `most`, up to that many where they show more. */
export function distinctly(value: number, other = 0, most = 2): string {
  const exact = tidied(value);
  const isMistaken = (shown: number): boolean =>
    shown !== exact && (shown === 0 || (shown - other) * (exact - other) <= 0);
  let places = 2;
  while (places < most && Number(exact.toFixed(places)) !== exact) places++;
  while (places < 20 && isMistaken(Number(exact.toFixed(places)))) places++;
  return exact.toFixed(places);
}

import type { Subject } from "../compare/score.js";
import type { Gate } from "../plan/gates.js";

/** The outcome of one check. */
export interface Finding {
  kind: "limit" | "regression" | "set-up";
  /** `new` is a test set that the baseline never had: not checked, and no reason to withhold a pass. */
  status: "passed" | "failed" | "not checked" | "new";
  label?: string;
  testSet?: string;
  of?: Gate["of"];
  /** A clause that can stand in the headline. */
  gist: string;
  /** What follows it in the full message. */
  more?: string;
}

export const about = ({ label, testSet }: Subject, { of }: Gate): Pick<Finding, "label" | "testSet" | "of"> => ({
  label,
  testSet,
  of,
});

/** `WER on test-clean`, or `WER (insertions) on test-clean`. */
export function nameOf({ label, testSet }: Pick<Subject, "label" | "testSet">, { of }: Pick<Gate, "of"> = {}): string {
  return `${label}${of ? ` (${of})` : ""} on ${testSet}`;
}

export const formatCount = (count: number): string => String(count).replace(/(?<=^-?\d+)(?=(\d{3})+$)/g, ",");

export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** Without the traces of binary arithmetic. */
export const tidied = (value: number): number => Number(value.toPrecision(12)) + 0;

/** Two places, or as many more as it takes to tell the value from zero and from `other`. */
export function distinctly(value: number, other = 0): string {
  const exact = tidied(value);
  const isMistaken = (shown: number): boolean =>
    shown !== exact && (shown === 0 || (shown - other) * (exact - other) <= 0);
  let places = 2;
  while (places < 20 && isMistaken(Number(exact.toFixed(places)))) places++;
  return exact.toFixed(places);
}

import { isAcceptable } from "../gate/verdict.js";
import type { Check, Report, Result } from "../run/stored/report.js";
import { shortDigest } from "./naming.js";

/** How bad each thing that failed is, by a digest of what it is. More is worse. */
export type Severities = Record<string, number>;

/** A change where there is a baseline, else the value. With no better direction known, both are worse. */
function amountsOf({ label, testSet, value, baseline, higherIsBetter }: Result): [string, number][] {
  const amount = baseline?.delta ?? value;
  const signs = higherIsBetter === undefined ? [1, -1] : [higherIsBetter ? -1 : 1];
  return signs.map((sign) => [JSON.stringify([label, testSet, sign, !!baseline]), sign * amount]);
}

/** A regression says how bad it is. Any other failure stands for the results that it leaves unjudged. */
function severitiesBy({ id = "", label, testSet, worsening }: Check, results: Result[]): [string, number][] {
  if (worsening !== undefined) return [[id, worsening]];
  const touched = results.filter(
    (result) => (label ?? result.label) === result.label && (testSet ?? result.testSet) === result.testSet,
  );
  return [[id, 0], ...touched.flatMap(amountsOf)];
}

/** What accepting this report would accept. */
export function severitiesOf({ checks, results }: Report): Severities {
  const entries = checks.filter(isAcceptable).flatMap((check) => severitiesBy(check, results));
  return Object.fromEntries(entries.map(([what, amount]) => [shortDigest(what), amount]));
}

export const isWithin = (severities: Severities, accepted: Severities): boolean =>
  Object.entries(severities).every(([what, amount]) => amount <= accepted[what]);

import { isAcceptable } from "../gate/verdict.js";
import type { Check, Report, Result } from "../run/stored/report.js";
import { shortDigest } from "./naming.js";

/** How bad each thing that failed is, by a digest of what it is. More is worse. */
export type Damage = Record<string, number>;

/** A change where there is a baseline, else the value. With no better direction known, both are worse. */
function amountsOf({ label, testSet, value, baseline, higherIsBetter }: Result): [string, number][] {
  const amount = baseline?.delta ?? value;
  const signs = higherIsBetter === undefined ? [1, -1] : [higherIsBetter ? -1 : 1];
  return signs.map((sign) => [JSON.stringify([label, testSet, sign, !!baseline]), sign * amount]);
}

function damageBy({ kind, label, testSet, of, message }: Check, results: Result[]): [string, number][] {
  const touched = results.filter(
    (result) => (label ?? result.label) === result.label && (testSet ?? result.testSet) === result.testSet,
  );
  const comparison = kind === "regression" && label !== undefined ? touched[0]?.baseline : undefined;
  if (!comparison) {
    // Later sentences give the remedy, which names a commit.
    return [[message.split(". ")[0], 0], ...touched.flatMap(amountsOf)];
  }
  if (!of) return touched.flatMap(amountsOf).map(([what, amount]) => [`regression ${what}`, amount]);
  const change = comparison.explanation?.change[of];
  return [change === undefined ? [message, 0] : [JSON.stringify([label, testSet, of]), change]];
}

export const damageFrom = (entries: [string, number][]): Damage =>
  Object.fromEntries(entries.map(([what, amount]) => [shortDigest(what), amount]));

/** What accepting this report would accept. */
export const damageOf = ({ checks, results }: Report): Damage =>
  damageFrom(checks.filter(isAcceptable).flatMap((check) => damageBy(check, results)));

export const isWithin = (damage: Damage, accepted: Damage): boolean =>
  Object.entries(damage).every(([what, amount]) => amount <= accepted[what]);

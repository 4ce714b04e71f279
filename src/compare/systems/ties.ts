import { significantByHolm } from "../statistics/holm.js";
import { pairedTest } from "../statistics/spread.js";
import type { Estimate } from "./estimates.js";

/** The chance that a column tells any two equally good systems apart. */
export const FALSE_ALARMS = 0.05;

/** Where a system stands in one column. */
export interface Standing {
  isBest: boolean;
  /** True for the best too. Undefined where no test against the best can be made. */
  isTiedWithBest: boolean | undefined;
  /** The systems that were tested against it and cannot be told from it. */
  tiedWith: number[];
}

const areEqual = ({ exact: one }: Estimate, { exact: other }: Estimate): boolean =>
  Math.abs(one - other) <= 1e-12 * Math.max(Math.abs(one), Math.abs(other));

/** The systems that have a value that can be trusted, the best first. None if it is not known which way is better. */
export function rankingOf(estimates: readonly (Estimate | undefined)[], higherIsBetter: boolean | undefined): number[] {
  if (higherIsBetter === undefined) return [];
  return estimates
    .flatMap((estimate, system) => (estimate && !estimate.isTooGood ? { system, exact: estimate.exact } : []))
    .sort((a, b) => (higherIsBetter ? b.exact - a.exact : a.exact - b.exact))
    .map(({ system }) => system);
}

/** All pairs are tested and corrected for, since the data choose the best: it is also the luckiest. */
function tiesAmong(estimates: readonly (Estimate | undefined)[], ranking: readonly number[]): number[][] {
  const tests = ranking.flatMap((first, place) =>
    ranking.slice(place + 1).flatMap((second) => {
      const [one, other] = [estimates[first], estimates[second]];
      if (!one?.spread || !other?.spread) return [];
      const p = areEqual(one, other) ? 1 : pairedTest(one.exact - other.exact, one.spread, other.spread);
      return { first, second, p };
    }),
  );
  const differ = significantByHolm(
    tests.map(({ p }) => p),
    FALSE_ALARMS,
  );
  const ties = estimates.map((): number[] => []);
  for (const { first, second } of tests.filter((_, test) => !differ[test])) {
    ties[first].push(second);
    ties[second].push(first);
  }
  return ties;
}

/** Undefined for a system that is not ranked, and for all where fewer than two are. */
export function standingsOf(
  estimates: readonly (Estimate | undefined)[],
  higherIsBetter: boolean | undefined,
): (Standing | undefined)[] {
  const ranking = rankingOf(estimates, higherIsBetter);
  const best = ranking.length > 1 ? estimates[ranking[0]] : undefined;
  const ties = tiesAmong(estimates, ranking);
  const leaders = ranking.filter((system) => best && estimates[system] && areEqual(best, estimates[system]));
  const canTest = leaders.some((leader) => estimates[leader]?.spread);
  return estimates.map((estimate, system) => {
    if (!best || !estimate || estimate.isTooGood) return undefined;
    const isBest = leaders.includes(system);
    const isTied = canTest && estimate.spread ? ties[system].some((other) => leaders.includes(other)) : undefined;
    return { isBest, isTiedWithBest: isBest || isTied, tiedWith: ties[system] };
  });
}

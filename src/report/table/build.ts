import type { Score } from "../../compare/score.js";
import type { Estimate } from "../../compare/systems/estimates.js";
import { estimatesOf, meansOver } from "../../compare/systems/estimates.js";
import type { Lineup, System } from "../../compare/systems/lineup.js";
import { anchorOf } from "../../compare/systems/lineup.js";
import { falseAlarmRate, variationOf } from "../../compare/systems/reruns.js";
import type { Standing } from "../../compare/systems/ties.js";
import { rankingOf, standingsOf } from "../../compare/systems/ties.js";
import { InputError } from "../../support/errors.js";
import { roundHalfEven, tidied } from "../../support/numbers.js";
import { warningsOf } from "../build.js";
import { placesForAll } from "../figures.js";
import type { Caveat, Rerun, SystemTable, TableCell, TableOutput, TableSystem } from "./data.js";

export interface SourcedSystem extends System {
  source: string;
}

/** One output, with what each system has of it. */
interface Part {
  output: TableOutput;
  ofSystems: Pick<TableSystem, "results" | "means">[];
  /** By the mean, or by the one test set that all have. */
  ranking: number[];
}

function caveatOf({ isTooGood, isChecked }: Estimate, standing: Standing | undefined): Caveat | undefined {
  if (isTooGood) return "too good";
  if (!isChecked) return "unchecked";
  return standing && standing.isTiedWithBest === undefined ? "untested" : undefined;
}

function placesOf(scores: readonly Score[]): number {
  const declared = scores.flatMap(({ output, rate }) => output.places ?? (rate ? 2 : []));
  return declared.length > 0 ? Math.max(...declared) : placesForAll(scores.map(({ value }) => value));
}

function partOf({ label, testSets }: Lineup, names: readonly string[], isRanked: boolean): Part {
  const scores = [...testSets.values()].flat().filter((score) => score !== undefined);
  const { higherIsBetter } = scores.find(({ output }) => output.higherIsBetter !== undefined)?.output ?? {};
  const direction = isRanked ? higherIsBetter : undefined;
  const places = placesOf(scores);
  const columns = [...testSets].map(([name, scores]) => ({ name, scores, ...estimatesOf(scores) }));
  const common = columns.filter(({ estimates }) => estimates.every(Boolean));
  const means = common.length > 1 ? meansOver(common) : [];

  const cellsOf = (estimates: (Estimate | undefined)[]): (TableCell | undefined)[] => {
    const standings = standingsOf(estimates, direction);
    const bound = (value: number): number => Number(value.toFixed(places + 1)) + 0;
    return estimates.map((estimate, system) => {
      if (!estimate) return undefined;
      const { exact, interval } = estimate;
      const standing = standings[system];
      return {
        output: label,
        value: roundHalfEven(exact, places),
        interval: interval ? [bound(interval[0]), bound(interval[1])] : null,
        best: standing?.isBest ?? false,
        tiedWithBest: standing?.isTiedWithBest ?? null,
        tiedWith: standing?.tiedWith.map((other) => names[other]) ?? [],
        caveat: caveatOf(estimate, standing),
      };
    });
  };
  const [cells, meanCells] = [columns.map(({ estimates }) => cellsOf(estimates)), cellsOf(means)];
  return {
    output: {
      name: label,
      higherIsBetter,
      places,
      testSets: columns.map(({ name, scores, units }) => ({
        name,
        utterances: anchorOf(scores).measurement.size,
        by: units?.by,
      })),
      meanOf: common.length > 1 ? common.map(({ name }) => name) : [],
    },
    ofSystems: names.map((_, system) => ({
      results: columns.flatMap(({ name, scores }, column) => {
        const [cell, score] = [cells[column][system], scores[system]];
        if (!cell || !score) return [];
        const { output, ...rest } = cell;
        return { output, testSet: name, ...rest, value: score.value };
      }),
      means: meanCells[system] ? [meanCells[system]] : [],
    })),
    ranking: rankingOf(common.length === 1 ? common[0].estimates : means, direction),
  };
}

function rerunsOf({ label, testSets }: Lineup, names: readonly string[]): Rerun[] {
  return [...testSets].map(([testSet, scores]) => {
    const values = scores.map((score, run) => {
      if (!score) {
        throw new InputError(
          `${names[run]} has no ${label} on ${testSet}, and every rerun must. Choose what they share with --outputs or --test_sets.`,
        );
      }
      const doubt = score.measurement.doubts.find(({ tooGood }) => tooGood);
      if (doubt)
        throw new InputError(`No gate can follow from ${label} on ${testSet} of ${names[run]}: ${doubt.message}`);
      return score.exact ?? score.value;
    });
    const { mean, deviation, tolerance } = variationOf(values);
    return { output: label, testSet, mean: tidied(mean), deviation: tidied(deviation), maxRegression: tolerance };
  });
}

/** One broken run among the reruns gives a gate that would pass almost anything. */
function wideTolerances(reruns: readonly Rerun[]): string[] {
  return reruns
    .filter(({ mean, maxRegression }) => maxRegression > Math.abs(mean) / 5)
    .map(
      ({ output, testSet }) =>
        `${output} on ${testSet}: the tolerance is over a fifth of the value, so a large regression would pass. Check that the runs are of one model, and that none broke.`,
    );
}

/** A warning that several systems share is given once. */
function warningsOfAll(systems: readonly System[], lineups: readonly Lineup[]): string[] {
  const shown = new Set(lineups.flatMap(({ testSets }) => [...testSets.values()].flat().map((it) => it?.measurement)));
  const touched = new Map<string, string[]>();
  for (const { name, run } of systems) {
    const metrics = run.metrics.map((metric) => ({
      ...metric,
      measurements: metric.measurements.filter((measurement) => shown.has(measurement)),
    }));
    for (const warning of warningsOf({ ...run, metrics }))
      touched.set(warning, [...(touched.get(warning) ?? []), name]);
  }
  return [...touched].map(
    ([warning, names]) => `${names.length === systems.length ? "" : `${names.join(", ")}: `}${warning}`,
  );
}

/** The lineups must each be on one yardstick. Reruns are one model, so they are neither ranked nor tested. */
export function buildTable(
  systems: readonly SourcedSystem[],
  lineups: readonly Lineup[],
  { areReruns, config }: { areReruns: boolean; config: string | undefined },
): SystemTable {
  const names = systems.map(({ name }) => name);
  const parts = lineups.map((lineup) => partOf(lineup, names, !areReruns));
  const reruns = areReruns ? lineups.flatMap((lineup) => rerunsOf(lineup, names)) : [];
  const order = new Set([...(parts.find(({ ranking }) => ranking.length > 0)?.ranking ?? []), ...systems.keys()]);
  return {
    systems: [...order].map((system) => ({
      name: names[system],
      source: systems[system].source,
      results: parts.flatMap(({ ofSystems }) => ofSystems[system].results),
      means: parts.flatMap(({ ofSystems }) => ofSystems[system].means),
    })),
    outputs: parts.map(({ output }) => output),
    config,
    reruns: areReruns
      ? { results: reruns, falseAlarms: Number(falseAlarmRate(systems.length).toPrecision(2)) }
      : undefined,
    warnings: [...warningsOfAll(systems, lineups), ...wideTolerances(reruns)],
  };
}

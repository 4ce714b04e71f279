import { tableCommand } from "../../src/commands/table.js";
import { createHost } from "../../src/support/host.js";
import { rows } from "../gate/runs.js";
import { PLAIN_ENV } from "../support/cli.js";
import { testSetFiles } from "../support/scoring.js";

/** 60 utterances of ten words, with a WER of 20. */
export const base = (row: number) => (row * 7) % 5;
export const GOOD = rows(60, base);
/** Six more errors, which a paired test cannot tell from chance. */
export const CLOSE = rows(60, (row) => base(row) + (row % 6 === 0 ? 1 : row % 15 === 1 ? -1 : 0));
export const BAD = rows(60, (row) => base(row) + 1 + (row % 2));

/** Inference directories, from each system's rows by test set. */
export const systemFiles = (systems: Record<string, Record<string, typeof GOOD>>) =>
  Object.assign(
    {},
    ...Object.entries(systems).flatMap(([name, testSets]) =>
      Object.entries(testSets).map(([testSet, list]) => testSetFiles(`${name}/${testSet}`, list)),
    ),
  );

export const THREE = systemFiles({ bad: { test: BAD }, close: { test: CLOSE }, good: { test: GOOD } });

export async function tabled(cwd: string, runs: string[], options = {}, env = {}, columns = 120) {
  const { table, render, files } = await tableCommand(runs, options, createHost(cwd, { ...PLAIN_ENV, ...env }));
  return { table, files, text: render?.({ colour: false, columns }) ?? JSON.stringify(table) };
}

/** Each system's name, first value and whether that is bold. */
export const firstColumn = ({ table }) =>
  table.systems.map(({ name, results: [{ value, tiedWithBest }] }) => [name, value, tiedWithBest]);

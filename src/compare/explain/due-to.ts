import { builtInWithId } from "../../metrics/registry.js";
import { numberIn, type Totals } from "../../metrics/table.js";
import type { Score } from "../score.js";

/** The errors in some totals that the metric puts down to something, by what that is. */
export const errorsDueTo = ({ metric }: Score, totals: Totals): [name: string, errors: number][] =>
  Object.entries(builtInWithId(metric.builtIn)?.errorsDueTo ?? {}).map(([column, name]) => [
    name,
    numberIn(totals, column),
  ]);

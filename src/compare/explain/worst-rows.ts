import type { StringTable } from "../../text/string-table.js";
import { Top } from "./top.js";

const WORST_SHOWN = 5;

/** How many rows are above zero and below it, and the few that are highest. Ids break ties, since the order of rows must not. */
export function worstRows(amounts: Float64Array, ids: StringTable): { above: number; below: number; worst: number[] } {
  const worst = new Top<number>(WORST_SHOWN, (a, b) => amounts[b] - amounts[a] || (ids.precedes(a, b) ? -1 : 1));
  let above = 0;
  let below = 0;
  for (let row = 0; row < amounts.length; row++) {
    if (amounts[row] < 0) below++;
    if (amounts[row] <= 0) continue;
    above++;
    worst.offer(row);
  }
  return { above, below, worst: worst.items };
}

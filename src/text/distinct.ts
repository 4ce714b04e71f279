import type { TextColumn } from "./column.js";
import { StringTable } from "./string-table.js";

/** The different values among some rows, numbered in the order in which they come. */
export interface Distinct {
  /** The first row with each. */
  firsts: number[];
  ofRow: Int32Array;
}

function numbered(length: number, numberOf: (row: number) => number): Distinct {
  const firsts: number[] = [];
  const ofRow = new Int32Array(length);
  for (let row = 0; row < length; row++) {
    ofRow[row] = numberOf(row);
    if (ofRow[row] === firsts.length) firsts.push(row);
  }
  return { firsts, ofRow };
}

function findTexts({ view, starts, ends, length }: TextColumn): Distinct {
  const table = new StringTable();
  return numbered(length, (row) => table.add(view, starts[row], ends[row]));
}

export const distinctTexts = (column: TextColumn): Distinct => column.derive(findTexts, findTexts);

export function distinctPairs(left: TextColumn, right: TextColumn): Distinct {
  const [first, second] = [distinctTexts(left), distinctTexts(right)];
  return left.derive(second, () => {
    const known = new Map<number, number>();
    return numbered(left.length, (row) => {
      const pair = first.ofRow[row] * second.firsts.length + second.ofRow[row];
      return known.get(pair) ?? known.set(pair, known.size).size - 1;
    });
  });
}

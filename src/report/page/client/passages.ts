import type { AlignedPair } from "../../../run/stored/report.js";
import type { View } from "../data.js";
import { type Column, columnsOf, isPair, markShared, type Reading } from "./readings.js";
import { lineOf } from "./search.js";
import { continuesSyllable } from "./syllables.js";

/** What the reader is looking for. */
export interface Sought {
  pattern: RegExp | undefined;
  pair: AlignedPair | undefined;
}

/** One run's side of a passage. */
export interface Stretch {
  columns: Column[];
  errors: number;
}

export interface Passage {
  /** Its first reference token. */
  from: number;
  now: Stretch;
  old: Stretch | undefined;
  /** At how many places it has the words that are sought, and the confusion. */
  matches: number;
  confusions: number;
}

/** The columns whose reference token, and whose hypothesis token, are part of what is sought. */
export type Found = [ref: Set<Column>, hyp: Set<Column>];

const PASSAGE_TOKENS: Record<View["unit"], number> = { word: 30, character: 150 };

/** Adds each match to `found`, and gives its first and last position. Matches that overlap, as the runs' do, are one. */
function matchesIn(sides: Column[][], pattern: RegExp, unit: View["unit"], found: Found): [number, number][] {
  const spans = sides.flatMap((columns) =>
    ([0, 1] as const).flatMap((side) =>
      lineOf(columns, side, unit)
        .find(pattern)
        .map(([first, last]): [number, number] => {
          for (let at = first; at <= last; at++) found[side].add(columns[at]);
          return [columns[first].position, columns[last].position];
        }),
    ),
  );
  const merged: [number, number][] = [];
  for (const span of spans.sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && span[0] <= last[1]) last[1] = Math.max(last[1], span[1]);
    else merged.push(span);
  }
  return merged;
}

/** Never inside a match or a syllable. A short utterance is one passage. */
function startsOf(ref: string[], unit: View["unit"], matches: [number, number][]): number[] {
  const size = PASSAGE_TOKENS[unit];
  const isInMatch = new Uint8Array(ref.length);
  for (const [first, last] of matches) isInMatch.fill(1, first + 1, last + 1);
  const starts = [0];
  for (let at = size; ref.length > 3 * size && at < ref.length - size / 2; at += size) {
    if (unit === "character") at += ref.slice(at, at + 20).indexOf(" ") + 1;
    while (unit === "character" && at < ref.length && continuesSyllable(ref[at - 1], ref[at])) at++;
    if (!isInMatch[at]) starts.push(at);
  }
  return starts;
}

/** Deals things that are in reading order among the passages. */
function dealt<T>(items: T[], positionOf: (item: T) => number, starts: number[]): T[][] {
  const shares = starts.map((): T[] => []);
  let index = 0;
  for (const item of items) {
    while (index + 1 < starts.length && positionOf(item) >= starts[index + 1]) index++;
    shares[index].push(item);
  }
  return shares;
}

/** Cuts an utterance at the same places on both sides, so that they stay level. */
export function passagesOf(
  readings: Reading[],
  unit: View["unit"],
  { pattern, pair }: Sought,
): { passages: Passage[]; found: Found } {
  if (readings.length > 1) markShared(readings[0], readings[1]);
  const sides = readings.map(columnsOf);
  const confused = readings.flatMap(({ faults }) => faults.filter((fault) => pair && isPair(fault, pair)));
  const found: Found = [new Set(confused), new Set(confused)];
  const matches = pattern ? matchesIn(sides, pattern, unit, found) : [];
  const starts = startsOf(readings[0].ref, unit, matches);
  const stretchOf = (columns: Column[]): Stretch => ({ columns, errors: columns.filter(({ kind }) => kind).length });
  const [now, old] = sides.map((columns) => dealt(columns, ({ position }) => position, starts).map(stretchOf));
  const matchesOf = dealt(matches, ([first]) => first, starts);
  const passages = starts.map((from, index) => ({
    from,
    now: now[index],
    old: old?.[index],
    matches: matchesOf[index].length,
    confusions: pair ? now[index].columns.filter((column) => isPair(column, pair)).length : 0,
  }));
  return { passages, found };
}

import type { Timed } from "./session-row.js";
import { extentOf, type Scope, type Stretch } from "./speaker-time.js";

/** How far the unscored zone of a breath or a laugh reaches into the silence around it. */
const REACH = 0.5;

/** How many of these rising times are before `time`, or with `orAt` no later than it. */
function countBefore(times: Float64Array, time: number, orAt: boolean): number {
  let [low, high] = [0, times.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (times[middle] < time || (orAt && times[middle] === time)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Widens each sound as far as the nearest word or turn boundary. */
function widen(sounds: Stretch[], words: Stretch[], turns: Stretch[]): Stretch[] {
  if (sounds.length === 0) return [];
  const starts = Float64Array.from(words, ({ start }) => start).sort();
  const ends = Float64Array.from(words, ({ end }) => end).sort();
  const stops = Float64Array.from([...words, ...turns].flatMap(({ start, end }) => [start, end])).sort();
  const isInWord = (time: number): boolean => countBefore(starts, time, false) > countBefore(ends, time, true);
  return sounds.map(({ start, end }) => ({
    start: isInWord(start) ? start : Math.max(start - REACH, stops[countBefore(stops, start, true) - 1] ?? 0),
    end: isInWord(end) ? end : Math.min(end + REACH, stops[countBefore(stops, end, false)] ?? Infinity),
  }));
}

/** What md-eval makes of one channel's reference: its turns, and its RTTM records of other types. */
export function mdEvalZones(turns: Timed[], marks: Timed[]): Pick<Scope, "regions" | "excluded" | "unscored"> {
  const lasting = (stretches: Timed[]): Timed[] => stretches.filter(({ start, end }) => end > start);
  const ofType = (wanted: string): Timed[] => lasting(marks.filter(({ type }) => type === wanted));
  return {
    regions: extentOf([...turns, ...marks.filter(({ type }) => type !== "NOSCORE")]),
    excluded: ofType("NOSCORE"),
    unscored: widen(ofType("NON-LEX"), ofType("LEXEME"), lasting(turns)),
  };
}

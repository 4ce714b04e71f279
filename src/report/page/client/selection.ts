import type { AlignedPair } from "../../../run/stored/report.js";
import type { ErrorCounts, Utterance, View } from "../data.js";
import { folded, hasPair, type Passage, readingsOf, searchTextOf } from "./passages.js";

export const sumOf = ([substitutions, deletions, insertions]: ErrorCounts): number =>
  substitutions + deletions + insertions;

export const riseOf = ({ now, before }: Utterance): number => (before ? sumOf(now) - sumOf(before) : 0);
const rateOf = ({ now, tokens }: Utterance): number => sumOf(now) / Math.max(1, tokens);

type Order = (a: Utterance, b: Utterance) => number;

export const ORDERS_OF_CHANGE = {
  "Most errors added": (a, b) => riseOf(b) - riseOf(a),
  "Most errors removed": (a, b) => riseOf(a) - riseOf(b),
} satisfies Record<string, Order>;

export const ORDERS = {
  "Most errors": (a, b) => sumOf(b.now) - sumOf(a.now),
  "Highest error rate": (a, b) => rateOf(b) - rateOf(a),
  Longest: (a, b) => b.tokens - a.tokens,
  Id: (a, b) => (a.id < b.id ? -1 : 1),
} satisfies Record<string, Order>;

export const FILTERS = {
  "All with errors": () => true,
  "Got worse": (utterance) => riseOf(utterance) > 0,
  "Got better": (utterance) => riseOf(utterance) < 0,
} satisfies Record<string, (utterance: Utterance) => boolean>;

/** What the reader has asked of the list. */
export interface Selection {
  query: string;
  filter: keyof typeof FILTERS;
  order: keyof typeof ORDERS | keyof typeof ORDERS_OF_CHANGE;
  speaker?: string;
  pair?: AlignedPair;
}

const searchTexts = new WeakMap<Utterance, string>();

function mentions(utterance: Utterance, query: string, { unit }: View): boolean {
  if (!searchTexts.has(utterance)) {
    const sides = readingsOf(utterance, unit).map((side) =>
      searchTextOf({ ...side, from: 0, to: side.ref.length }, unit),
    );
    searchTexts.set(utterance, [folded(utterance.id), folded(utterance.speaker ?? ""), ...sides].join("\n"));
  }
  return searchTexts.get(utterance)?.includes(query) === true;
}

export function select(view: View, { query, filter, order, speaker, pair }: Selection): Utterance[] {
  return view.utterances
    .filter(FILTERS[filter])
    .filter((utterance) => speaker === undefined || utterance.speaker === speaker)
    .filter(
      (utterance) =>
        !pair ||
        readingsOf(utterance, view.unit)
          .slice(0, 1)
          .some((side) => hasPair(side, pair)),
    )
    .filter((utterance) => query === "" || mentions(utterance, query, view))
    .sort({ ...ORDERS, ...ORDERS_OF_CHANGE }[order]);
}

export function isSelected({ old, now }: Passage, { query, pair }: Selection, { unit }: View): boolean {
  if (pair && !hasPair(now, pair)) return false;
  return query === "" || [old, now].some((side) => side && searchTextOf(side, unit).includes(query));
}

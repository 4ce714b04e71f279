import type { AlignedPair } from "../../../run/stored/report.js";
import type { Utterance, View } from "../data.js";
import { folded, hasPair, type Passage, readingsOf, searchTextOf } from "./passages.js";

const riseOf = ({ rise }: Utterance): number => rise;
export const sizeOf = ({ now }: Utterance): number => now.size ?? 1;
const rateOf = (utterance: Utterance): number => utterance.loss / Math.max(1, sizeOf(utterance));

type Order = (a: Utterance, b: Utterance) => number;

export const ORDERS_OF_CHANGE = {
  "Most errors added": (a, b) => riseOf(b) - riseOf(a),
  "Most errors removed": (a, b) => riseOf(a) - riseOf(b),
} satisfies Record<string, Order>;

export const ORDERS = {
  "Most errors": (a, b) => b.loss - a.loss,
  "Highest error rate": (a, b) => rateOf(b) - rateOf(a),
  Longest: (a, b) => sizeOf(b) - sizeOf(a),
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
    const plain = [utterance.id, utterance.speaker ?? "", ...Object.values(utterance.texts ?? {})];
    searchTexts.set(utterance, [...plain.map(folded), ...sides].join("\n"));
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

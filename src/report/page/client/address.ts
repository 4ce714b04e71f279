import type { AlignedPair } from "../../../run/stored/report.js";

/** All that the reader has chosen. The page is drawn from this alone, and its address holds it. */
export interface State {
  /** The result's label and test set. */
  metric: string;
  testSet: string;
  search: string;
  /** Keys of a filter, an order of utterances and an order of confusions. Empty stands for the default. */
  show: string;
  sort: string;
  confusions: string;
  /** The slices that the list is narrowed to, one to a grouping. */
  slices: [grouping: string, slice: string][];
  pair: AlignedPair | undefined;
  /** The charts that show all their rows. */
  expanded: string[];
  /** The ids of the long utterances that show all their passages, and all that match. */
  whole: string[];
  matches: string[];
  /** How many times the list was made longer. */
  more: number;
}

/** With `replaces`, Back passes over the state before. */
export type Go = (changes: Partial<State>, replaces?: boolean) => void;

const TEXTS = ["metric", "testSet", "search", "show", "sort", "confusions"] as const;
const LISTS = ["expanded", "whole", "matches"] as const;
const SLICE = "by.";

export function stateIn(fragment: string): State {
  const fields = new URLSearchParams(fragment.slice(1));
  const each = <Key extends string, T>(keys: readonly Key[], read: (key: Key) => T): Record<Key, T> =>
    Object.fromEntries(keys.map((key) => [key, read(key)])) as Record<Key, T>;
  const pair: AlignedPair = [fields.get("ref") || null, fields.get("hyp") || null];
  return {
    ...each(TEXTS, (key) => fields.get(key) ?? ""),
    ...each(LISTS, (key) => fields.getAll(key)),
    slices: [...new Map(fields)].flatMap(([key, slice]): State["slices"] =>
      key.startsWith(SLICE) ? [[key.slice(SLICE.length), slice]] : [],
    ),
    pair: pair.some(Boolean) ? pair : undefined,
    more: Math.max(0, Number.parseInt(fields.get("more") ?? "", 10) || 0),
  };
}

/** A fragment is never sent to a server, so the words of a search stay in the browser. */
export function fragmentOf(state: State): string {
  const fields = [
    ...TEXTS.map((key) => [key, state[key]]),
    ["ref", state.pair?.[0] ?? ""],
    ["hyp", state.pair?.[1] ?? ""],
    ["more", state.more > 0 ? String(state.more) : ""],
  ].filter(([, value]) => value !== "");
  const lists = LISTS.flatMap((key) => state[key].map((value) => [key, value]));
  const slices = state.slices.map(([grouping, slice]) => [SLICE + grouping, slice]);
  return `#${new URLSearchParams([...fields, ...slices, ...lists])}`;
}

/** Goes with any change to what is listed. */
export const FROM_THE_TOP: Partial<State> = { whole: [], matches: [], more: 0 };

export const toggled = (list: string[], item: string): string[] =>
  list.includes(item) ? list.filter((each) => each !== item) : [...list, item];

import type { Tally, Utterance } from "../data.js";
import type { State } from "./address.js";
import { type Option, optionOf } from "./dom.js";
import { columnsOf, isPair, readingsOf } from "./readings.js";
import { isIn, lineOf, patternOf, searchable } from "./search.js";
import type { Subject } from "./subject.js";

export const sizeOf = ({ now }: Utterance): number => now.size ?? 1;

interface Filter extends Option {
  key: keyof Tally;
  keeps(utterance: Utterance): boolean;
}

interface Order extends Option {
  /** The largest comes first. Without it, the order is that of the ids. */
  amountOf?(utterance: Utterance): number;
}

/** What to call a change each way, and the utterances that are listed. Only an error rate has errors. */
export function wordsFor({ result, higherIsBetter, isCompared }: Subject): Record<keyof Tally, string> {
  const orChanged = isCompared ? " or changed" : "";
  if (result.rate) return { all: "with errors", worse: "got worse", better: "got better" };
  if (higherIsBetter === undefined) return { all: `above average${orChanged}`, worse: "rose", better: "fell" };
  return { all: `worse than average${orChanged}`, worse: "got worse", better: "got better" };
}

export function filtersOf(subject: Subject): Filter[] {
  const words = wordsFor(subject);
  const all: Filter = { key: "all", name: "All", keeps: () => true };
  const ofChange: Filter[] = [
    { key: "worse", name: `Those that ${words.worse}`, keeps: ({ rise }) => rise > 0 },
    { key: "better", name: `Those that ${words.better}`, keeps: ({ rise }) => rise < 0 },
  ];
  return subject.isCompared ? [all, ...ofChange] : [all];
}

export function ordersOf({ result: { rate }, higherIsBetter, isCompared }: Subject): Order[] {
  const [worse, better, worst] = rate
    ? ["Most errors added", "Most errors removed", "Most errors"]
    : higherIsBetter === undefined
      ? ["Rose most", "Fell most", "Highest"]
      : ["Worsened most", "Improved most", "Worst"];
  const orders: (Order | false | undefined)[] = [
    isCompared && { key: "worse", name: worse, amountOf: ({ rise }) => rise },
    isCompared && { key: "better", name: better, amountOf: ({ rise }) => -rise },
    { key: "worst", name: worst, amountOf: ({ loss }) => loss },
    rate && { key: "rate", name: "Highest error rate", amountOf: (each) => each.loss / (sizeOf(each) || 1) },
    rate && { key: "longest", name: "Longest", amountOf: sizeOf },
    { key: "id", name: "Id" },
  ];
  return orders.flatMap((order) => order || []);
}

/** The order that is asked for or else, among those that got better, the best first. */
export const orderIn = (subject: Subject, { sort, show }: Pick<State, "sort" | "show">): Order =>
  optionOf(ordersOf(subject), sort || show);

const searchTexts = new WeakMap<Utterance, string>();

function searchTextOf(utterance: Utterance, { unit }: Subject): string {
  const known = searchTexts.get(utterance);
  if (known !== undefined) return known;
  const lines = readingsOf(utterance, unit)
    .map(columnsOf)
    .flatMap((columns) => [lineOf(columns, 0, unit).text, lineOf(columns, 1, unit).text]);
  const plain = [utterance.id, ...utterance.slices, ...Object.values(utterance.texts ?? {})];
  const text = [...plain.map(searchable), ...new Set(lines)].join("\n");
  searchTexts.set(utterance, text);
  return text;
}

export type Selection = Pick<State, "search" | "show" | "sort" | "slices" | "pair">;

export function select(subject: Subject, selection: Selection): Utterance[] {
  const { utterances, groupings, unit } = subject;
  const { search, show, slices, pair } = selection;
  const pattern = patternOf(search);
  const wanted = slices.map(([by, slice]) => ({ index: groupings.findIndex(({ name }) => name === by), slice }));
  const { amountOf } = orderIn(subject, selection);
  return utterances
    .filter(optionOf(filtersOf(subject), show).keeps)
    .filter((each) => wanted.every(({ index, slice }) => each.slices[index] === slice))
    .filter((each) => !pair || readingsOf(each, unit)[0]?.faults.some((fault) => isPair(fault, pair)))
    .filter((each) => !pattern || isIn(searchTextOf(each, subject), pattern))
    .sort((a, b) => (amountOf ? amountOf(b) - amountOf(a) : a.id < b.id ? -1 : 1));
}

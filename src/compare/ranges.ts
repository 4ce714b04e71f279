import type { Attribute } from "../inputs/utterances.js";
import { SPEAKER } from "../inputs/utterances.js";
import { tidied } from "../support/numbers.js";

/** Up to so many different numbers stay apart, as the months or the levels of noise do. */
const MOST_NUMBERS = 12;
const RANGES = 5;
/** A number with a zero in front is a code. */
const NUMBER = /^[-+]?(?:(?:0|[1-9]\d*)(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?$/i;
/** `id`, `client_id`, `fileId`: their numbers are names. */
const ID = /(?:^|[^a-zA-Z])[iI][dD]$|[a-z]I[dD]$/;

/** The number with the fewest digits that is above `low` and at most `high`. */
function roundestBetween(low: number, high: number): number {
  if (low < 0 && high >= 0) return 0;
  const top = Math.floor(Math.log10(Math.max(Math.abs(low), Math.abs(high))));
  for (let power = top; power > top - 12; power--) {
    for (const step of [5 * 10 ** power, 10 ** power]) {
      const cut = tidied(step * Math.floor(tidied(high / step)));
      if (cut > low && cut <= high) return cut;
    }
  }
  return high;
}

/** Round numbers that part ascending values into ranges of about equal size. Each is the lowest of its range. */
function cutsIn(sorted: Float64Array): number[] {
  const at = (share: number): number => sorted[Math.floor((share / RANGES) * (sorted.length - 1))];
  const cuts = Array.from({ length: RANGES - 1 }, (_, index) => {
    const [low, high] = [at(index + 0.75), at(index + 1.25)];
    // Where many rows have one value, the cut comes after them.
    const next = high > low ? high : sorted.find((value) => value > low);
    return next === undefined ? low : roundestBetween(low, next);
  });
  const ascending = [...new Set(cuts)].sort((a, b) => a - b);
  return ascending.filter((cut, index) =>
    sorted.some((value) => value < cut && (index === 0 || value >= ascending[index - 1])),
  );
}

function rangeName(from: number | undefined, to: number | undefined): string {
  if (from === undefined) return `under ${to}`;
  return to === undefined ? `${from} and over` : `${from} to under ${to}`;
}

const numberOf = (text: string): number =>
  NUMBER.test(text) && Number.isFinite(Number(text)) ? Number(text) : Number.NaN;

/** An attribute as slices show it. */
export interface SlicedAttribute extends Attribute {
  /** Whether its names are in an order of their own, as ranges are. */
  areRanges: boolean;
}

/** Puts numbers with many values into ranges, in ascending order. A few other values among them, such as `NA`, follow. */
export function inRanges(name: string, attribute: Attribute): SlicedAttribute {
  const { names, ofRow } = attribute;
  const numbers = name === SPEAKER || ID.test(name) ? [] : names.map(numberOf);
  const distinct = new Set(numbers.filter(Number.isFinite)).size;
  const others = names.filter((_, value) => Number.isNaN(numbers[value])).sort();
  if (distinct <= MOST_NUMBERS || others.length > Math.min(distinct, MOST_NUMBERS))
    return { ...attribute, areRanges: false };
  const cuts = cutsIn(
    Float64Array.from(ofRow, (value) => numbers[value])
      .filter(Number.isFinite)
      .sort(),
  );
  const ranges = [undefined, ...cuts].map((from, index) => rangeName(from, cuts[index]));
  const moved = numbers.map((number, value) =>
    Number.isNaN(number)
      ? ranges.length + others.indexOf(names[value])
      : cuts.findLastIndex((cut) => cut <= number) + 1,
  );
  return { names: [...ranges, ...others], ofRow: ofRow.map((value) => moved[value]), areRanges: true };
}

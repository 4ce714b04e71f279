import { rowNoun } from "../run/row-noun.js";
import type { Result } from "../run/stored/report.js";
import { formatCount, plural } from "../support/numbers.js";

// How every renderer writes numbers.

export const signedCount = (count: number): string => `${count > 0 ? "+" : ""}${formatCount(count)}`;

const MOST_PLACES = 8;

/** The decimal places that show this many significant digits of a value, leaving off zeros at the end. */
function placesFor(value: number, digits: number): number {
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e");
  return Math.max(0, (mantissa.replace(/0+$/, "").split(".")[1]?.length ?? 0) - Number(exponent ?? 0));
}

/** The places that show four significant digits of each value. A fraction gets at least two. */
const placesForEach = (values: readonly number[]): number =>
  values.reduce((most, each) => Math.max(most, placesFor(each, 4), Number.isInteger(each) ? 0 : 2), 0);

/** The same for a column of a table, which has no room for more than a few. */
export const placesForAll = (values: readonly number[]): number => Math.min(placesForEach(values), MOST_PLACES);

/** A rounded output has its own places. Others get four significant digits, or what it takes to see them change. */
function placesOf({ value, counts, places = counts && 2, baseline }: Result): number {
  const values = baseline ? [value, baseline.value] : [value];
  if (places !== undefined && values.every((each) => Number(each.toFixed(places)) === each)) return places;
  const ofChange = baseline ? placesFor(baseline.delta, 1) : 0;
  return Math.max(placesForEach(values), ofChange <= MOST_PLACES ? ofChange : 0);
}

export function fixed(value: number, places: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-5)) return Number(value.toPrecision(4)).toExponential();
  return value.toFixed(Math.min(places, MOST_PLACES));
}

/** A change that is not zero never reads as zero. */
export function signed(change: number, places: number): string {
  const vanishes = change !== 0 && Number(change.toFixed(Math.min(places, MOST_PLACES))) === 0;
  return `${change > 0 ? "+" : ""}${fixed(change, vanishes ? placesFor(change, 1) : places)}`;
}

/** A result's numbers as text, each empty where the result has none. */
export interface Figures {
  value: string;
  interval: string;
  base: string;
  /** For a result that was not compared, the reason. */
  change: string;
  changeInterval: string;
  /** What was resampled for the change's interval, and for the value's. */
  resampled: string;
  valueResampled: string;
}

export function figuresOf(result: Result): Figures {
  const { value, interval, intervalBy, baseline, uncompared } = result;
  const places = placesOf(result);
  const by = (unit: string): string => `by ${unit === "utterance" ? rowNoun(result.signature?.inputs) : unit}`;
  const range = (bounds: number[] | undefined, write: typeof fixed): string =>
    bounds ? `[${bounds.map((bound) => write(bound, places)).join(", ")}]` : "";
  return {
    value: fixed(value, places),
    interval: range(interval, fixed),
    base: baseline ? fixed(baseline.value, places) : "",
    change: baseline ? signed(baseline.delta, places) : (uncompared ?? ""),
    changeInterval: range(baseline?.interval, signed),
    resampled: baseline?.interval && baseline.by ? by(baseline.by) : "",
    valueResampled: interval && intervalBy ? by(intervalBy) : "",
  };
}

const SHORT_HEADINGS = new Map([
  ["substitutions", "Sub"],
  ["deletions", "Del"],
  ["insertions", "Ins"],
]);

const headingOf = (kind: string): string =>
  SHORT_HEADINGS.get(kind) ?? kind.charAt(0).toUpperCase() + kind.slice(1).replaceAll("_", " ");

/** Errors that come in fractions, such as seconds, are an amount and not a number of things. */
export const errorAmount = ({ counts = {}, rate }: Result, errors: number): string =>
  rate?.unit !== "second" && Object.values(counts).every(Number.isInteger)
    ? plural(errors, "error")
    : `${formatCount(errors)} wrong`;

/** The kinds of errors that any of the results has, each with its heading: `Sub` for substitutions. */
export function errorKindsOf(results: readonly Result[]): { kind: string; heading: string }[] {
  const kinds = new Set(results.flatMap(({ rate }) => rate?.errors ?? []));
  return [...kinds].map((kind) => ({ kind, heading: headingOf(kind) }));
}

export const errorCount = ({ counts, rate }: Result, kind: string): string =>
  counts && rate?.errors.includes(kind) ? formatCount(counts[kind] ?? 0) : "";

/** Every kind of errors in one column, as `Sub / Del / Ins`. */
export function errorsColumn(results: readonly Result[]): { heading: string; cell(result: Result): string } {
  const kinds = errorKindsOf(results);
  return {
    heading: kinds.map(({ heading }) => heading).join(" / "),
    cell: (result) => (result.rate ? kinds.map(({ kind }) => errorCount(result, kind) || "–").join(" / ") : ""),
  };
}

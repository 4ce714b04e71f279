import type { Result } from "../../../run/stored/report.js";
import { figuresOf, signed } from "../../figures.js";
import type { View } from "../data.js";
import { change } from "./dom.js";

/** The chosen result, with its details. */
export interface Subject extends View {
  result: Result;
}

/** As many decimal places as the results table gives it, and at least two. */
const placesOf = (result: Result): number => Math.max(2, figuresOf(result).value.match(/\.(\d+)$/)?.[1].length ?? 0);

/** A value of the same output: a slice's, or an earlier run's. */
export const valueText = (result: Result, value: number): string => signed(value, placesOf(result)).replace(/^\+/, "");

/** Grey where the metric does not say which way is better. */
export const valueChange = ({ result, higherIsBetter }: Subject, delta: number): HTMLElement =>
  change(signed(delta, placesOf(result)), delta, higherIsBetter === undefined ? 0 : higherIsBetter ? -delta : delta);

import type { Scores } from "../contract.js";
import { Field } from "../field.js";
import { editRate, type Rate, rateFrom } from "../rate.js";
import type { Totals } from "../table.js";

export const SPEAKER_TIME: Rate = { errors: ["missed", "false_alarm", "confusion"], size: ["scored"], unit: "second" };

/** The outputs of a metric that is one error rate. */
export const errorRate = (name: string, rate: Rate = editRate()): readonly Field[] => [
  new Field(name, "number", { label: name, higherIsBetter: false, places: 2, rate }),
];

export const ratesOf = (outputs: readonly Field[], totals: Totals): Scores =>
  Object.fromEntries(outputs.flatMap(({ name, rate }) => (rate ? [[name, rateFrom(rate, totals)]] : [])));

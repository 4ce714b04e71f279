import * as z from "zod/mini";
import type { Setting } from "../omegaconf/setting.js";
import { withSlashes } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Json } from "../support/json.js";
import { type Gate, gateSchema } from "./gates.js";
import { transcriptsSchema } from "./metrics-schema.js";
import type { MeasureOptions } from "./options.js";
import type { Policy } from "./plan.js";
import type { Recipe } from "./recipe.js";
import { validated } from "./validate.js";

export type PolicyOptions = Pick<
  MeasureOptions,
  "baseline" | "max" | "min" | "maxRegression" | "confidence" | "ifNoBaseline" | "accept" | "revision" | "transcripts"
>;

const DECIMAL = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

/** A limit may be in quotes, or come from a variable, which is always text. */
const asNumber = (value: Json): Json =>
  typeof value === "string" && DECIMAL.test(value.trim()) ? Number(value) : value;

function gateOf(entry: Setting): Gate {
  const fields = [...entry.entries()].map(([key, setting]) => {
    if (key !== "test_sets") return [key, asNumber(setting.json())];
    return [key, (setting.is("list") ? setting.items() : [setting]).map((name) => name.text())];
  });
  return validated(gateSchema, entry, Object.fromEntries(fields));
}

function shortcut(limit: "max" | "min" | "max_regression", typed: string): Gate {
  const [, metric, amount = "", percent] = /^([^=]+)=([^%]*)(%?)$/.exec(typed) ?? [];
  const value = percent ? `${asNumber(amount)}%` : asNumber(amount);
  const gate = z.safeParse(gateSchema, { metric: metric?.trim(), [limit]: value });
  if (gate.success) return gate.data;
  const form = limit !== "max_regression" ? "a number, as WER=5.5" : "a tolerance of 0 or more, as WER=0.1 or WER=2%";
  throw new InputError(`--${limit} takes an output and ${form}, not "${typed}".`);
}

/** The flags' gates are added to the config's; their other options replace its keys. */
export function planPolicy(options: PolicyOptions, recipe: Recipe): Policy {
  const { confidence } = options;
  if (confidence && !options.maxRegression) {
    throw new InputError(
      "--confidence goes with --max_regression. For a gate in the config, set its confidence there.",
    );
  }
  const transcripts = (): Policy["transcripts"] => {
    const setting = recipe.own("transcripts");
    return setting ? validated(transcriptsSchema, setting) : "auto";
  };
  return {
    gates: [
      ...(recipe.own("gates")?.items() ?? []).map(gateOf),
      ...(options.max ?? []).map((typed) => shortcut("max", typed)),
      ...(options.min ?? []).map((typed) => shortcut("min", typed)),
      ...(options.maxRegression ?? []).map((typed) => ({
        ...shortcut("max_regression", typed),
        ...(confidence && { confidence }),
      })),
    ],
    baseline: options.baseline ? withSlashes(options.baseline) : recipe.own("baseline")?.path(),
    ifNoBaseline: options.ifNoBaseline,
    accept: options.accept ?? false,
    revision: options.revision,
    transcripts: options.transcripts ?? transcripts(),
  };
}

import { isDecimal } from "../support/decimal.js";
import { withSlashes } from "../support/disk.js";
import { InputError } from "../support/errors.js";
import type { Json } from "../support/json.js";
import type { Gate } from "./gates.js";
import type { MeasureOptions } from "./options.js";
import type { Policy } from "./plan.js";

export type PolicyOptions = Pick<
  MeasureOptions,
  | ("baseline" | "max" | "min" | "maxRegression" | "maxDrift" | "confidence" | "ifNoBaseline" | "accept" | "revision")
  | ("transcripts" | "by" | "metadata" | "rows")
>;

/** A limit may be in quotes, or come from a variable, which is always text. */
export const asNumber = (value: Json): Json =>
  typeof value === "string" && isDecimal(value.trim()) ? Number(value) : value;

function shortcut(limit: "max" | "min" | "max_regression" | "max_drift", typed: string): Gate {
  const [, name = "", amount = "", percent] = /^([^=]+)=([^%]*)(%?)$/.exec(typed) ?? [];
  const [metric, value, isTolerance] = [name.trim(), asNumber(amount), limit.startsWith("max_")];
  if (metric && typeof value === "number" && Number.isFinite(value) && (isTolerance ? value >= 0 : !percent)) {
    return { metric, [limit]: percent ? `${value}%` : value };
  }
  const form = isTolerance ? "a tolerance of 0 or more, as WER=0.1 or WER=2%" : "a number, as WER=5.5";
  throw new InputError(`--${limit} takes an output and ${form}, not "${typed}".`);
}

/** How the flags alone would have a run judged. */
export function flagPolicy(options: PolicyOptions): Policy {
  const { max = [], min = [], maxRegression = [], maxDrift = [], confidence } = options;
  if (confidence && maxRegression.length === 0) {
    throw new InputError(
      "--confidence goes with --max_regression. For a gate in the config, set its confidence there.",
    );
  }
  return {
    gates: [
      ...max.map((typed) => shortcut("max", typed)),
      ...min.map((typed) => shortcut("min", typed)),
      ...maxRegression.map((typed) => ({ ...shortcut("max_regression", typed), ...(confidence && { confidence }) })),
      ...maxDrift.map((typed) => shortcut("max_drift", typed)),
    ],
    baseline: options.baseline && withSlashes(options.baseline),
    ifNoBaseline: options.ifNoBaseline,
    accept: options.accept ?? false,
    revision: options.revision,
    by: options.by,
    metadata: options.metadata && withSlashes(options.metadata),
    rows: options.rows && withSlashes(options.rows),
    transcripts: options.transcripts ?? "auto",
  };
}

import { mixedTokens } from "../../text/scripts.js";
import type { Field } from "../field.js";
import { ErrorRate, type ErrorRateOptions, rateField } from "./error-rate.js";
import type { Rewrite } from "./preparation.js";

const TOKEN = mixedTokens();
const MIXED: Rewrite = { key: "mixed tokens", apply: (text) => text.match(TOKEN)?.join(" ") ?? "" };

const OUTPUTS = [rateField("MER")];

/** For code-switched speech: each Han or kana character is a token, and other scripts split at spaces. */
export class MixedErrorRate extends ErrorRate {
  static override outputs: readonly Field[] = OUTPUTS;
  static override runsOnThreads = true;

  constructor(options: ErrorRateOptions = {}) {
    super(options, { className: "MixedErrorRate", counted: OUTPUTS, stem: "mer", unit: "word" });
  }

  /** @internal */
  protected override cutter(): Rewrite {
    return MIXED;
  }
}

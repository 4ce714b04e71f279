import { survey } from "../../text/survey.js";
import type { Field } from "../field.js";
import type { Sink } from "../sink.js";
import { tallyUnspaced } from "./doubts.js";
import { ErrorRate, type ErrorRateOptions, rateField } from "./error-rate.js";
import type { Scored } from "./scorer.js";

/** Word error rate. */
export class WER extends ErrorRate {
  static override outputs: readonly Field[] = [rateField("WER")];

  constructor(options: ErrorRateOptions = {}) {
    super(options, { builtIn: "WER", stem: "wer", unit: "word", rates: ["WER"] });
  }

  protected override inspect({ text }: Scored, sink: Sink): void {
    tallyUnspaced(survey(text.ref), sink);
  }
}

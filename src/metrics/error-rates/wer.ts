import { survey } from "../../text/survey.js";
import type { Field } from "../field.js";
import type { Sink } from "../sink.js";
import { tallyUnspaced } from "./doubts.js";
import { ErrorRate, type ErrorRateOptions, rateField } from "./error-rate.js";
import type { Scored } from "./scorer.js";

const OUTPUTS = [rateField("WER")];

/** Word error rate. */
export class WER extends ErrorRate {
  static override outputs: readonly Field[] = OUTPUTS;
  static override runsOnThreads = true;

  constructor(options: ErrorRateOptions = {}) {
    super(options, { className: "WER", counted: OUTPUTS, stem: "wer", unit: "word" });
  }

  /** @internal */
  protected override inspect({ text }: Scored, sink: Sink): void {
    tallyUnspaced(survey(text.ref), sink);
  }
}

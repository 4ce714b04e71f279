import type { Field } from "../field.js";
import type { Sink } from "../sink.js";
import { ErrorRate, type ErrorRateOptions, rateField } from "./error-rate.js";
import type { Scored } from "./scorer.js";
import { tallyUnspaced } from "./signs.js";

const OUTPUTS = [rateField("WER")];

/**
 * A subclass finds no causes: it may have keyed columns of its own, whose keys are not public.
 * This stands outside the class, since the bundler renames a class that refers to itself.
 */
const isWer = (made: unknown): boolean => made === WER;

/** Word error rate. */
export class WER extends ErrorRate {
  static override outputs: readonly Field[] = OUTPUTS;
  static override runsOnThreads = true;

  constructor(options: ErrorRateOptions = {}) {
    super(options, { className: "WER", counted: OUTPUTS, stem: "wer", unit: "word", findsCauses: isWer(new.target) });
  }

  /** @internal */
  protected override inspect({ text }: Scored, sink: Sink): void {
    tallyUnspaced(text.ref, sink);
  }
}

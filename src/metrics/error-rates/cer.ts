import * as z from "zod/mini";
import { SPACE } from "../../text/whitespace.js";
import type { Field } from "../field.js";
import type { Sink } from "../sink.js";
import { ErrorRate, type ErrorRateOptions, rateField } from "./error-rate.js";
import type { Rewrite } from "./preparation.js";
import type { Scored } from "./scorer.js";
import { tallyHanSpaces } from "./signs.js";

export interface CEROptions extends ErrorRateOptions {
  /** Whether spaces count as characters. Results on Chinese and Japanese leave them out. */
  spaces?: boolean | null;
}

const SPACES = new RegExp(`[${SPACE}]+`, "g");
/** @internal */
export const WITHOUT_SPACES: Rewrite = { key: "without spaces", apply: (text) => text.replace(SPACES, "") };

const OUTPUTS = [rateField("CER")];

/** Character error rate, over code points. */
export class CER extends ErrorRate {
  static override outputs: readonly Field[] = OUTPUTS;
  static override runsOnThreads = true;

  constructor(options: CEROptions = {}) {
    const ownOptions = { spaces: z._default(z.boolean("must be true or false."), true) };
    super(options, { className: "CER", counted: OUTPUTS, stem: "cer", unit: "character", ownOptions });
  }

  /** @internal */
  protected override cutter(): Rewrite | undefined {
    return this.settings.spaces ? undefined : WITHOUT_SPACES;
  }

  /** @internal */
  protected override inspect({ text }: Scored, sink: Sink): void {
    tallyHanSpaces(text, sink);
  }
}

import { RATE_OPTIONS } from "../built-in.js";
import { CER, type CEROptions } from "../error-rates/cer.js";
import type { ErrorRate, ErrorRateOptions } from "../error-rates/error-rate.js";
import { TER, type TEROptions } from "../error-rates/ter.js";
import { WER } from "../error-rates/wer.js";
import type { ByteBatch } from "../metric.js";
import type { Sink } from "../sink.js";
import type { RowTable } from "../table.js";
import { type TagOptions, TagRemover } from "./tag-remover.js";

type RateClass<Options> = new (options: Options) => ErrorRate;

/** An error rate that takes the tags out of its text first. */
function withoutTags<Options>(
  Rate: RateClass<Options>,
  name: keyof typeof RATE_OPTIONS,
): RateClass<Options & TagOptions> {
  abstract class Tagged extends (Rate as RateClass<object>) {
    readonly #remover: TagRemover;

    constructor(options: object) {
      const id = `Tagged${name}`;
      const remover = new TagRemover(id, RATE_OPTIONS[name], options, new.target.name !== id);
      // A row that held only tags is common here, so the figures are ESPnet's only with its rule for empty text.
      super({ scoring: "espnet", ...remover.others });
      this.#remover = remover;
      Object.assign(this.settings, remover.settings);
      this.cost += 4;
    }

    override async prepare(): Promise<void> {
      await this.#remover.prepare();
      await super.prepare();
    }

    override measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable {
      return super.measureBatch(this.#remover.apply(batch), sink);
    }
  }
  return Tagged as unknown as RateClass<Options & TagOptions>;
}

export class TaggedWER extends withoutTags<ErrorRateOptions>(WER, "WER") {
  static runsOnThreads = true;
}

export class TaggedCER extends withoutTags<CEROptions>(CER, "CER") {
  static runsOnThreads = true;
}

export class TaggedTER extends withoutTags<TEROptions>(TER, "TER") {
  static runsOnThreads = true;
}

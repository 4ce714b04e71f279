import * as z from "zod/mini";
import type { PieceModel } from "../../text/pieces/model.js";
import { Tokens } from "../../text/tokens.js";
import { Vocabulary } from "../../text/vocabulary.js";
import type { Field } from "../field.js";
import type { Sink } from "../sink.js";
import { ErrorRate, type ErrorRateOptions, rateField } from "./error-rate.js";
import type { Rewrite } from "./preparation.js";
import type { Scored } from "./scorer.js";
import { tallyRows } from "./signs.js";

export interface TEROptions extends ErrorRateOptions {
  /** The path of a SentencePiece model. */
  bpemodel: string;
}

const OUTPUTS = [rateField("TER")];

/** Token error rate, over SentencePiece pieces. */
export class TER extends ErrorRate {
  static override outputs: readonly Field[] = OUTPUTS;
  static override runsOnThreads = true;

  #model: PieceModel | undefined;
  /** The pieces seen in references, and which of them the model lacks. */
  readonly #seen = new Vocabulary();
  readonly #tokens = new Tokens();
  readonly #isUnknown: boolean[] = [];

  constructor(options: TEROptions) {
    const ownOptions = {
      bpemodel: z.string("must be the path of a SentencePiece model. Set it in the config, or pass --bpemodel FILE."),
    };
    super(options, { className: "TER", counted: OUTPUTS, stem: "ter", unit: "word", ownOptions, usesModel: true });
  }

  override async prepare(): Promise<void> {
    const path = String(this.settings.bpemodel);
    this.#model ??= await (await import("../../text/pieces/model.js")).loadPieceModel(path, path);
    await super.prepare();
  }

  /** @internal */
  protected override cutter(): Rewrite | undefined {
    const model = this.#model;
    return model && { key: `pieces ${this.settings.bpemodel}`, write: model.write };
  }

  /** @internal */
  protected override inspect({ text: { ref } }: Scored, sink: Sink): void {
    const { words } = this.#seen;
    let pieces = 0;
    let unknown = 0;
    const rows: number[] = [];
    for (let row = 0; row < ref.length; row++) {
      const ids = this.#tokens.room(ref.ends[row] - ref.starts[row]);
      const count = this.#seen.read(ref, ref.starts[row], ref.ends[row], ids);
      while (this.#isUnknown.length < words.size)
        this.#isUnknown.push(!this.#model?.knows(words.at(this.#isUnknown.length)));
      const before = unknown;
      for (let at = 0; at < count; at++) if (this.#isUnknown[ids[at]]) unknown++;
      if (unknown > before) rows.push(row);
      pieces += count;
    }
    sink.tally("pieces", pieces);
    sink.tally("unknownPieces", unknown);
    tallyRows(sink, "unknownPieceRows", rows);
  }
}

/** The part of sentencepiece-js 1.1.0 that is used here, internals included; the package ships no types. */
declare module "sentencepiece-js" {
  /** A C++ object in WebAssembly memory, which stays there until it is deleted. */
  export interface Handle {
    $$: { ptr: number };
    delete(): void;
  }

  export class SentencePieceProcessor {
    /** Resolves even when the file is not a model. */
    load(path: string): Promise<void>;
    sentencepiece: {
      HEAPU8: Uint8Array;
      HEAPU32: Uint32Array;
      StringView: new (text: string) => Handle & { getView(): Handle };
    };
    processor: { EncodeAsPieces(text: Handle): Handle };
  }
}

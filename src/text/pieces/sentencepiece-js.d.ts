/** The part of sentencepiece-js 1.1.0 that is used here; the package ships no types. */
declare module "sentencepiece-js" {
  export class SentencePieceProcessor {
    /** Resolves even when the file is not a model. */
    load(path: string): Promise<void>;
    encodePieces(text: string): string[];
  }
}

/** The part of sentencepiece-js 1.1.0 that is used here, internals included; the package ships no types. */
declare module "sentencepiece-js" {
  /** A C++ object in WebAssembly memory, which stays there until it is deleted. */
  export interface Handle {
    $$: { ptr: number };
    delete(): void;
  }

  interface Processor {
    Load(file: Handle): Handle & { ToString(): string };
    EncodeAsPieces(text: Handle): Handle;
  }

  interface Stream {
    stream_ops: { write(stream: Stream, bytes: Int8Array, offset: number, length: number): number };
  }

  /** Emscripten's module object. */
  export interface Instance {
    HEAPU8: Uint8Array;
    HEAPU32: Uint32Array;
    FS: { writeFile(name: string, bytes: Uint8Array): void; getStream(descriptor: number): Stream };
    StringView: new (text: string) => Handle & { getView(): Handle };
    SentencePieceProcessor: new () => Processor;
  }

  export class SentencePieceProcessor {
    /** Starts an instance, then reads the file. */
    load(path: string): Promise<void>;
    sentencepiece?: Instance;
  }
}

/// <reference path="./sentencepiece-js.d.ts" />
import type { EventEmitter } from "node:events";
import { type Handle, SentencePieceProcessor } from "sentencepiece-js";

const CRASH_EVENTS = ["uncaughtException", "unhandledRejection"];

/** Emscripten adds crash handlers to the process a few microtasks into a load. They are gone before any can run. */
async function loadWithoutCrashHandlers(library: SentencePieceProcessor, path: string): Promise<void> {
  const emitter: EventEmitter = process;
  // From within a microtask, the next tick comes after all the other microtasks.
  await Promise.resolve();
  const before = new Set(CRASH_EVENTS.flatMap((event) => emitter.listeners(event)));
  process.nextTick((): void => {
    for (const event of CRASH_EVENTS) {
      for (const listener of emitter.listeners(event)) {
        if (!before.has(listener)) emitter.off(event, listener as () => void);
      }
    }
  });
  await library.load(path);
}

// libc++'s std::string on wasm32 is either its bytes and then their count, or a pointer, a count and a flag.
const STRING_SIZE = 12;
const IS_POINTER = 0x80;

/** Joins a std::vector<std::string>. The package's own reader drops U+FEFF from the start of a long piece. */
function joinPieces({ sentencepiece }: SentencePieceProcessor, vector: Handle): string {
  const { HEAPU8: bytes, HEAPU32: words } = sentencepiece;
  const first = words[vector.$$.ptr / 4];
  const end = words[vector.$$.ptr / 4 + 1];
  const lengthAt = (at: number): number => {
    const last = bytes[at + STRING_SIZE - 1];
    return last & IS_POINTER ? words[at / 4 + 1] : last;
  };
  let size = 0;
  for (let at = first; at < end; at += STRING_SIZE) size += lengthAt(at) + 1;
  const joined = Buffer.allocUnsafe(size);
  for (let at = first, to = 0; at < end; at += STRING_SIZE) {
    const start = bytes[at + STRING_SIZE - 1] & IS_POINTER ? words[at / 4] : at;
    joined[to++] = 0x20;
    for (let from = start, stop = start + lengthAt(at); from < stop; from++) joined[to++] = bytes[from];
  }
  return joined.toString("utf8", 1);
}

/** SentencePiece itself, in a WebAssembly instance of its own. The text must be well formed. */
export async function loadLibrary(path: string): Promise<(text: string) => string> {
  const library = new SentencePieceProcessor();
  await loadWithoutCrashHandlers(library, path);
  return (text: string): string => {
    const owner = new library.sentencepiece.StringView(text);
    const view = owner.getView();
    const pieces = library.processor.EncodeAsPieces(view);
    const joined = joinPieces(library, pieces);
    for (const handle of [pieces, view, owner]) handle.delete();
    return joined;
  };
}

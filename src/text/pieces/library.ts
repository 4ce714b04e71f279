/// <reference path="./sentencepiece-js.d.ts" />
import type { EventEmitter } from "node:events";
import { type Handle, type Instance, SentencePieceProcessor } from "sentencepiece-js";

const CRASH_EVENTS = ["uncaughtException", "unhandledRejection"];

/** Emscripten adds crash handlers to the process a few microtasks into a load. They are gone before any can run. */
async function withoutCrashHandlers(load: () => Promise<void>): Promise<void> {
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
  await load();
}

// libc++'s std::string on wasm32 is either its bytes and then their count, or a pointer, a count and a flag.
const STRING_SIZE = 12;
const IS_POINTER = 0x80;

/** Joins a std::vector<std::string>. The package's own reader drops U+FEFF from the start of a long piece. */
function joinPieces({ HEAPU8: bytes, HEAPU32: words }: Instance, vector: Handle): string {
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

/** A WebAssembly instance with no model yet, and with its log silenced. */
async function start(): Promise<Instance> {
  const library = new SentencePieceProcessor();
  // `load` is the only way to start one, but it hides a bad model and lets it print. Given no file, it stops in time.
  await withoutCrashHandlers(() => library.load("")).catch((error: unknown): void => {
    if (!library.sentencepiece) throw error;
  });
  const instance = library.sentencepiece as Instance;
  const stderr = instance.FS.getStream(2);
  stderr.stream_ops = { write: (_stream, _bytes, _offset, length: number): number => length };
  return instance;
}

function withView<Result>(instance: Instance, text: string, use: (view: Handle) => Result): Result {
  const owner = new instance.StringView(text);
  const view = owner.getView();
  const result = use(view);
  view.delete();
  owner.delete();
  return result;
}

/** SentencePiece itself, as a function from well-formed text to pieces; undefined if it refuses the model. */
export async function loadLibrary(model: Uint8Array): Promise<((text: string) => string) | undefined> {
  const instance = await start();
  const processor = new instance.SentencePieceProcessor();
  instance.FS.writeFile("model", model);
  if (withView(instance, "model", (name) => processor.Load(name)).ToString() !== "OK") return undefined;
  return (text: string): string => {
    const pieces = withView(instance, text, (view) => processor.EncodeAsPieces(view));
    const joined = joinPieces(instance, pieces);
    pieces.delete();
    return joined;
  };
}

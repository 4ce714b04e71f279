/// <reference path="./sentencepiece-js.d.ts" />
import type { EventEmitter } from "node:events";
import { SentencePieceProcessor } from "sentencepiece-js";

export type Encode = (text: string) => string;

/** Runs `load`, then removes the crash handlers that Emscripten's start-up code adds to the process. */
async function withoutCrashHandlers(load: () => Promise<void>): Promise<void> {
  const emitter: EventEmitter = process;
  const events = ["uncaughtException", "unhandledRejection"];
  const before = new Set(events.flatMap((event) => emitter.listeners(event)));
  try {
    await load();
  } finally {
    for (const event of events) {
      for (const listener of emitter.listeners(event)) {
        if (!before.has(listener)) emitter.off(event, listener as () => void);
      }
    }
  }
}

export async function loadLibrary(path: string): Promise<Encode> {
  const processor = new SentencePieceProcessor();
  await withoutCrashHandlers(() => processor.load(path));
  return (text: string): string => processor.encodePieces(text.toWellFormed()).join(" ");
}

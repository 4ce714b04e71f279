import { sleep } from "./sleep.js";

const REST_MS = 30;

const rest = (): void => sleep(REST_MS);

/**
 * On Node 24, `process.exit()` can hang for good: it waits for V8's compiler threads, and one of them may be waiting
 * for this thread to collect garbage. A thread that sleeps still collects, so the compilers finish during a short rest.
 * A process that runs out of work ends another way, and needs none.
 */
export function restBeforeForcedExit(): void {
  if (process.listeners("exit").includes(rest)) return;
  process.on("exit", rest).once("beforeExit", () => process.off("exit", rest));
}

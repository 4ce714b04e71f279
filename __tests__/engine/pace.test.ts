import { expect, it, onTestFinished, vi } from "vitest";
import { Pace } from "../../src/engine/threads/pace.js";

/** Whether threads are wanted once each batch has taken its time. */
function after(times: number[], allBytes: number, batchBytes: number, rows = 1000) {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const pace = new Pace(allBytes, 1);
  for (const time of [0, ...times]) {
    vi.advanceTimersByTime(time);
    pace.note(batchBytes, rows);
  }
  return pace.repaysThreads;
}

it("wants threads for a large input, or for a smaller one with long rows", () => {
  expect([after([], 500e6, 1e5), after([], 5e6, 1e5), after([], 5e6, 1e6, 10)]).toEqual([true, false, true]);
});

it("wants them for a small input that is slow once warm, unless it is nearly done", () => {
  const answers = [after([300], 10e6, 1e5), after([300, 150], 10e6, 1e5), after([300, 150], 4e5, 1e5)];
  expect(answers).toEqual([false, true, false]);
});

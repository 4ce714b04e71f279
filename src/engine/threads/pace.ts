import { availableParallelism } from "node:os";

// Work is reckoned in bytes of plain text under one metric, which take about 3 ns each.
const WORTH_THREADS = 24e6;
/** Each thread compiles the code anew. With two cores, the second is busy with that for the first thread's sake. */
const WORTH_TWO_THREADS = 100e6;
/** The pace is timed over spells of this length. In the first the code is cold, and tells nothing. */
const SPELL_MS = 100;
const WORTH_THREADS_MS = 400;
/** Aligning a row of this many bytes costs twice as much a byte as a short one. */
const LONG_ROW_BYTES = 2000;

export const CORES: number = availableParallelism();

export const workOf = (bytes: number): number => bytes * (1 + bytes / LONG_ROW_BYTES);

/** Tells whether threads would repay their start: from the size of the input, or else from how slowly it goes. */
export class Pace {
  private doneBytes = 0;
  private rowBytes = 1;
  private spell = { start: Date.now(), doneBytes: 0 };
  private isSlow = false;

  constructor(
    private readonly allBytes: number,
    private readonly cost: number,
  ) {}

  /** Notes a batch that is about to be scored. */
  note(bytes: number, rows: number): void {
    const { spell, doneBytes } = this;
    const spent = Date.now() - spell.start;
    if (spent >= SPELL_MS) {
      const timeLeft = (spent * (this.allBytes - doneBytes)) / (doneBytes - spell.doneBytes);
      this.isSlow = spell.doneBytes > 0 && timeLeft > WORTH_THREADS_MS;
      this.spell = { start: Date.now(), doneBytes };
    }
    this.doneBytes += bytes;
    this.rowBytes = Math.max(1, bytes / rows);
  }

  get repaysThreads(): boolean {
    const work = (this.allBytes * this.cost * workOf(this.rowBytes)) / this.rowBytes;
    return this.isSlow || work >= (CORES > 2 ? WORTH_THREADS : WORTH_TWO_THREADS);
  }
}

import type { Progress } from "../engine/score-plan.js";
import { printable } from "../text/display.js";

const QUIET_MS = 700;
const REDRAW_MS = 100;
const BAR_WIDTH = 24;
const CLEAR_LINE = "\r\x1b[K";

/** A line on standard error that shows how far a long run is, on a terminal only. */
export class ProgressLine {
  private nextDraw = Date.now() + QUIET_MS;
  private isShown = false;

  constructor(private readonly write: (text: string) => void) {}

  readonly update = ({ testSet, share }: Progress): void => {
    const now = Date.now();
    if (now < this.nextDraw || !process.stderr.isTTY) return;
    this.nextDraw = now + REDRAW_MS;
    this.isShown = true;
    const bar = "#".repeat(Math.floor(share * BAR_WIDTH)).padEnd(BAR_WIDTH, "-");
    this.write(`${CLEAR_LINE}[${bar}] ${Math.floor(100 * share)}% ${printable(testSet.slice(0, 40))}`);
  };

  clear(): void {
    if (this.isShown) this.write(CLEAR_LINE);
    this.isShown = false;
  }
}

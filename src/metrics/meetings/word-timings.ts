import { TimedTokens } from "../../align/timed.js";
import { type Side, ticksOf } from "./session-row.js";
import { joinTokens, type Spoken } from "./spoken.js";

/**
 * meeteval's default word timings. A segment is divided in proportion to its tokens' lengths. A reference token has
 * its share; a hypothesis token has the middle of its share, and the collar on each side.
 */
export class WordTimings {
  constructor(
    /** By id. Without them, all tokens are equally long. */
    private readonly lengths: readonly number[] | undefined,
    private readonly collar: number,
  ) {}

  streamOf(spoken: readonly Spoken[], side: Side): TimedTokens {
    const tokens = joinTokens(spoken);
    const starts = new Float64Array(tokens.length);
    const ends = new Float64Array(tokens.length);
    for (let part = 0, at = 0; part < spoken.length; part++)
      at = this.divide(spoken[part], side === "hyp", starts, ends, at);
    return new TimedTokens(tokens, starts, ends);
  }

  /** Each time is one division of whole numbers, so that times which are equal on paper are equal here. */
  private divide(spoken: Spoken, isPoint: boolean, starts: Float64Array, ends: Float64Array, first: number): number {
    const { lengths } = this;
    const { segment, ids, from, to } = spoken;
    const start = ticksOf(segment.start ?? 0);
    const duration = ticksOf(segment.end ?? 0) - start;
    let halves = 0;
    for (let token = from; token < to; token++) halves += 2 * (lengths ? lengths[ids[token]] : 1);
    const collar = ticksOf(this.collar) * halves;
    let at = first;
    for (let token = from, before = 0; token < to; token++, at++) {
      const length = lengths ? lengths[ids[token]] : 1;
      const reach = isPoint ? collar : duration * length;
      const middle = start * halves + duration * (before + length);
      starts[at] = (middle - reach) / halves;
      ends[at] = (middle + reach) / halves;
      before += 2 * length;
    }
    return at;
  }
}

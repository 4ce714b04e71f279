import { errorsIn } from "../../align/counts.js";
import { countTimed, TimedTokens } from "../../align/timed.js";
import type { MarkedSegment } from "../../inputs/segments/session.js";
import type { Comparer } from "./pairing.js";
import { type Side, ticksOf } from "./session-row.js";
import type { Lexicon } from "./tokens.js";

/** A segment with its tokens' ids. */
export interface Spoken {
  segment: MarkedSegment;
  ids: number[];
}

export const countTokens = (spoken: readonly Spoken[]): number => spoken.reduce((sum, { ids }) => sum + ids.length, 0);

export function joinTokens(spoken: readonly Spoken[]): Int32Array {
  const tokens = new Int32Array(countTokens(spoken));
  let at = 0;
  for (const { ids } of spoken) {
    tokens.set(ids, at);
    at += ids.length;
  }
  return tokens;
}

export const TIMED: Comparer<TimedTokens> = {
  lengthOf: ({ tokens }) => tokens.length,
  distance: (ref, hyp) => errorsIn(countTimed(ref, hyp)),
  count: countTimed,
};

const codePointsIn = (token: string): number => (/[\ud800-\udbff]/.test(token) ? [...token].length : token.length);

/**
 * meeteval's default word timings. A segment is divided in proportion to its tokens' lengths. A reference token has
 * its share; a hypothesis token has the middle of its share, and the collar on each side.
 */
export class WordTimings {
  private readonly lengths: number[];
  private readonly collar: number;

  constructor({ spellings }: Lexicon, collar: number) {
    this.lengths = spellings.map(codePointsIn);
    this.collar = ticksOf(collar);
  }

  streamOf(spoken: readonly Spoken[], side: Side): TimedTokens {
    const tokens = joinTokens(spoken);
    const starts = new Float64Array(tokens.length);
    const ends = new Float64Array(tokens.length);
    let at = 0;
    for (const part of spoken) {
      this.divide(part, side === "hyp", starts, ends, at);
      at += part.ids.length;
    }
    return new TimedTokens(tokens, starts, ends);
  }

  /** Each time is one division of whole numbers, so that times which are equal on paper are equal here. */
  private divide(
    { segment, ids }: Spoken,
    isPoint: boolean,
    starts: Float64Array,
    ends: Float64Array,
    at: number,
  ): void {
    const { lengths, collar } = this;
    const start = ticksOf(segment.start ?? 0);
    const duration = ticksOf(segment.end ?? 0) - start;
    let parts = 0;
    for (let token = 0; token < ids.length; token++) parts += 2 * lengths[ids[token]];
    const margin = isPoint ? collar * parts : 0;
    for (let token = 0, before = 0; token < ids.length; token++) {
      const half = lengths[ids[token]];
      const reach = isPoint ? margin : duration * half;
      const middle = start * parts + duration * (before + half);
      starts[at + token] = (middle - reach) / parts;
      ends[at + token] = (middle + reach) / parts;
      before += 2 * half;
    }
  }
}

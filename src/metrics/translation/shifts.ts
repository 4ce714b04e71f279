// The greedy search for shifts of Snover et al. (2006), with the limits and the tie rules that sacrebleu has.
import { Tokens } from "../../text/tokens.js";
import { BeamDistance } from "./beam-distance.js";

const LONGEST_RUN = 10;
const FARTHEST_MOVE = 50;
/** For a sentence, over all its rounds. The round that reaches it is dropped. */
const MOST_TRIES = 1000;

/** A run of the hypothesis, and the word that it is to stand before. */
interface Shift {
  start: number;
  length: number;
  target: number;
  distance: number;
}

/** Finds how many shifts, insertions, deletions and substitutions turn a hypothesis into its reference. */
export class ShiftSearch {
  private readonly beam = new BeamDistance();
  private readonly moved = new Tokens();
  private readonly best: Shift = { start: 0, length: 0, target: 0, distance: 0 };
  private tries = 0;

  /** Reorders `hyp`. */
  countEdits(ref: Tokens, hyp: Tokens): number {
    if (ref.length === 0 || hyp.length === 0) return ref.length + hyp.length;
    const { beam, best } = this;
    beam.start(ref.ids, ref.length, hyp.length);
    this.tries = 0;
    for (let shifts = 0, same = 0; ; shifts++) {
      const distance = beam.align(hyp.ids, same);
      best.distance = distance;
      best.length = 0;
      this.search(ref, hyp);
      if (this.tries >= MOST_TRIES || best.distance === distance) return shifts + distance;
      same = Math.min(best.start, best.target);
      hyp.ids.set(this.shifted(hyp, best.start, best.length, best.target).subarray(same, hyp.length), same);
    }
  }

  /** Tries each run that both sides have, where both have a word of it wrong. */
  private search({ ids: ref, length: refLength }: Tokens, hyp: Tokens): void {
    const { wrongInHyp, wrongInRef, partners } = this.beam;
    const { ids, length: hypLength } = hyp;
    for (let start = 0; start < hypLength; start++) {
      const end = Math.min(refLength, start + FARTHEST_MOVE + 1);
      for (let inRef = Math.max(0, start - FARTHEST_MOVE); inRef < end; inRef++) {
        if (ids[start] !== ref[inRef]) continue;
        const longest = Math.min(LONGEST_RUN, hypLength - start, refLength - inRef);
        let wrongSides = 0;
        for (let last = 0; last < longest && ids[start + last] === ref[inRef + last]; last++) {
          wrongSides |= wrongInHyp[start + last] | (wrongInRef[inRef + last] << 1);
          if (wrongSides !== 3 || (start <= partners[inRef] && partners[inRef] <= start + last)) continue;
          this.tryRun(hyp, start, inRef, last + 1);
          if (this.tries >= MOST_TRIES) return;
        }
      }
    }
  }

  private tryRun(hyp: Tokens, start: number, inRef: number, length: number): void {
    const { beam, best } = this;
    for (let before = inRef - 1, last = -1; before < inRef + length; before++) {
      const target = before < 0 ? 0 : beam.partners[before] + 1;
      if (target === last) continue;
      last = target;
      this.tries++;
      const distance = beam.distanceOf(this.shifted(hyp, start, length, target), Math.min(start, target));
      if ((distance - best.distance || best.length - length || start - best.start || target - best.target) >= 0)
        continue;
      best.start = start;
      best.length = length;
      best.target = target;
      best.distance = distance;
    }
  }

  /** The hypothesis with a run moved. Only the words from the first change on are written. */
  private shifted({ ids, length: size }: Tokens, start: number, length: number, target: number): Int32Array {
    const moved = this.moved.room(size);
    const to = Math.min(target > start + length ? target - length : target, size - length);
    for (let at = Math.min(start, to); at < size; at++) {
      const amongOthers = at < to ? at : at - length;
      if (at >= to && at < to + length) moved[at] = ids[start + at - to];
      else moved[at] = ids[amongOthers < start ? amongOthers : amongOthers + length];
    }
    return moved;
  }
}

import type { Tokens } from "../../text/tokens.js";

const EMPTY = -1;

/**
 * Counts the n-grams that two rows share, each at most as often as the reference has it.
 * An n-gram is known by its last token and the slot that the rest of it had in the order before, so no two collide.
 */
export class NgramMatcher {
  /** Three numbers a slot: the earlier slot, the token, and how many the reference has left to match. */
  private slots = new Int32Array(0);
  /** For each position, the slot of the n-gram that starts there. */
  private inRef = new Int32Array(0);
  private inHyp = new Int32Array(0);

  /** Writes the matches of each order from 1 to `orders` into `out`, which holds zeros, from `at` on. */
  match(ref: Tokens, hyp: Tokens, orders: number, out: Uint32Array, at: number): void {
    const bits = 33 - Math.clz32(ref.length | 1);
    if (this.slots.length < 3 << bits) this.slots = new Int32Array(3 << bits);
    if (this.inRef.length < ref.length) this.inRef = new Int32Array(2 * ref.length);
    if (this.inHyp.length < hyp.length) this.inHyp = new Int32Array(2 * hyp.length);
    this.inRef.fill(0, 0, ref.length);
    this.inHyp.fill(0, 0, hyp.length);
    for (let last = 0; last < orders; last++) {
      this.slots.fill(EMPTY, 0, 3 << bits);
      this.addReference(ref.ids, ref.length, last, bits);
      out[at + last] = this.takeMatches(hyp.ids, hyp.length, last, bits);
      if (out[at + last] === 0) return;
    }
  }

  /** The slot that has this n-gram, or else the free one where it would go. */
  private find(earlier: number, token: number, bits: number): number {
    const { slots } = this;
    let slot = 3 * (Math.imul(Math.imul(earlier, 0x85ebca6b) + token, 0x9e3779b1) >>> (32 - bits));
    while (slots[slot] !== EMPTY && (slots[slot] !== earlier || slots[slot + 1] !== token)) {
      slot = slot === 0 ? (3 << bits) - 3 : slot - 3;
    }
    return slot;
  }

  private addReference(ids: Int32Array, length: number, last: number, bits: number): void {
    const { slots, inRef } = this;
    for (let start = 0; start + last < length; start++) {
      const slot = this.find(inRef[start], ids[start + last], bits);
      slots[slot + 2] = slots[slot] === EMPTY ? 1 : slots[slot + 2] + 1;
      slots[slot] = inRef[start];
      slots[slot + 1] = ids[start + last];
      inRef[start] = slot;
    }
  }

  private takeMatches(ids: Int32Array, length: number, last: number, bits: number): number {
    const { slots, inHyp } = this;
    let matches = 0;
    for (let start = 0; start + last < length; start++) {
      if (inHyp[start] === EMPTY) continue;
      const slot = this.find(inHyp[start], ids[start + last], bits);
      inHyp[start] = slots[slot] === EMPTY ? EMPTY : slot;
      if (slots[slot + 2]-- > 0) matches++;
    }
    return matches;
  }
}

/** How many n-grams of an order a row of this length has. */
export const ngramCount = (length: number, order: number): number => Math.max(0, length - order + 1);

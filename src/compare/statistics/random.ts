const STEP = 0x9e3779b9 | 0;
const RANGE = 0x40000000;

/** MurmurHash3's finaliser, cut to 30 bits. */
function scrambled(state: number): number {
  let bits = Math.imul(state ^ (state >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 2;
}

/** A seeded stream of random numbers: a Weyl sequence, scrambled. */
export class Random {
  constructor(private state: number) {}

  /** From 0 up to, but not including, 1. */
  uniform(): number {
    this.state = (this.state + STEP) | 0;
    return scrambled(this.state) / RANGE;
  }

  /** Standard normal, by Box and Muller. */
  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  /** Draws `count` of the pairs, which lie one after another, and adds them to the pair in `sums`. */
  addPairs(pairs: Float64Array, count: number, sums: Float64Array): void {
    const scale = (pairs.length >> 1) / RANGE;
    let state = this.state | 0;
    let first = sums[0];
    let second = sums[1];
    for (let taken = 0; taken < count; taken++) {
      state = (state + STEP) | 0;
      const at = (scrambled(state) * scale) << 1;
      first += pairs[at];
      second += pairs[at | 1];
    }
    this.state = state;
    sums[0] = first;
    sums[1] = second;
  }
}

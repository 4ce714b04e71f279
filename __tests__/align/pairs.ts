import { readFileSync } from "node:fs";
import fc from "fast-check";
import { shared } from "../support/shared.js";

export type Pair = [ref: number[], hyp: number[]];

/** A seeded source of whole numbers below a limit. */
export function randomFrom(seed: number) {
  let state = seed;
  return (below: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** What a recogniser might make of `ref`: slips at `percent` of the tokens, some of them runs of up to `burst`. */
export function garble(ref: number[], random: (below: number) => number, alphabet: number, percent: number, burst = 1) {
  const hyp: number[] = [];
  for (let i = 0; i < ref.length; i++) {
    const slip = random(100) < percent ? random(4) : -1;
    const run = random(8) === 0 ? 1 + random(burst) : 1;
    if (slip === 0) i += run - 1;
    else hyp.push(slip === 1 ? random(alphabet) : ref[i]);
    for (let k = 0; slip > 1 && k < run; k++) hyp.push(slip === 2 ? random(alphabet) : ref[Math.max(0, i - (k % 3))]);
  }
  return hyp;
}

/** Unrelated and related pairs. Small alphabets make ties. */
export function pairs(maxLength: number): fc.Arbitrary<Pair> {
  const tokens = fc.array(fc.nat(2), { maxLength, size: "max" });
  const related = fc
    .tuple(
      fc.nat(),
      fc.constantFrom(2, 4, 27, 5000, 2 ** 21 + 9),
      fc.constantFrom(1, 5, 20, 90),
      fc.constantFrom(1, 9, 150),
    )
    .map(([seed, alphabet, percent, burst]): Pair => {
      const random = randomFrom(seed);
      const ref = Array.from({ length: random(maxLength + 1) }, () => random(alphabet));
      const hyp = garble(ref, random, alphabet, percent, burst).slice(0, 2 * maxLength);
      return random(2) ? [ref, hyp] : [hyp, ref];
    });
  return fc.oneof(fc.tuple(tokens, tokens), { arbitrary: related, weight: 3 });
}

export function interner() {
  const ids = new Map<string, number>();
  return (word: string) => ids.get(word) ?? ids.set(word, ids.size).size - 1;
}

/** The rows of a test set, as words or as characters. */
export function corpus(dir: string, unit: "WER" | "CER"): Pair[] {
  const idOf = interner();
  const read = (name: string) => {
    const lines = readFileSync(shared("corpora", dir, name), "utf8")
      .split("\n")
      .filter(Boolean);
    const rows = lines.map((line) => line.trim().split(/\s+/));
    return new Map(rows.map(([id, ...words]) => [id, (unit === "WER" ? words : [...words.join(" ")]).map(idOf)]));
  };
  const hyps = read("hyp.scp");
  return [...read("ref.scp")].map(([id, ref]) => [ref, hyps.get(id) as number[]]);
}

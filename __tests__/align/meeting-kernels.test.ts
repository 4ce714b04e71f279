import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { bestPairing } from "../../src/align/assignment.js";
import { errorsIn } from "../../src/align/counts.js";
import { countGapsFirst } from "../../src/align/gaps-first.js";
import { countTimed, TimedTokens } from "../../src/align/timed.js";
import { unmatchedTokens } from "../../src/align/unmatched.js";
import { pairs, randomFrom } from "./pairs.js";

/** The full table with meeteval's ties. `canPair` takes positions. */
function plainCounts(ref: number[], hyp: number[], canPair = (_ref: number, _hyp: number) => true) {
  const D = Array.from({ length: ref.length + 1 }, () => new Int32Array(hyp.length + 1));
  for (let i = 0; i <= ref.length; i++) {
    for (let j = 0; j <= hyp.length; j++) {
      const paired = i && j && canPair(i - 1, j - 1) ? D[i - 1][j - 1] + Number(ref[i - 1] !== hyp[j - 1]) : Infinity;
      D[i][j] = i && j ? Math.min(D[i - 1][j] + 1, D[i][j - 1] + 1, paired) : i + j;
    }
  }
  const counts = { hits: 0, substitutions: 0, deletions: 0, insertions: 0 };
  for (let [i, j] = [ref.length, hyp.length]; i > 0 || j > 0; ) {
    if (j > 0 && D[i][j] === D[i][j - 1] + 1) [counts.insertions, j] = [counts.insertions + 1, j - 1];
    else if (i > 0 && D[i][j] === D[i - 1][j] + 1) [counts.deletions, i] = [counts.deletions + 1, i - 1];
    else counts[ref[--i] === hyp[--j] ? "hits" : "substitutions"]++;
  }
  return counts;
}

describe.each([
  ["short", 12, 2000],
  ["middling", 150, 300],
  ["long", 1200, 40],
])("on %s pairs", (_, maxLength, numRuns) => {
  it("counts as the plain table does with meeteval's ties", () => {
    const property = fc.property(pairs(maxLength), ([ref, hyp]) => {
      const expected = plainCounts(ref, hyp);
      expect(countGapsFirst(Int32Array.from(ref), Int32Array.from(hyp))).toEqual(expected);
      expect(unmatchedTokens(Int32Array.from(ref), Int32Array.from(hyp))).toBeLessThanOrEqual(errorsIn(expected));
    });
    fc.assert(property, { seed: 1, numRuns });
  });

  it("counts as the plain table does under a time constraint, even where times run backwards", () => {
    const property = fc.property(pairs(maxLength), fc.nat(), fc.constantFrom(1, 3, 30), (sides, seed, width) => {
      const random = randomFrom(seed);
      const [ref, hyp] = sides.map((tokens) => {
        let now = 0;
        const starts = Float64Array.from(tokens, () => {
          now += random(12) === 0 ? random(41) - 20 : random(3);
          return now;
        });
        return new TimedTokens(
          Int32Array.from(tokens),
          starts,
          starts.map((start) => start + random(width + 1)),
        );
      });
      const overlap = (i: number, j: number) => ref.starts[i] < hyp.ends[j] && ref.ends[i] > hyp.starts[j];
      expect(countTimed(ref, hyp)).toEqual(plainCounts(...sides, overlap));
    });
    fc.assert(property, { seed: 2, numRuns });
  });
});

it("finds no error between long equal sequences", () => {
  const tokens = Int32Array.from({ length: 3000 }, (_, at) => at % 7);
  expect(countGapsFirst(tokens, tokens)).toEqual({ hits: 3000, substitutions: 0, deletions: 0, insertions: 0 });
});

it("pairs for a sum that no other pairing beats", () => {
  const best = ([row, ...rest]: Float64Array[], taken: number[] = []): number =>
    row === undefined
      ? 0
      : Math.max(
          best(rest, taken),
          ...Array.from(row, (gain, at) => (taken.includes(at) ? 0 : gain + best(rest, [...taken, at]))),
        );
  const property = fc.property(
    fc.nat(5),
    fc.nat(5),
    fc.nat(),
    fc.constantFrom(2, 9, 1e11),
    (rows, columns, seed, most) => {
      const random = randomFrom(seed);
      const gains = Array.from({ length: rows }, () => Float64Array.from({ length: columns }, () => random(most)));
      const partners = bestPairing(gains);
      const taken = partners.filter((column) => column >= 0);
      expect([taken.length, new Set(taken).size]).toEqual([Math.min(rows, columns), Math.min(rows, columns)]);
      expect(partners.reduce((sum, column, row) => sum + (gains[row][column] ?? 0), 0)).toBe(best(gains));
    },
  );
  fc.assert(property, { seed: 3, numRuns: 1000 });
});

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CLOSE, NOTHING, OPEN, OR } from "../../src/align/alternation.js";
import { editAt, INSERTION } from "../../src/align/edits.js";
import { alignSclite, ScliteAligner } from "../../src/align/sclite.js";
import { folderWith } from "../support/files.js";
import { hasShared, peer, shared, sharedLines } from "../support/shared.js";
import { corpus, interner, type Pair, pairs, randomFrom } from "./pairs.js";
import { type Column, countsOf, fromColumns, plainSclite, run } from "./plain.js";

const MARKERS = new Map([
  ["{", OPEN],
  ["/", OR],
  ["}", CLOSE],
  ["@", NOTHING],
]);
const SPELLINGS = new Map([...MARKERS].map(([spelling, marker]) => [marker, spelling]));

/** Turns runs of the reference into one branch of an alternation, and borrows the others from the hypothesis. */
function withAlternations(maxLength: number, longestRun: number): fc.Arbitrary<Pair> {
  return fc.tuple(pairs(maxLength), fc.nat()).map(([[ref, hyp], seed]) => {
    const random = randomFrom(seed);
    const branchOut = (tokens: number[], depth: number): number[] => {
      const result: number[] = [];
      for (let i = 0; i < tokens.length; ) {
        if (depth > 2 || random(4) > 0) {
          result.push(random(30) === 0 ? NOTHING : tokens[i++]);
          continue;
        }
        const own = tokens.slice(i, i + random(longestRun + 1));
        const branches = Array.from({ length: random(3) }, () => hyp.slice(i, i + random(longestRun + 1)));
        branches.splice(random(3), 0, own);
        const spelt = branches.flatMap((branch) => [OR, ...(branch.length ? branchOut(branch, depth + 1) : [NOTHING])]);
        result.push(OPEN, ...spelt.slice(1), CLOSE);
        i += own.length;
      }
      return result;
    };
    return [branchOut(ref, 0), hyp];
  });
}

const INPUTS = [
  ["short pairs", pairs(10), 500],
  ["long pairs", pairs(200), 100],
  ["pairs of many stripes", pairs(1500), 20],
  ["short pairs with alternations", withAlternations(8, 2), 1000],
  ["long pairs with alternations", withAlternations(120, 2), 30],
  ["long branches", withAlternations(30, 12), 30],
] as const;

function binaryAlignments(samples: Pair[]) {
  const trn = (side: number) =>
    samples
      .map((pair, i) => `${pair[side].map((token) => SPELLINGS.get(token) ?? token).join(" ")} (s_${i})\n`)
      .join("");
  const cwd = folderWith({ ref: trn(0), hyp: trn(1) });
  const flags = "-r ref trn -h hyp trn -i spu_id -o sgml stdout -f 0".split(" ");
  const sgml = execFileSync(peer("sclite") as string, flags, { cwd, encoding: "utf8", maxBuffer: 2 ** 28 });
  const tokenOf = (quoted: string) => (quoted ? Number(quoted.slice(1, -1)) : undefined);
  return [...sgml.matchAll(/<PATH .*\n([^<]*)<\/PATH>/g)].map(([, body]) => {
    const columns = body.trim().split(":").filter(Boolean);
    return fromColumns(columns.map((column) => column.split(",").slice(1).map(tokenOf) as Column));
  });
}

describe.each(INPUTS)("on %s", (_, inputs, numRuns) => {
  const samples = fc.sample(inputs, { seed: 1, numRuns });

  it("gives the plain table's alignment, however few rows it may keep", () => {
    const aligners = [new ScliteAligner(), new ScliteAligner(100), new ScliteAligner(1, 1)];
    for (const pair of samples) {
      const expected = plainSclite(...pair);
      for (const aligner of aligners)
        expect(run(aligner.align.bind(aligner), ...pair), pair.join(" | ")).toEqual(expected);
    }
  });

  it.skipIf(!peer("sclite"))("gives the sclite program's alignment", () => {
    const expected = binaryAlignments(samples);
    for (const [i, pair] of samples.entries()) expect(run(alignSclite, ...pair), pair.join(" | ")).toEqual(expected[i]);
  });
});

it("rewrites the reference to the chosen path, and counts positions along it", () => {
  const ref = [OPEN, 1, OR, 2, 3, CLOSE, OPEN, 4, OR, NOTHING, CLOSE, 5];
  expect(run(alignSclite, ref, [2, 3, 5, 6])).toEqual({ path: [2, 3, 5], edits: [editAt(3, INSERTION)] });
});

describe.skipIf(!hasShared)("published counts", () => {
  it("csrnab", () => {
    const idOf = interner();
    const read = (name: string) => {
      const lines = readFileSync(shared("sctk", name), "utf8").toLowerCase().trim().split("\n");
      const rows = lines.map((line) => line.trim().split(/\s+/));
      return new Map(rows.map((words) => [words.pop(), words.map((word) => MARKERS.get(word) ?? idOf(word))]));
    };
    const refs = read("csrnab.ref");
    const alignments = [...read("csrnab.hyp")].map(([id, hyp]) => run(alignSclite, refs.get(id) as number[], hyp));
    expect(countsOf(alignments)).toEqual({ hits: 1263, substitutions: 131, deletions: 12, insertions: 26 });
  });

  it("LibriSpeech", () => {
    const rows = sharedLines("corpora", "expected.jsonl").filter((row) => row.scoring === "sclite");
    expect(rows).toHaveLength(12);
    for (const row of rows) {
      expect(row).toMatchObject(countsOf(corpus(row.dir, row.metric).map((pair) => run(alignSclite, ...pair))));
    }
  });
});

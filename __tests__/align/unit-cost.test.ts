import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Band } from "../../src/align/band.js";
import { BitTable } from "../../src/align/bit-table.js";
import { DELETION, Edits, editAt, INSERTION } from "../../src/align/edits.js";
import { alignUnitCost } from "../../src/align/unit-cost.js";
import { alignByWavefront } from "../../src/align/wavefront.js";
import { hasShared, peer, sharedLines } from "../support/shared.js";
import { corpus, garble, pairs, randomFrom } from "./pairs.js";
import { buffer, countsOf, listOf, plainUnitCost, run, trimmed } from "./plain.js";

type Problem = [ref: Int32Array, hyp: Int32Array, start: number, refEnd: number, hypEnd: number];
const table = new BitTable();

function withKernel(kernel: (problem: Problem, out: Edits) => void, ref: number[], hyp: number[]) {
  const { start, refEnd, hypEnd } = trimmed(ref, hyp);
  fc.pre(refEnd > start && hypEnd > start);
  const out = new Edits();
  kernel([buffer(ref), buffer(hyp), start, refEnd, hypEnd], out);
  return listOf(out);
}

const onTable = (align: (out: Edits) => void) => (problem: Problem, out: Edits) => {
  table.open(...problem);
  align(out);
};
const roomy = new Band(table);
const cramped = new Band(table, 1);

function agreesWithPlainTable(align: (ref: number[], hyp: number[]) => number[], sizes: number[][]) {
  for (const [maxLength, numRuns] of sizes) {
    const property = fc.property(pairs(maxLength), (pair) => `${align(...pair)}` === `${plainUnitCost(...pair)}`);
    fc.assert(property, { seed: 1, numRuns, endOnFailure: true });
  }
}
const SIZES = [
  [8, 600],
  [140, 200],
  [800, 30],
];

describe("each kernel gives the plain table's edits", () => {
  it.each([
    ["the whole bit table", onTable((out) => table.alignWhole(out))],
    ["the diagonals of too low a cost", onTable((out) => table.alignWhole(out, 3))],
    ["the diagonals of a likely cost", onTable((out) => table.alignWhole(out, table.row >> 2))],
    ["the band", onTable((out) => roomy.align(out))],
    ["the band, with room for one checkpoint a level", onTable((out) => cramped.align(out))],
  ])("%s", (_, kernel) => agreesWithPlainTable((ref, hyp) => withKernel(kernel, ref, hyp), SIZES));

  it("the wavefront", () => {
    const kernel = (problem: Problem, out: Edits) => expect(alignByWavefront(...problem, 255, out)).toBe(true);
    agreesWithPlainTable(
      (ref, hyp) => withKernel(kernel, ref, hyp),
      [
        [8, 600],
        [120, 300],
      ],
    );
  });

  it("whichever is chosen", () => agreesWithPlainTable((ref, hyp) => run(alignUnitCost, ref, hyp).edits, SIZES));
});

it("aligns an empty side", () => {
  expect(run(alignUnitCost, [], []).edits).toEqual([]);
  expect(run(alignUnitCost, [5, 6], []).edits).toEqual([editAt(0, DELETION), editAt(1, DELETION)]);
  expect(run(alignUnitCost, [], [5, 6]).edits).toEqual([editAt(0, INSERTION), editAt(0, INSERTION)]);
});

it("aligns tokens with larger ids, and a longer row, than its memory starts with", () => {
  const random = randomFrom(4);
  const ref = Array.from({ length: 60 }, () => 3_000_000 + random(9));
  const hyp = Array.from({ length: 300_000 }, (_, at) => (at % 5000 === 7 ? 3_000_000 + random(9) : 1));
  expect(`${run(alignUnitCost, ref, hyp).edits}` === `${plainUnitCost(ref, hyp)}`).toBe(true);
});

it("stays exact when a dropped passage and a loop mislead the search for a bound", () => {
  const random = randomFrom(3);
  const ref = Array.from({ length: 3000 }, () => random(27));
  const loop = Array.from({ length: 700 }, (_, i) => ref[2000 + (i % 11)]);
  const hyp = garble([...ref.slice(0, 300), ...ref.slice(900, 2000), ...loop, ...ref.slice(2000)], random, 27, 8);
  expect(run(alignUnitCost, ref, hyp).edits).toEqual(plainUnitCost(ref, hyp));
});

it.skipIf(!peer("python"))("gives the edits of rapidfuzz, which jiwer calls", () => {
  const samples = fc.sample(pairs(150), { seed: 2, numRuns: 1000 });
  const script = `
import json, sys
from rapidfuzz.distance import Levenshtein
kinds = {"replace": 1, "delete": 2, "insert": 3}
print([[4 * op.src_pos + kinds[op.tag] for op in Levenshtein.editops(*pair)] for pair in json.load(sys.stdin)])`;
  const printed = execFileSync(peer("python") as string, ["-c", script], { input: JSON.stringify(samples) });
  expect(samples.map((pair) => run(alignUnitCost, ...pair).edits)).toEqual(JSON.parse(`${printed}`));
});

it.skipIf(!hasShared).each(["WER", "CER"] as const)("gives jiwer's %s error total on whole calls", (metric) => {
  const dir = "earnings21/rev-kaldi/calls";
  const expected = sharedLines("corpora", "expected.jsonl").find((row) => row.dir === dir && row.metric === metric);
  const counts = countsOf(corpus(dir, metric).map((pair) => run(alignUnitCost, ...pair)));
  const errors = (row) => row.substitutions + row.deletions + row.insertions;
  expect(errors(counts)).toBe(errors(expected));
  expect(counts.deletions - counts.insertions).toBe(expected.deletions - expected.insertions);
});

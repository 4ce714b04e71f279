import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { distance } from "fastest-levenshtein";
import { describe, expect, it } from "vitest";
import { measure, merge, score, WER } from "../../src/index.js";
import { CAUSES, CauseReader, hasCauses, mainCauseOf, remedyFor } from "../../src/metrics/causes.js";

import { readRun } from "../../src/run/stored/read.js";
import { clean as basic } from "../../src/text/cleaners/basic.js";
import { folderWith } from "../support/files.js";
import { madeUpRows, scp, testSetFiles } from "../support/scoring.js";
import { hasShared, PROJECT, shared } from "../support/shared.js";

function storedIn(folder: string) {
  const [metric] = readRun(folder, folder).metrics;
  const [{ rows, rates, totals }] = metric.measurements;
  return { table: rows?.table ?? expect.unreachable(), rate: rates.WER, totals: totals ?? {}, metric, rows };
}

/** For each pair, the causes that have errors. */
async function causesOf(pairs: string[][], options = {}) {
  const cwd = folderWith({
    ref: scp(...pairs.map(([ref]) => ref), "a"),
    hyp: scp(...pairs.map(([, hyp]) => hyp), "a"),
  });
  await score("ref", "hyp", { cwd, env: {}, metrics: ["wer"], outputDir: "out", ...options });
  const { table, rate } = storedIn(join(cwd, "out"));
  const reader = new CauseReader(table, rate);
  const read = (row: number) => reader.at(row);
  return pairs.map((_, row) =>
    Object.fromEntries([...read(row)].flatMap((count, at) => (count ? [[CAUSES[at], count]] : []))),
  );
}

const times = (count: number, text: string) => Array(count).fill(text).join(" ");
const distinct = (count: number, from = 0) =>
  Array.from(
    { length: count },
    (_, at) =>
      `${(from + at).toString(26).replace(/./g, (digit) => "bcdfghjklmnpqrstvwxzaeiouy"[Number.parseInt(digit, 26)])}é`,
  ).join(" ");

it.each([
  ["go left", "go left", {}],
  ["go left now", "", { empty: 3 }],
  ["", times(12, "thanks"), { hallucination: 12 }],
  ["go left", `go lift ${times(10, "no")}`, { loop: 11 }],
  ["go left", `go left ${times(9, "no")}`, { other: 9 }],
  ["go", `go ${times(4, "i am here")}`, { loop: 12 }],
  ["go", `go ${times(4, "i am")}`, { other: 8 }],
  ["go", `go ${times(4, distinct(8))}`, { loop: 32 }],
  ["go", `go ${times(4, distinct(9))}`, { other: 36 }],
  ["go", `go ${times(3, distinct(5))}`, { other: 15 }],
  ["go", "go No, no. NO! no-no-no-no-no-no-no", { loop: 4 }],
  [`${times(9, "no")} sir`, `${times(10, "no")} sir`, { loop: 1 }],
  [`${times(10, "No,")} sir`, `${times(12, "No,")} sir`, { other: 2 }],
  [distinct(10), distinct(5), { dropped: 5 }],
  [distinct(11), distinct(6), { other: 5 }],
  [distinct(8), distinct(4), { other: 4 }],
  ["Well, it's well-known. Go", "well it's well known no", { formatting: 3, other: 1 }],
  ["well-known", "other", { other: 1 }],
  ["a note book here", "a notebook here", { spacing: 2 }],
  ["an ice cold note book", "a nice bold Notebook", { spacing: 4, other: 1 }],
  ["今天 天气 很好", "今天天气 很好", { spacing: 2 }],
  ["in 1984 or so", "in nineteen eighty four or so", { numbers: 3 }],
  ["twenty five percent", "25%", { numbers: 3 }],
  ["room 20", "room 30", { other: 1 }],
  ["room 20 now", "room now", { other: 1 }],
  ["take 5 away", "take five of those big ones away", { numbers: 1, other: 4 }],
  ["मुझे ५ दो", "मुझे पाँच दो", { numbers: 1 }],
])("splits %j against %j", async (ref, hyp, causes) => expect(await causesOf([[ref, hyp]])).toEqual([causes]));

it("lets a loop or a dropped stretch in a long utterance claim only its own errors", async () => {
  const [start, end] = [distinct(100), distinct(101, 100)];
  const pairs = [
    [`Well-known ${start} left ${end} go`, `Well-known ${start} left ${times(20, "thank you")} ${end} no`],
    [`${start} ${distinct(30, 500)} ${end} Go left`, `${start} ${end} go lift`],
    [`${start} ${distinct(99, 100)} go`, `${start} ${times(20, "no")} ${distinct(99, 100)} so`],
  ];
  expect(await causesOf(pairs)).toEqual([
    { loop: 40, other: 1 },
    { dropped: 30, formatting: 1, other: 1 },
    { loop: 21 },
  ]);
});

it("knows an empty text under ESPnet's rules, and follows sclite's alternations", async () => {
  const pairs = [
    ["a b", ""],
    ["", "a b"],
    ["a b", "."],
  ];
  expect(await causesOf(pairs, { scoring: "espnet" })).toEqual([{ empty: 2 }, { hallucination: 2 }, { other: 2 }]);
  expect(await causesOf([["{ a / the } note book is here.", "the notebook is here"]], { scoring: "sclite" })).toEqual([
    { spacing: 2, formatting: 1 },
  ]);
});

it("agrees with the definitions, written plainly, on generated rows", async () => {
  const wordsOf = (text: string) => text.split(" ").filter(Boolean);
  const loopsOf = (words: string[]) =>
    words.flatMap((_, start) =>
      [1, 2, 3, 4, 5, 6, 7, 8].flatMap((unit) => {
        const part = words.slice(start, start + Math.max(10, 4 * unit));
        const repeats = part.length === Math.max(10, 4 * unit) && part.every((word, at) => word === part[at % unit]);
        return repeats ? [...new Set(part)].sort().join() : [];
      }),
    );
  const errorsOf = (ref: string[], hyp: string[]) => {
    const spell = (words: string[]) =>
      words.map((word) => String.fromCharCode([...ref, ...hyp].indexOf(word))).join("");
    return distance(spell(ref), spell(hyp));
  };
  const word = fc.constantFrom(
    "no",
    "No,",
    "NO.",
    "a",
    "thank",
    "you",
    "no-no",
    "it's",
    "-",
    "é",
    "É",
    "7",
    "“yes”",
    "yes",
  );
  const run = fc.tuple(fc.array(word, { minLength: 1, maxLength: 4 }), fc.nat(6));
  const text = fc
    .array(run, { maxLength: 2 })
    .map((runs) => runs.map(([unit, count]) => times(count, unit.join(" "))).join(" "));
  const middle = fc.oneof(text, word, fc.constant(""));
  const pairs = fc
    .sample(fc.tuple(text, middle, middle, text), { seed: 3, numRuns: 4000 })
    .map(([start, ref, hyp, end]) => [ref, hyp].map((side) => wordsOf(`${start} ${side} ${end}`).join(" ")));
  const seen = new Set();
  for (const [row, found] of (await causesOf(pairs)).entries()) {
    const [ref, hyp] = pairs[row].map(wordsOf);
    const [plainRef, plainHyp] = pairs[row].map((side) => wordsOf(basic(side)));
    const errors = errorsOf(ref, hyp);
    const spoken = loopsOf(plainRef);
    const whole = Object.entries({
      empty: hyp.length === 0,
      hallucination: ref.length === 0,
      loop: loopsOf(plainHyp).some((loop) => !spoken.includes(loop)),
      dropped: hyp.length <= ref.length / 2 && ref.length - hyp.length >= 5,
    }).find(([, fits]) => fits)?.[0];
    const { spacing = 0, numbers = 0, other = 0, ...rest } = found;
    const formatting = whole ? 0 : Math.max(0, errors - errorsOf(plainRef, plainHyp));
    const expected = whole ? errors > 0 && { [whole]: errors } : formatting > 0 && { formatting };
    expect([pairs[row], rest, spacing + numbers + other]).toEqual([
      pairs[row],
      expected || {},
      whole ? 0 : errors - formatting,
    ]);
    expect(other).toBeGreaterThanOrEqual(0);
    for (const cause in found) seen.add(cause);
  }
  expect(seen.size).toBeGreaterThanOrEqual(7);
});

describe("stored causes", () => {
  const rows = madeUpRows(2500).map((row, at) => ({ ...row, hyp: at % 50 ? row.hyp.toLowerCase() : "" }));

  it("are the same from shards as from the whole, and stay out of the state", async () => {
    const cwd = folderWith({
      ...testSetFiles("all/test", rows),
      ...testSetFiles("a/test", rows.slice(0, 1234)),
      ...testSetFiles("b/test", rows.slice(1234)),
    });
    for (const inferenceDir of ["all", "a", "b"]) await measure({ cwd, env: {}, inferenceDir });
    await merge(["a", "b"], { cwd, env: {}, shards: 2, outputDir: "merged" });
    const { table, rate, rows: stored } = storedIn(join(cwd, "all"));
    expect(storedIn(join(cwd, "merged")).table).toEqual(table);
    expect(Object.keys(stored?.state ?? {})).toEqual(["hits", "substitutions", "deletions", "insertions"]);
    expect([hasCauses(table), mainCauseOf(new CauseReader(table, rate).at(50))]).toEqual([true, "empty"]);
    const { causes = {}, counts = {} } = (await measure({ cwd, env: {}, inferenceDir: "all" })).results[0];
    expect(causes.empty.utterances).toBe(rows.filter(({ hyp }) => !hyp).length);
    expect(Object.values(causes).reduce((sum, { errors }) => sum + errors, 0)).toBe(
      counts.substitutions + counts.deletions + counts.insertions,
    );
  });

  it("are left out where a shard is of format 1", async () => {
    const cwd = folderWith(testSetFiles("new/test", rows.slice(0, 60)));
    cpSync(join(PROJECT, "__tests__/fixtures/format-1/results"), join(cwd, "old"), { recursive: true });
    await measure({ cwd, env: {}, inferenceDir: "new" });
    await merge(["new", "old"], { cwd, env: {}, shards: 2, outputDir: "merged" });
    expect(["new", "merged"].map((folder) => hasCauses(storedIn(join(cwd, folder)).table))).toEqual([true, false]);
    expect(readFileSync(join(cwd, "new/measure-state.bin"), "latin1")).toContain('["causes","empty"]');
  });

  it("do not make the keys of a subclass public", () => {
    expect([new WER(), new (class extends WER {})()].map(({ hasPublicKeys }) => hasPublicKeys)).toEqual([true, false]);
  });
});

it("names a remedy only where it is not in use", () => {
  expect(remedyFor("formatting", { clean_types: [] })).toEqual({ cleaner: "basic" });
  expect(remedyFor("numbers", { clean_types: ["basic"] })).toEqual({ cleaner: "whisper_en", language: "English" });
  expect([remedyFor("formatting", { clean_types: ["basic_tr"] }), remedyFor("loop")]).toEqual([undefined, undefined]);
});

it.skipIf(!hasShared)("finds that case and punctuation are most of wav2vec2's errors on VoxPopuli", async () => {
  const outputDir = folderWith();
  const inferenceDir = shared("corpora/voxpopuli/wav2vec2-base-960h");
  const { results } = await measure({ cwd: outputDir, env: {}, inferenceDir, outputDir });
  expect(results[0].causes).toMatchObject({
    formatting: { points: expect.closeTo(80.78, 2), remedy: { cleaner: "basic" } },
    hallucination: { utterances: 4 },
  });
});

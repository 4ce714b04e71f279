import { expect, it } from "vitest";
import { pairsOf, readEdits } from "../../src/metrics/edits-file.js";
import { madeUpRows, read } from "../support/scoring.js";
import { config, pair, run, store, WER_ONLY } from "./runs.js";

const set = (...texts: [string, string][]) =>
  texts.map(([ref, hyp], at) => ({ id: `u${at}`, speaker: `s${at}`, ref, hyp }));
const explained = async (root, options = {}, at = 0) =>
  (await run(root, { baseline: "old", ...options })).results[at].baseline?.explanation as any;
const side = (pairs, column) => pairs.map((tokens) => tokens[column] ?? "*").join(" ");

const BEFORE = set(["the cat sat", "the cat sat"], ["a dog ran", "a fog ran"], ["go on", "go in"]);
const AFTER = set(["the cat sat", "the hat sat down"], ["a dog ran", "fog ran"], ["go on", "go on"]);

it("says what got worse", async () => {
  const { worst, ...rest } = await explained(pair(BEFORE, AFTER, config("")));
  expect(rest).toMatchObject({
    unit: "word",
    change: { substitutions: 0, deletions: 1, insertions: 1 },
    worse: 2,
    better: 1,
  });
  expect(worst.map(({ id, before, after }) => [id, side(before, 1), side(after, 0), side(after, 1)])).toEqual([
    ["u0", "the cat sat", "the cat sat *", "the hat sat down"],
    ["u1", "a fog ran", "a dog ran", expect.stringMatching(/^(\* fog|fog \*) ran$/)],
  ]);
  expect(rest.confusions).toContainEqual({ pair: ["cat", "hat"], before: 0, after: 1 });
  expect(rest.speakers[0]).toEqual({ name: "s0", tokens: 3, before: 0, after: 66.67 });
});

it("shows the new side only where the baseline's text was left behind", async () => {
  const root = pair(BEFORE, AFTER, config(""));
  await store(root, { noAlignments: true });
  const { worst, confusions } = await explained(root, { baseline: "stored", noAlignments: true });
  expect(worst.map(({ before, after }) => [!!before, !!after])).toEqual([
    [true, true],
    [false, true],
  ]);
  expect(confusions).toContainEqual({ pair: ["cat", "hat"], after: 1 });
});

it("holds ids and counts, and no text, when transcripts are hidden", async () => {
  const root = pair(BEFORE, AFTER, config("{metric: WER, max_regression: 0, }, {metric: WER, per: utterance, max: 1}"));
  const { worst } = await explained(root, { transcripts: "hide" });
  expect(worst[0]).toEqual({ id: "u0", tokens: 3, errorsBefore: 0, errorsAfter: 2 });
  expect(read(root, "new/report.json")).not.toMatch(/\b(cat|hat|sat|dog|fog|down)\b/);
});

it.each([
  ["substitutions", (words) => words.toSpliced(700, 3, "X", "Y", "Z"), "w699 X Y Z w703"],
  ["a loop", (words) => words.toSpliced(700, 0, ...Array(500).fill("la")), "w699 la la"],
])("cuts a whole call to its new errors: %s", async (_, change, shown) => {
  const words = Array.from({ length: 1000 }, (_word, at) => `w${at}`);
  const old = words.map((word, at) => (at > 100 && at < 120 ? "wrong" : word));
  const call = (hyp) => set([words.join(" "), hyp.join(" ")]);
  const [{ before, after, cut }] = (await explained(pair(call(old), call(change(old)), config("")))).worst;
  expect(side(after, 1)).toContain(shown);
  expect(side(before, 1)).toContain("w699 w700");
  expect([cut, after.length <= 24]).toEqual([[true, true], true]);
});

it("gives each output of KeywordWER its own confusions", async () => {
  const metrics = "metrics: [{metric: {_target_: KeywordWER, keywords_file: k.txt}, inputs: {ref: ref, hyp: hyp}}]\n";
  const after = set(
    ["call anna now", "call hannah now"],
    ["call anna now", "call hannah cow"],
    ["call anna now", "tall anna now"],
  );
  const root = pair(
    after.map((row) => ({ ...row, hyp: row.ref })),
    after,
    { ...config("", metrics), "k.txt": "anna\n" },
  );
  expect((await explained(root)).confusions).toEqual([{ pair: ["anna", "hannah"], before: 0, after: 2 }]);
  expect((await explained(root, {}, 1)).confusions.map(({ pair: [ref] }) => ref)).toEqual(["call"]);
});

it.each(["WER", "CER"])("counts %s's confusions as its alignments show them", async (name) => {
  const after = madeUpRows(300);
  const root = pair(
    after.map((row) => ({ ...row, hyp: row.ref })),
    after,
    config("", WER_ONLY.replace("WER", name)),
  );
  const { confusions } = await explained(root);
  const counts = new Map<string, number>();
  for (const alignment of readEdits(`${root}/new/test/${name.toLowerCase()}_edits.bin`)) {
    for (const tokens of pairsOf(alignment).filter(([ref, hyp]) => ref !== hyp)) {
      counts.set(JSON.stringify(tokens), (counts.get(JSON.stringify(tokens)) ?? 0) + 1);
    }
  }
  expect(confusions.map((found) => found.after)).toEqual([...counts.values()].sort((a, b) => b - a).slice(0, 10));
  for (const found of confusions) expect(counts.get(JSON.stringify(found.pair))).toBe(found.after);
});

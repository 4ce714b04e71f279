import { execFileSync } from "node:child_process";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Edits } from "../../src/align/edits.js";
import { alignUnitCost } from "../../src/align/unit-cost.js";
import { CER, KeywordWER, MixedErrorRate, measure, merge, score, TER, WER } from "../../src/index.js";
import { doubtsFrom } from "../../src/metrics/error-rates/doubts.js";
import { REVISED } from "../../src/metrics/revised.js";
import { readRun } from "../../src/run/stored/read.js";
import { TextColumn } from "../../src/text/column.js";
import { displayWidth } from "../../src/text/display.js";
import { folderWith } from "../support/files.js";
import { ABC_MODEL, madeUpRows, read, recipe, scp, testSetFiles } from "../support/scoring.js";
import { peer } from "../support/shared.js";

async function scored(metric: any, ref: string[], hyp: string[], more = {}) {
  await metric.prepare();
  metric.update({ ref, hyp, ...more });
  return metric;
}

const countsOf = async (metric, ref: string, hyp: string) =>
  Object.values((await scored(metric, [ref], [hyp])).state());

async function alignmentOf(metric: any, ref: string, hyp: string) {
  const root = folderWith({ ref: scp(ref), hyp: scp(hyp) });
  await metric.call({ ref: join(root, "ref"), hyp: join(root, "hyp") }, "test", root);
  return read(root, "test", `${metric.artifactStem}_alignment`).split("\n").slice(1, -3);
}

it("scores a batch with nothing to prepare", () => {
  const metric = new WER({});
  metric.update({ ref: ["a b c"], hyp: ["a x c"] });
  expect(metric.compute()).toEqual({ WER: 33.33 });
  expect(metric.state()).toEqual({ hits: 2, substitutions: 1, deletions: 0, insertions: 0 });
});

it("scores pieces once the model is loaded, and never before", async () => {
  const metric = new TER({ bpemodel: ABC_MODEL });
  expect(() => metric.update({ ref: ["a"], hyp: ["a"] })).toThrow("prepare()");
  expect((await scored(metric, ["a b c"], ["a x c"])).compute()).toEqual({ TER: 33.33 });
  expect(() => new WER({ clean_types: "basic" }).update({ ref: ["a"], hyp: ["A"] })).toThrow("prepare()");
});

it.each([
  [() => new WER({ clean_type: "basic" } as any), 'Did you mean "clean_types"?'],
  [() => new WER({ clean_types: ["wisper_en"] } as any), 'Did you mean "whisper_en"?'],
  [() => new CER({ scoring: "espnt" } as any), 'Did you mean "espnet"?'],
  [() => new CER({ spaces: "no" } as any), "spaces must be true or false"],
  [() => new TER({} as any), "bpemodel must be the path"],
])("refuses a wrong option (%#)", (make, message) => expect(make).toThrow(message));

it("lets a subclass have options of its own, but not a typo", () => {
  class Scaled extends WER {}
  expect(new Scaled({ scaling: 2 } as any).settings.scoring).toBe("standard");
  expect(() => new Scaled({ clean_type: "basic" } as any)).toThrow('Did you mean "clean_types"?');
});

it("puts a long run of marks into NFC, and refuses one past the limit with its line", async () => {
  const [ref, hyp] = ["\u0323\u0301", "\u0301\u0323"].map((marks) => `a${marks.repeat(500)}`);
  expect(await countsOf(new WER(), ref, hyp)).toEqual([1, 0, 0, 0]);
  const cwd = folderWith({ r: "u1 a\nu2 a\n", h: `u1 a\nu2 ${hyp}\u0301\n` });
  await expect(score("r", "h", { cwd, env: {} })).rejects.toThrow(
    "h:2: the text has more than the limit of 1,000 combining marks",
  );
});

it("finds the same edits from bytes as from whole rows of tokens", () => {
  const sentence = fc.array(fc.constantFrom("a", "ab", "b", "é", "è", "中", "丰", "aaaab"), { maxLength: 8 });
  fc.assert(
    fc.property(sentence, sentence, (ref, hyp) => {
      for (const [metric, split] of [
        [new WER(), (words) => words],
        [new CER(), (words) => [...words.join(" ")]],
      ] as any) {
        const vocabulary = [...split(ref), ...split(hyp)];
        const [left, right] = [ref, hyp].map((side) =>
          Int32Array.from(split(side), (token) => vocabulary.indexOf(token)),
        );
        const expected = new Edits();
        alignUnitCost(left, left.length, right, right.length, expected);
        let found: number[] = [];
        const alignment = (_, { edits }) => (found = [...edits.list.subarray(0, edits.count)]);
        metric.update(
          { ref: [ref.join(" ")], hyp: [hyp.join(" ")] },
          { sink: { wantsAlignments: true, alignment, startRows() {}, rows() {}, tally() {} } },
        );
        expect(found).toEqual([...expected.list.subarray(0, expected.count)]);
        const { hits, substitutions, deletions, insertions } = metric.state();
        expect([hits + substitutions + deletions, hits + substitutions + insertions]).toEqual([
          left.length,
          right.length,
        ]);
      }
    }),
    { seed: 5, numRuns: 1500 },
  );
});

describe("scoring: espnet", () => {
  it.each([
    [WER, "a b c", "", [0, 1, 2, 0]],
    [WER, "", "a b", [0, 1, 0, 1]],
    [WER, " ", "", [1, 0, 0, 0]],
    [CER, "hi.", "", [1, 0, 2, 0]],
    [WER, "a\tb", "a b", [0, 1, 0, 1]],
    [WER, "a \tb", "a b", [2, 0, 0, 0]],
    [CER, "a  b", "a b", [3, 0, 1, 0]],
    [CER, "\u00e9", "e\u0301", [0, 1, 0, 1]],
  ])("counts as ESPnet3 does (%#)", async (Metric, ref, hyp, counts) => {
    expect(await countsOf(new Metric({ scoring: "espnet" }), ref, hyp)).toEqual(counts);
  });
});

describe("scoring: sclite", () => {
  it.each([
    ["a b", "b c", [1, 0, 1, 1]],
    ["Go LEFT É", "go left é", [2, 1, 0, 0]],
    ["i { will / am going to / @ } go", "i am going to go", [5, 0, 0, 0]],
    ["i { will / @ } go", "i go", [2, 0, 0, 0]],
    ["{ a / { b / c } d } and/or", "c d and/or", [3, 0, 0, 0]],
  ])("aligns %j with %j", async (ref, hyp, counts) => {
    expect(await countsOf(new WER({ scoring: "sclite" }), ref, hyp)).toEqual(counts);
  });

  it.skipIf(!peer("sclite"))("reads words as the binary does", async () => {
    const word = fc.constantFrom(
      "a",
      "A",
      "b",
      "É",
      "é",
      "a;x",
      ";",
      ";b",
      "a\\;x",
      "b*",
      "*",
      "a\\b",
      "ab",
      "/",
      "(a)",
      "a\u00a0b",
    );
    const inRef = fc.oneof(word, word, word, fc.constantFrom("@", "{a/b}", "{ a b / @ }", "{ A;y / {b/ab} É }"));
    const rows = fc.sample(fc.tuple(fc.array(inRef, { maxLength: 6 }), fc.array(word, { maxLength: 6 })), {
      seed: 6,
      numRuns: 1500,
    });
    const trn = (side: number) => rows.map((row, at) => `x ${row[side].join(" ")} (s_${at})\n`).join("");
    const cwd = folderWith({ "ref.trn": trn(0), "hyp.trn": trn(1) });
    const args = "-r ref.trn trn -h hyp.trn trn -i rm -o pra stdout".split(" ");
    const printed = execFileSync(peer("sclite") ?? "", args, { cwd, encoding: "latin1" });
    const totals = [0, 0, 0, 0];
    for (const found of printed.matchAll(/#I\) (\d+) (\d+) (\d+) (\d+)/g))
      for (const at of totals.keys()) totals[at] += Number(found[at + 1]);
    const { results } = await score("ref.trn", "hyp.trn", { cwd, scoring: "sclite", metrics: ["wer"] });
    expect(Object.values(results[0].counts ?? {})).toEqual(totals);
  });

  it("refuses an alternation in a hypothesis", async () => {
    await expect(countsOf(new WER({ scoring: "sclite" }), "a", "{ a / b }")).rejects.toThrow("only references");
  });

  it("keeps alternations from the cleaners, and chooses by words for characters too", async () => {
    expect(
      await countsOf(new WER({ scoring: "sclite", clean_types: "basic" }), "{ OK, / okay! } then.", "Okay then"),
    ).toEqual([2, 0, 0, 0]);
    expect(await countsOf(new CER({ scoring: "sclite" }), "a { uh / @ } b", "a b")).toEqual([3, 0, 0, 0]);
  });

  it.each(["a { b / c", "a } b", "{ a / } b", "{ }", "x{a/b}"])("names the line of the malformed %j", async (ref) => {
    const cwd = folderWith({ "ref.trn": `fine (U1)\n${ref} (U2)\n`, "hyp.trn": "a (u2)\nfine (u1)\n" });
    await expect(score("ref.trn", "hyp.trn", { cwd, scoring: "sclite" })).rejects.toThrow(
      "ref.trn:2: the alternation is malformed",
    );
  });
});

describe("other tokens", () => {
  it.each([
    ["我要 coffee", "我要 copy", [2, 1, 0, 0]],
    ["我要coffee吗", "我 要 coffee 吗", [4, 0, 0, 0]],
    ["コーヒーとcafé crème", "コヒーとcafe crème", [5, 1, 1, 0]],
    ["안녕 하세요", "안녕 하세여", [1, 1, 0, 0]],
  ])("MixedErrorRate aligns %j with %j", async (ref, hyp, counts) => {
    expect(await countsOf(new MixedErrorRate(), ref, hyp)).toEqual(counts);
  });

  it("CER can leave spaces out", async () => {
    expect(await countsOf(new CER({ spaces: false }), "今天 天气\u3000好", "今天天 气号")).toEqual([4, 1, 0, 0]);
  });
});

describe("KeywordWER", () => {
  const ref = ["call zelda on monday now", "play some jazz"];
  const hyp = ["call zelda zelda on sunday now", "play some"];
  const expected = { B_WER: 100, U_WER: 16.67 };

  it.each([
    ["zelda", "jazz unused"],
    ["ZELDA;", "Jazz, unused"],
    ['["zelda"]', "['unused', 'jazz']"],
  ])("counts each error for its word's class, given %j and %j", async (...keywords) => {
    expect((await scored(new KeywordWER({ clean_types: "basic" }), ref, hyp, { keywords })).compute()).toEqual(
      expected,
    );
  });

  it.each(['["alice", "seven", "nine", "caf\\u00e9"]', "alice seven nine café"])(
    "loses no keyword of %s to a cleaner",
    async (list) => {
      const metric = new KeywordWER({ clean_types: "whisper_en" });
      await scored(
        metric,
        ["alice has seven cats and nine dogs in the café"],
        ["alice has ten cats and five dogs in the park"],
        { keywords: [list] },
      );
      expect(metric.compute()).toEqual({ B_WER: 75, U_WER: 0 });
    },
  );

  it("takes one file for all", async () => {
    const keywords_file = join(folderWith({ list: "\ufeffzelda\r\n\r\njazz\r\n" }), "list");
    expect((await scored(new KeywordWER({ keywords_file }), ref, hyp)).compute()).toEqual(expected);
  });

  describe("with a phrase", () => {
    const said = "one of the banks is bank of america";
    const countsFor = async (hyp: string, options = {}, more = {}) => {
      const metric = await scored(new KeywordWER(options), [said], [hyp], more);
      return ["B_WER", "U_WER"].map((output) => Object.values(metric.countsOf(output)).join(" "));
    };

    it.each([
      ["one the banks is bank of america", "3 0 0 0", "4 0 1 0"],
      ["one of the banks is bank off america", "2 1 0 0", "5 0 0 0"],
      ["one of the banks is bank of the america of", "3 0 0 1", "5 0 0 1"],
      ["bank of america one of the banks is bank of america", "3 0 0 3", "5 0 0 0"],
    ])("lists its words only where they stand together: %s", async (hyp, ...counts) => {
      expect(await countsFor(hyp, {}, { keywords: ['["bank of america"]'] })).toEqual(counts);
    });

    it.each([
      "bank of america\nzelda\n",
      "\ufeff bank  of\u00a0america \r\n\r\n",
      "zelda, bank of america",
      "zelda\tbank of america\t\n",
      '"bank of america";\n',
      '[\n  "zelda",\n  "bank of america"\n]\n',
      "['zelda',\n 'bank of america']\n",
      "[\n 'bank of america',\n 'zelda'\n]\n",
    ])("reads it from the file %j", async (list) => {
      expect(await countsFor(said, { keywords_file: join(folderWith({ list }), "list") })).toEqual([
        "3 0 0 0",
        "5 0 0 0",
      ]);
    });

    it("takes an utterance's list without commas for words, and cleans a phrase as a whole", async () => {
      expect(await countsFor(said, {}, { keywords: ["bank of america"] })).toEqual(["4 0 0 0", "4 0 0 0"]);
      expect(await countsFor(said, { clean_types: "basic" }, { keywords: ["Bank-of-America"] })).toEqual([
        "3 0 0 0",
        "5 0 0 0",
      ]);
    });

    it("refuses one past the limit", async () => {
      await expect(countsFor(said, {}, { keywords: [`${"a ".repeat(101)},b`] })).rejects.toThrow("limit of 100 words");
    });

    it.each([
      ["bank\nof\n", /^sha256:\w+$/],
      ["bank of\n", /^sha256:\w+ with phrases$/],
    ])("signs the file %j as the first release did only if it has none", async (list, signature) => {
      const config = "metrics: [{metric: {_target_: KeywordWER, keywords_file: data/list}, inputs: [ref, hyp]}]";
      const cwd = folderWith(recipe(config, { "data/list": list, "ref.scp": scp(said), "hyp.scp": scp("bank") }));
      const { results } = await measure({ cwd, env: {} });
      expect(results[0].signature?.settings.keywords_file).toMatch(signature);
      expect((await merge(["exp"], { cwd, env: {}, shards: 1, outputDir: "out" })).results).toEqual(results);
    });
  });

  it("has no value when no keyword is spoken", async () => {
    const metric = await scored(new KeywordWER(), ref, hyp, { keywords: ["", "other"] });
    expect(() => metric.compute()).toThrow("no tokens for B_WER");
  });
});

describe("alignment files", () => {
  it("mark each kind of error", async () => {
    expect(await alignmentOf(new WER(), "please turn the lights off", "turn the light off now")).toEqual([
      "REF: please turn the lights off ***",
      "HYP: ****** turn the  light off now",
      "          D               S       I",
    ]);
  });

  it("line up wide characters", async () => {
    expect(await alignmentOf(new CER(), "今天a很好", "今日中很")).toEqual([
      "REF: 今天 a很好",
      "HYP: 今日中很**",
      "        S S   D",
    ]);
  });

  it("show control characters instead of obeying them", async () => {
    expect(await alignmentOf(new WER(), "a\x1b[2J b", "a\x1b[2J \x07")).toEqual([
      "REF: a␛[2J b",
      "HYP: a␛[2J ␇",
      "           S",
    ]);
  });

  it.each([WER, CER])("wrap a long row and lose nothing (%#)", async (Metric) => {
    const ref = Array.from({ length: 900 }, (_, at) => ["word", "长句", "é", "x"][at % 4] + (at % 7));
    const hyp = ref.flatMap((word, at) => (at % 31 === 0 ? [] : at % 37 === 0 ? [word, "more"] : word));
    const lines = await alignmentOf(new Metric(), ref.join(" "), hyp.join(" "));
    const side = (label: string) => lines.filter((line) => line.startsWith(label));
    const letters = (text: string[]) => text.join("").replace(/REF:|HYP:|[ *]/g, "");
    expect(Math.max(...lines.map(displayWidth))).toBeLessThanOrEqual(120);
    expect(side("REF").map(displayWidth)).toEqual(side("HYP").map(displayWidth));
    expect([letters(side("REF")), letters(side("HYP"))]).toEqual([ref.join(""), hyp.join("")]);
  });
});

describe("warnings", () => {
  it.each([
    [scp("GO LEFT", "STOP"), scp("go left", "stop"), {}, /^WER, CER on test: .* different case/],
    [scp("ИДИ"), scp("иди"), {}, /different case/],
    [scp("今天天气很好"), scp("今天天气真好"), {}, /^WER on test: .* no spaces/],
    [
      scp("A B C"),
      scp("A B C"),
      { metrics: ["ter"], bpemodel: ABC_MODEL },
      /^TER on test: \d+% of the reference pieces are unknown/,
    ],
    [
      scp("a b", ""),
      scp("a b", "c"),
      { metrics: ["wer"] },
      /in 1 of 2 utterances \(u2\) .* `scoring: espnet` would give WER 33.33, not 50.00/,
    ],
    [scp("é b"), scp("e\u0301 b"), { metrics: ["wer"], scoring: "espnet" }, /standard` would give WER 0.00, not 50.00/],
    [
      scp("今天下雨了", "好"),
      scp("今 天 下 雨 了", "好"),
      { metrics: ["cer"] },
      /in 1 of 2 .*\(u1\) .*`spaces: false`/,
    ],
    [scp("a", "किताब"), scp("a", "कातिब"), { cleanTypes: ["whisper_basic"] }, /^WER, CER .*\(u2\) .*combining marks/],
  ])("say when a score may mislead (%#)", async (ref, hyp, options, warning) => {
    const report = await score("ref", "hyp", { cwd: folderWith({ ref, hyp }), ...options } as any);
    expect(report.warnings).toEqual([expect.stringMatching(warning)]);
  });

  it.each([
    [scp("Go left", "今天 天气 很好", "a"), scp("Go right", "今天 天气", ""), { metrics: ["wer"] }],
    [scp("go  left", "e\u0301 a"), scp("go lift", "e\u0301 b"), { metrics: ["wer"] }],
    [scp("今天 天气很好很好很好"), scp("今天 天气很好很好很好"), {}],
    [scp("我要 coffee 吗"), scp("我要 copy 吗"), { metrics: ["cer"] }],
    [scp("l'été e\u0301"), scp("l'ete e"), { cleanTypes: ["whisper_basic"] }],
  ])("stay quiet where the score is not moved (%#)", async (ref, hyp, options) => {
    expect((await score("ref", "hyp", { cwd: folderWith({ ref, hyp }), ...options } as any)).warnings).toEqual([]);
  });

  it("name the same utterance in any order of rows, and from shards", async () => {
    const rows = madeUpRows(2500).map((row) => ({ ...row, hyp: row.id === "utt-0" ? row.ref : row.ref.toUpperCase() }));
    const parts = { all: rows, turned: rows.toReversed(), a: rows.slice(1500), b: rows.slice(0, 1500) };
    const files = Object.entries(parts).map(([name, part]) => testSetFiles(`${name}/test`, part));
    const cwd = folderWith(Object.assign({}, ...files));
    const reports = [];
    for (const inferenceDir of Object.keys(parts)) reports.push(await measure({ cwd, env: {}, inferenceDir }));
    const merged = await merge(["a", "b"], { cwd, env: {}, shards: 2, outputDir: "merged" });
    expect(merged.warnings[0]).toMatch(/in 2,\d+ of 2,500 utterances \(such as utt-1\)/);
    expect([reports[0].warnings, reports[1].warnings]).toEqual([merged.warnings, merged.warnings]);
  });

  it("give a count without an id from format 1's tallies", () => {
    expect(doubtsFrom({ caseErrorRows: 4, disputedRows: 2 }, 10)).toEqual([
      { message: expect.stringMatching(/^in 4 of 10 utterances the first error/) },
    ]);
  });
});

describe("a reference that says to ignore its segment", () => {
  const [ref, hyp] = [
    ["go left", " IGNORE_TIME_SEGMENT_in_scoring "],
    ["go lift", "thank you very much"],
  ];

  it("scores nothing under the standard rules, whatever the cleaner", async () => {
    for (const clean_types of [[], ["basic"]] as const)
      expect(Object.values((await scored(new WER({ clean_types }), ref, hyp)).state())).toEqual([1, 1, 0, 0]);
    expect((await scored(new CER(), ref, hyp)).compute()).toEqual({ CER: 14.29 });
  });

  it.each(["espnet", "sclite"] as const)("is a word under %s's", async (scoring) => {
    expect(Object.values((await scored(new WER({ scoring }), ref, hyp)).state())).toEqual([1, 2, 0, 3]);
  });

  it("is marked in the stored rows, also when merged with a shard that has none", async () => {
    const cwd = folderWith({
      "a/test/ref.scp": "u0 stop\n",
      "a/test/hyp.scp": "u0 stop\n",
      "b/test/ref.scp": scp(...ref),
      "b/test/hyp.scp": scp(...hyp),
    });
    for (const inferenceDir of ["a", "b"]) await measure({ cwd, env: {}, inferenceDir });
    await merge(["a", "b"], { cwd, env: {}, shards: 2, outputDir: "merged" });
    const marksIn = (folder: string) =>
      readRun(join(cwd, folder), "").metrics[0].measurements[0].rows?.digests[REVISED];
    expect(["a", "merged"].map(marksIn)).toEqual([undefined, Uint32Array.of(0, 0, 1)]);
  });
});

it("finds a row past its limit without aligning, counting the tokens that it would score", () => {
  const batch = { ref: TextColumn.from(["a", "a"]), hyp: TextColumn.from(["b", "a ".repeat(1_000_001)]) };
  expect(() => new CER().checkBatch(batch)).toThrow("limit of 2,000,000 tokens");
  expect(() => new CER({ spaces: false }).checkBatch(batch)).not.toThrow();
  expect(() => new WER().checkBatch(batch)).not.toThrow();
});

it("refuses an utterance past the limit, and scores one of a million tokens", () => {
  const metric = new CER();
  expect(() => metric.update({ ref: ["a"], hyp: ["a".repeat(2_000_001)] })).toThrow("limit of 2,000,000 tokens");
  metric.update({ ref: [`x${"ab".repeat(500_000)}x`], hyp: [`y${"ab".repeat(500_000)}`] });
  expect(metric.state()).toEqual({ hits: 1_000_000, substitutions: 1, deletions: 1, insertions: 0 });
});

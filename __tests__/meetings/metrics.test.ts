import { join } from "node:path";
import { distance } from "fastest-levenshtein";
import { describe, expect, it } from "vitest";
import { CpCER, CpWER, TcpCER, TcpWER } from "../../src/metrics/meetings/cpwer.js";
import { CtmWER } from "../../src/metrics/meetings/ctm-wer.js";
import { DER } from "../../src/metrics/meetings/der.js";
import { SegmentWER } from "../../src/metrics/meetings/segment-wer.js";
import { randomFrom } from "../align/pairs.js";
import { folderWith } from "../support/files.js";
import { measured, segmentsOf } from "./support.js";

const linesOf = (prefix: string, lines: string[]) => lines.map((line) => `${prefix} ${line}\n`).join("");
/** Each line is `channel speaker start end words`. */
const stm = (...lines: string[]) => segmentsOf("a.stm", linesOf("rec", lines));
const ctm = (...lines: string[]) => segmentsOf("a.ctm", linesOf("rec", lines));
/** One word each tenth of a second. */
const spoken = (text: string) => ctm(...text.split(" ").map((word, at) => `1 ${at / 10} 0.1 ${word}`));

async function rateOf(metric, ref, hyp) {
  await measured(metric, ref, hyp);
  return Object.values(metric.compute())[0];
}

describe("cpWER", () => {
  it("is 0 for a perfect transcript with other labels, and tells who was paired and when they spoke", async () => {
    const ref = stm("1 A 0 1 good morning", "1 A 1 2 all", "1 B 2 3 hello");
    const { columns, detail } = await measured(new CpWER(), ref, stm("1 B 0 2 good morning all", "1 A 2 3 hello"));
    expect(columns).toMatchObject({ hits: 4, substitutions: 0, deletions: 0, insertions: 0, speaker_errors: 0 });
    expect(detail).toEqual({
      ref: "A | B",
      hyp: "B | A",
      pairs: [
        { ref: "A", hyp: "B", errors: 0, size: 3 },
        { ref: "B", hyp: "A", errors: 0, size: 1 },
      ],
      timeline: {
        ref: [
          { speaker: "A", times: [0, 2] },
          { speaker: "B", times: [2, 3] },
        ],
        hyp: [
          { speaker: "B", times: [0, 2] },
          { speaker: "A", times: [2, 3] },
        ],
      },
    });
  });

  it.each([CpWER, TcpWER])("tells wrong speakers from wrong words", async (Metric) => {
    const ref = stm("1 A 0 3 a b c", "1 B 3 5 d e");
    const { columns, detail } = await measured(new Metric(), ref, stm("1 x 0 3 a b z", "1 x 3 5 d e"));
    expect(columns).toMatchObject({
      substitutions: 1,
      deletions: 2,
      insertions: 2,
      speaker_errors: 4,
      missed_speakers: 1,
    });
    expect(detail.pairs[1]).toEqual({ ref: "B", hyp: null, errors: 2, size: 2 });
  });

  it("finds the pairing that trying every one finds", async () => {
    const random = randomFrom(1);
    const least = ([ref, ...rest]: string[], hyps: string[]): number =>
      ref === undefined
        ? 0
        : Math.min(...hyps.map((hyp, at) => distance(ref, hyp) + least(rest, hyps.toSpliced(at, 1))));
    for (let run = 0; run < 150; run++) {
      const text = () => Array.from({ length: random(25) }, () => "abcd"[random(4)]).join("");
      const sides = [0, 1].map(() => Array.from({ length: 1 + random(6) }, text));
      const [ref, hyp] = sides.map((texts) =>
        texts.map((letters, speaker) => ({ speaker, words: [...letters].join(" ") })),
      );
      const { columns } = await measured(new CpWER(), ref, hyp);
      const [refs, hyps] = sides.map((texts) =>
        Array.from({ length: Math.max(ref.length, hyp.length) }, (_, at) => texts[at] ?? ""),
      );
      expect(columns.substitutions + columns.deletions + columns.insertions).toBe(least(refs, hyps));
    }
  });

  it("needs no times, where tcpWER does", async () => {
    const segments = [{ speaker: 0, words: "a b" }];
    expect(await rateOf(new CpWER(), segments, [{ speaker: 1, words: "a" }])).toBe(50);
    await expect(rateOf(new TcpWER(), segments, segments)).rejects.toThrow(
      "for tcpWER, every segment of this recording needs a start",
    );
  });

  it("cleans each segment, reads any Unicode form as one, and warns of capitals", async () => {
    const [ref, hyp] = [stm("1 A 0 1 CAFÉ, PLEASE!"), stm("1 A 0 1 cafe\u0301 please")];
    expect(await rateOf(new CpWER({ clean_types: "basic" }), ref, hyp)).toBe(0);
    expect(await rateOf(new CpWER(), stm("1 A 0 1 café please"), hyp)).toBe(0);
    expect((await measured(new CpWER(), ref, hyp)).doubts).toEqual([{ message: expect.stringContaining("capitals") }]);
    expect(() => new CpWER({ clean_types: "basic" }).update({ ref: [ref], hyp: [hyp] })).toThrow("await its prepare()");
  });

  it("counts a label as a word, as meeteval does, and says so", async () => {
    const { columns, doubts } = await measured(new CpWER(), stm("1 A 0 1 <o,f0> a"), stm("1 A 0 1 a"));
    expect([columns.deletions, doubts]).toEqual([1, [{ message: expect.stringContaining("1 label") }]]);
  });

  it.each([CpCER, TcpCER])("counts code points without spaces", async (Metric) => {
    expect(await rateOf(new Metric(), stm("1 A 0 1 早上 好𠮷"), stm("1 B 0 1 早上坏𠮷"))).toBe(25);
  });

  it("warns of text without spaces", async () => {
    const segments = stm("1 A 0 1 今天天气很好");
    expect((await measured(new CpWER(), segments, segments)).doubts).toEqual([
      { message: expect.stringContaining("cpCER") },
    ]);
  });
});

it("tcpWER matches a word only within the collar, 5 s by default, and touching is not enough", async () => {
  const ref = stm("1 A 0 1 a");
  expect(await rateOf(new TcpWER(), ref, stm("1 A 5.9 6 a"))).toBe(0);
  expect(await rateOf(new TcpWER(), ref, stm("1 A 5.9 6.1 a"))).toBe(200);
  expect(await rateOf(new TcpWER({ collar: 0.2 }), stm("1 A 0 0.1 a"), stm("1 A 0.3 0.3 a"))).toBe(200);
});

describe.each([CpWER, TcpWER, DER])("a metric that pairs speakers", (Metric) => {
  const meeting = (speakers: number, rename: (speaker: number) => number) =>
    Array.from({ length: 4 * speakers }, (_, at) => ({
      start: at,
      end: at + 1,
      speaker: `s${rename(at % speakers)}`,
      words: `w${at} and`,
    }));

  it("pairs 50 of them", async () => {
    const { detail } = await measured(
      new Metric(),
      meeting(50, (at) => at),
      meeting(50, (at) => (7 * at + 3) % 50),
    );
    expect(detail.pairs.map(({ hyp }) => hyp)).toEqual(Array.from({ length: 50 }, (_, at) => `s${(7 * at + 3) % 50}`));
  });

  it("scores a segment whatever other keys it has", async () => {
    expect(await rateOf(new Metric(), stm("1 A 0 1 a"), [{ ...stm("1 A 0 1 a")[0], type: "speech" }])).toBe(0);
  });

  it("refuses more than its limit", async () => {
    const crowd = meeting(501, (at) => at);
    await expect(rateOf(new Metric(), crowd, crowd)).rejects.toThrow("over the limit of 250,000 pairs");
  });

  it("gives 100 for no hypothesis, and no value for no reference", async () => {
    expect(await rateOf(new Metric(), stm("1 A 0 1 a"), [])).toBe(100);
    await expect(rateOf(new Metric(), [], stm("1 A 0 1 a"))).rejects.toThrow("so it has no value");
  });

  it.each([
    [[null], "each segment must be an object"],
    [[{ start: 2, end: 1, speaker: "A", words: "a" }], "the end not before the start"],
    [[{ start: "0", end: 1, speaker: "A", words: "a" }], "a start and an end in seconds"],
    [[{ start: 0, end: 1, words: "a" }], "needs a speaker"],
  ])("refuses the segments %j", async (hyp, message) => {
    await expect(rateOf(new Metric(), stm("1 A 0 1 a"), hyp)).rejects.toThrow(message);
  });
});

describe("DER", () => {
  const rttm = (...lines: string[]) =>
    segmentsOf(
      "a.rttm",
      lines.map((line) => line.replace(/^(\S+) (\S+ \S+ \S+) (\S+)$/, "$1 rec $2 <NA> <NA> $3 <NA>\n")).join(""),
    );
  const uem = (text: string) => join(folderWith({ "a.uem": text }), "a.uem");

  it("has three parts", async () => {
    const [ref, hyp] = [stm("1 A 0 10", "1 B 10 14"), stm("1 x 1 12", "1 y 12 17")];
    const { columns, detail } = await measured(new DER(), ref, hyp);
    expect(columns).toEqual({ scored: 14, missed: 1, false_alarm: 3, confusion: 2 });
    expect(detail.pairs).toEqual([
      { ref: "A", hyp: "x", shared: 9 },
      { ref: "B", hyp: "y", shared: 2 },
    ]);
  });

  it("by md-eval's rules scores each channel, and counts those that one side lacks", async () => {
    const [ref, hyp] = [stm("A A 0 10", "b B 0 5"), stm("a x 0 10", "c y 0 5")];
    const { columns, doubts } = await measured(new DER({ scoring: "md-eval" }), ref, hyp);
    expect(columns).toEqual({ scored: 15, missed: 5, false_alarm: 0, confusion: 0 });
    expect(doubts.map(({ message }) => message.split(",")[0])).toEqual([
      "the hypothesis lacks 1 channel of the reference",
      "the reference lacks 1 channel of the hypothesis",
    ]);
    expect(await rateOf(new DER(), ref, hyp)).toBe(0);
  });

  it("by md-eval's rules leaves out NOSCORE, and NON-LEX with the silence around it", async () => {
    const ref = rttm("SPEAKER 1 0 20 A", "NOSCORE 1 2 3 A", "LEXEME 1 9 0.75 A", "NON-LEX 1 10 1 A");
    expect((await measured(new DER({ scoring: "md-eval" }), ref, [])).columns.scored).toBe(20 - 3 - 1.75);
    expect((await measured(new DER(), ref, [])).columns.scored).toBe(20);
  });

  it("refuses a recording or a channel that the UEM lacks", async () => {
    const ref = stm("1 A 0 10");
    await expect(rateOf(new DER({ uem: uem("other 1 0 5") }), ref, ref)).rejects.toThrow("the UEM has no line");
    await expect(rateOf(new DER({ uem: uem("rec 2 0 5"), scoring: "md-eval" }), ref, ref)).rejects.toThrow(
      "the UEM has no line",
    );
  });

  it("distrusts an hour without an error", async () => {
    const ref = stm("1 A 0 3600");
    expect((await measured(new DER(), ref, ref)).doubts).toMatchObject([
      { tooGood: "unless the baseline was as good" },
    ]);
  });
});

describe("the WER of a CTM", () => {
  it("reads optional words and fragments only when asked", async () => {
    const [ref, hyp] = [stm("1 A 0 9 <o> (uh) th- { cat / dog } ran"), spoken("THE dog ran")];
    expect(await rateOf(new CtmWER(), ref, hyp)).toBe(50);
    expect(await rateOf(new CtmWER({ optional_words: true }), ref, hyp)).toBe(25);
    expect(await rateOf(new CtmWER({ optional_words: true, fragments: true }), ref, hyp)).toBe(0);
  });

  it("keeps the markup through a cleaner", async () => {
    const metric = new CtmWER({ optional_words: true, fragments: true, clean_types: "basic" });
    const ref = stm("1 A 0 9 (Uh,) Th- { cat, / ... } ran. {a/@}");
    expect((await measured(metric, ref, spoken("the, ran!"))).columns).toMatchObject({ hits: 3, wrong_segments: 0 });
  });

  it("gives a word in a gap to the next segment, and shows the segments that are wrong", async () => {
    const { detail } = await measured(
      new CtmWER(),
      stm("1 A 0 1 a", "1 A 5 6 b"),
      ctm("1 0 1 a", "1 1 1 x", "1 5 1 b"),
    );
    expect(detail).toEqual({ ref: "b", hyp: "x b" });
  });

  it("counts a channel that the CTM lacks as deletions, and refuses one that the STM lacks", async () => {
    const { columns, doubts } = await measured(new CtmWER(), stm("1 A 0 1 a", "2 B 0 1 b c"), spoken("a"));
    expect([columns.deletions, doubts]).toEqual([2, [{ message: expect.stringContaining("lacks 1 channel") }]]);
    await expect(rateOf(new CtmWER(), stm("A A 0 1 a"), spoken("a"))).rejects.toThrow(
      "a channel that the reference lacks",
    );
  });

  it.each(["{ a / b", "a }", "{ a / }", "{ / a }", "a{ b / c }"])("refuses the alternation %s", async (text) => {
    await expect(rateOf(new CtmWER(), stm(`1 A 2.5 3 ${text}`), [])).rejects.toThrow("starts at 2.5 s has a malformed");
  });
});

describe("the WER of two STM files", () => {
  it("compares each channel's words in time order, whatever the segments and speakers", async () => {
    const ref = stm("1 B 2 3 c", "1 A 0 2 <o,f0> a b", "2 C 0 1 d");
    expect(await rateOf(new SegmentWER(), ref, stm("1 x 0 1 a", "1 x 1 3 b c", "2 x 0 1 d"))).toBe(0);
    expect(await rateOf(new SegmentWER(), ref, stm("1 x 0 3 a b c d", "2 x 0 1"))).toBe(50);
  });

  it("leaves out an ignored segment, with what was recognised in it", async () => {
    const ref = stm("1 A 0 1 a", "1 gap 1 5 ignore_time_segment_in_scoring", "1 A 5 6 b");
    expect(await rateOf(new SegmentWER(), ref, stm("1 x 0 1 a", "1 x 2 3 music", "1 x 5 6 c"))).toBe(50);
  });
});

it.each([
  [() => new CtmWER({ glm: "en.glm" } as never), "GLM files are not read"],
  [() => new CtmWER({ characters: true } as never), "sclite's character mode"],
  [() => new TcpWER({ hyp_pseudo_word_timing: "full_segment" } as never), "default word timings"],
  [() => new CpWER({ collar: 5 } as never), 'CpWER has no option "collar"'],
  [() => new TcpWER({ collar: -1 }), "collar must be the seconds on each side"],
  [() => new DER({ scoring: "mdeval" } as never), "Did you mean"],
])("refuses an option by name: %#", (make, message) => expect(make).toThrow(message));

import fc from "fast-check";
import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { compareRuns } from "../../src/compare/comparison.js";
import { inRanges } from "../../src/compare/ranges.js";
import { compareSlices, sliceChanges } from "../../src/compare/slices.js";
import { changeFinding } from "../../src/gate/regression.js";
import { resultOf } from "../../src/report/build.js";
import { slicesOf } from "../../src/report/build-slices.js";
import { sliceBlocks, slicesInMarkdown } from "../../src/report/slice-lines.js";
import { unpainted } from "../../src/report/text-layout.js";
import { detailFields } from "../../src/run/stored/detail.js";
import { pair, rows } from "../gate/runs.js";
import { read } from "../support/scoring.js";
import { hasShared, shared } from "../support/shared.js";
import { alone, compared, rowMetric, scored } from "./runs.js";

const round = (figure: number) => Number(figure.toFixed(3));
const withSlices = (comparison, ...by: string[]) => ({ ...resultOf(comparison), ...slicesOf(comparison, by, round) });
const numberOf = (id: string) => Number(id.slice(1));
const ACCENT = { accent: (id) => ["irish", "welsh", "scots"][numberOf(id) % 3] };
const CANVAS = { columns: 100, paint: unpainted };

describe("ranges", () => {
  function sliced(values: (string | number)[], name = "duration") {
    const names = [...new Set(values.map(String))];
    const result = inRanges(name, { names, ofRow: Uint32Array.from(values, (value) => names.indexOf(String(value))) });
    return { ...result, of: Array.from(result.ofRow, (index) => result.names[index]) };
  }
  const upTo = (count: number, value = (at: number): string | number => at) =>
    Array.from({ length: count }, (_, at) => value(at));

  it("have round ends, and leave other values apart", () => {
    const { names, of } = sliced([...upTo(250, (at) => at / 10), "NA"]);
    expect(names).toEqual(["under 5", "5 to under 10", "10 to under 15", "15 to under 20", "20 and over", "NA"]);
    expect([of[49], of[50], of[250]]).toEqual(["under 5", "5 to under 10", "NA"]);
  });

  it.each([
    ["few numbers", "snr", upTo(12)],
    ["speakers", "speaker", upTo(40)],
    ["ids", "client_id", upTo(40)],
    ["ids in camel case", "fileId", upTo(40)],
    ["codes", "zip", upTo(40, (at) => `0${at}`)],
    ["mostly words", "title", upTo(60, (at) => (at < 15 ? at : `t${at}`))],
  ])("are not made of %s", (_, name, values) => {
    expect(sliced(values, name).of).toEqual(values.map(String));
  });

  it("hold each number that their name says, are never empty, and ignore the order of rows", () => {
    const number = fc.oneof(
      fc.integer({ min: -30, max: 3000 }),
      fc.double({ min: -1e6, max: 1e6, noNaN: true }).map((it) => +it.toFixed(4) + 0),
    );
    const property = fc.property(
      fc.uniqueArray(number, { minLength: 13 }),
      fc.nat(200),
      fc.nat(12),
      (distinct, copies, which) => {
        const values = [...distinct, ...Array(copies).fill(distinct[which])];
        const { names, of } = sliced(values);
        expect(new Set(of)).toEqual(new Set(names));
        expect(names.length).toBeGreaterThan(1);
        expect(sliced(values.toReversed()).of.reverse()).toEqual(of);
        for (const [at, name] of of.entries()) {
          const [from, to] = [
            /^(\S+) (to|and)/.exec(name)?.[1] ?? -Infinity,
            /under (\S+)/.exec(name)?.[1] ?? Infinity,
          ];
          expect(values[at] >= Number(from) && values[at] < Number(to)).toBe(true);
        }
      },
    );
    fc.assert(property, { seed: 4, numRuns: 200 });
  });
});

describe("a slice's change", () => {
  const before = rows(300, (row) => (row * 7) % 5);
  // One accent loses what the others gain.
  const after = rows(300, (row) => ((row * 7) % 5) + (row % 5 === 0 ? 0 : row % 3 === 0 ? 2 : -1));

  it("is that of a test set with only its rows", async () => {
    const [whole] = await compared(pair(before.toReversed(), after), ACCENT);
    const irish = (list) => list.filter((_, row) => row % 3 === 0);
    const [only] = await compared(pair(irish(before), irish(after)));
    const [slice] = compareSlices(whole, "accent")?.slices ?? [];
    expect([whole.change?.delta, slice.name, slice.change?.delta]).toEqual([0, "irish", 16]);
    expect(slice.change?.noise?.interval(0.99)).toEqual(only.change?.noise?.interval(0.99));
    expect(slice.valueInterval()).toEqual(only.valueInterval());
  });

  it("fails a regression gate that the whole passes, at a level corrected for the slices", async () => {
    const [whole] = await compared(pair(before, after), ACCENT);
    const { changes = [], confidence } = sliceChanges(whole, "accent", { confidence: 0.95 }) ?? {};
    const gate = { metric: "WER", max_regression: 0.5, confidence };
    expect(confidence).toBe(0.9833);
    expect(changes.map(({ change }) => changeFinding(gate, whole, change).status)).toEqual([
      "failed",
      "passed",
      "passed",
    ]);
    expect(sliceChanges(whole, "accent", { minTokens: 1001 })?.changes).toEqual([]);
  });

  it("can be had for one kind of error, and for each utterance", async () => {
    const [whole] = await compared(pair(before, after), ACCENT);
    const deltas = (comparison, by) =>
      sliceChanges(comparison, by, {})?.changes.map(({ change }) => round(change.delta));
    expect(deltas(whole.of("insertions"), "accent")).toEqual([0, 0, 0]);
    expect(deltas(whole, "utterance")?.slice(0, 4)).toEqual([0, -10, -10, 20]);
  });

  it("leaves out added rows, which still count in the value", async () => {
    const attributes = { part: (id) => (numberOf(id) < 45 ? "old" : "added") };
    const [whole] = await compared(
      pair(
        rows(40, () => 1),
        rows(50, (row) => (row < 40 ? 2 : 9)),
      ),
      attributes,
    );
    expect(withSlices(whole, "part").slices?.part).toMatchObject([
      { name: "old", utterances: 45, value: 27.78, baseline: { value: 10, delta: 10 } },
      { name: "added", utterances: 5, value: 90, baseline: undefined },
    ]);
    expect(sliceChanges(whole, "part", { confidence: 0.95 })).toMatchObject({
      changes: [{ name: "old" }],
      confidence: 0.95,
    });
  });

  it("sees new words on silence", async () => {
    const silence = (hyp) => [...rows(3), { id: "u3", speaker: "s", ref: "", hyp }];
    const [whole] = await compared(pair(silence(""), silence("thank you")), {
      kind: (id) => (id === "u3" ? "silence" : "speech"),
    });
    const { change } = sliceChanges(whole, "kind", {})?.changes[1] ?? ({} as any);
    expect(changeFinding({ metric: "WER", max_regression: 1, confidence: 0.95 }, whole, change).status).toBe("failed");
    expect(withSlices(whole, "kind").slices?.kind[0]).toMatchObject({
      name: "silence",
      value: undefined,
      errors: 2,
      tokens: 0,
    });
  });

  it("names a slice that has lost its value", async () => {
    const mute = rows(30).map((row, at) => (at % 3 === 1 ? { ...row, hyp: "" } : row));
    const [whole] = await compared(pair(rows(30), mute, rowMetric("same / said")), ACCENT);
    expect(sliceChanges(whole, "accent", {})).toMatchObject({
      changes: [{ name: "irish" }, { name: "scots" }],
      lost: ["welsh"],
    });
  });

  it("is undefined without a baseline or the attribute", async () => {
    const root = pair(before, after);
    expect(sliceChanges((await alone(root, ACCENT))[0], "accent", {})).toBeUndefined();
    expect(sliceChanges((await compared(root))[0], "accent", {})).toBeUndefined();
  });
});

describe("slices in a report", () => {
  const root = () =>
    pair(
      rows(90, () => 1),
      rows(90, (row) => 1 + (row % 3) * (row % 2)),
    );

  it("come worst first, and read back", async () => {
    const detail = slicesOf((await alone(root(), ACCENT))[0], ["accent", "absent"], round);
    expect(detail.slices?.accent.map(({ name, value }) => [name, value])).toEqual([
      ["scots", 20],
      ["welsh", 15],
      ["irish", 10],
    ]);
    expect(z.parse(z.object(detailFields), JSON.parse(JSON.stringify(detail)))).toEqual(detail);
  });

  it("are cut to the worst, and say so", async () => {
    const result = withSlices(
      (
        await alone(
          pair(
            [],
            rows(230, (row) => +(row === 229)),
          ),
        )
      )[0],
      "utterance",
    );
    expect([result.slices?.utterance[0].name, result.slicesLeftOut]).toEqual(["u229", { utterance: 30 }]);
    expect(sliceBlocks(result, 10, CANVAS)[0].at(-1)).toBe("And 220 more.");
  });

  it("show in the terminal and in Markdown, with names as text", async () => {
    const result = withSlices(
      (await compared(root(), { accent: (id) => ["a", "b", "@c|\x1b"][numberOf(id) % 3] }))[0],
      "accent",
    );
    const [[title, heading, first]] = sliceBlocks(result, 2, CANVAS);
    expect([title, heading.split(/ {2,}/)]).toEqual([
      "WER on test by accent",
      ["Slice", "Utts", "Base", "Now", "Change", "95% interval", "Resampled", "Errors", "Ref size"],
    ]);
    expect(first).toMatch(/^@c\|␛ +30 +10\.00 +20\.00 +\+10\.00 +\[\+6\.\d\d, \+13\.\d\d\] +by utterance +60 +300$/);
    expect(slicesInMarkdown(result, 2)).toMatch(
      /^\| `@c¦␛` \| 30 \| 10\.00 \| 20\.00 .*\n\| b .*\n\nAnd 1 more\.\n\n$/m,
    );
  });

  it.skipIf(!hasShared)("give Earnings-21 by sector and by length", async () => {
    const folder = shared("corpora", "earnings21");
    const calls = read(folder, "metadata.csv")
      .split(/\r?\n/)
      .map((line) => line.split(","));
    const column = (fromEnd: number) => (id) => calls.find(([call]) => call === id)?.at(fromEnd) ?? "";
    const run = await scored(folder, "rev-kaldi", {
      sector: column(-4),
      seconds: (id) => calls.find(([call]) => call === id)?.[1] ?? "",
    });
    const { slices: { sector, seconds } = {} as any } = withSlices(compareRuns(run, undefined)[0], "sector", "seconds");
    expect([sector.at(-1), sector[0]]).toMatchObject([
      { name: "Conglomerate", value: 12.33 },
      { name: "Industrial Goods", value: 26.59 },
    ]);
    expect([seconds.length, seconds.reduce((sum, { utterances }) => sum + utterances, 0)]).toEqual([5, 44]);
  });
});

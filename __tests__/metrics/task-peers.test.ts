import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { MacroF1, UA, WA } from "../../src/metrics/labels/classification.js";
import { Accuracy, ClassificationReport } from "../../src/metrics/labels/language-id.js";
import { AUC, MAP } from "../../src/metrics/ranking/class-scores.js";
import { EER } from "../../src/metrics/ranking/eer.js";
import { MinDCF } from "../../src/metrics/ranking/min-dcf.js";
import { BLEU } from "../../src/metrics/translation/bleu.js";
import { ChrF } from "../../src/metrics/translation/chrf.js";
import { TranslationEditRate } from "../../src/metrics/translation/translation-edit-rate.js";
import { folderWith } from "../support/files.js";
import { peer } from "../support/shared.js";

const python = peer("python");
const script = fileURLToPath(new URL("task-peers.py", import.meta.url));
const scale = Number(process.env.FUZZ_TASKS ?? 1);

const sample = <T>(cases: fc.Arbitrary<T>, count: number) => fc.sample(cases, { seed: 1, numRuns: count * scale });
const listOf = <T>(item: fc.Arbitrary<T>, minLength: number, maxLength: number) =>
  fc.array(item, { minLength, maxLength, size: "max" });
const upTo = (max: number) => fc.noBias(fc.nat(max));

function ask(task: string, cases: object[]): any[] {
  const options = { input: JSON.stringify(cases), maxBuffer: 2 ** 30 };
  return JSON.parse(execFileSync(python as string, [script, task], options).toString());
}

const near = (value: number) => expect.closeTo(value, 9);

/** The unrounded scores of a batch, with each row counted as often as its weight says. */
async function exactly(metric: any, batch: object, weights?: number[]) {
  await metric.prepare();
  metric.update(batch);
  return weights ? metric.weigh(metric.allRows())(Float64Array.from(weights)) : metric.score(metric.columnTotals());
}

describe.skipIf(!python)("equals sacrebleu", { timeout: 120_000 }, () => {
  async function check(cases: { ref: string[]; hyp: string[]; tokenize: any }[]) {
    for (const [at, expected] of ask("translation", cases).entries()) {
      const { tokenize, ...batch } = cases[at];
      const ours = await exactly(new BLEU({ tokenize, lc_remove_punctuation: false }), batch);
      const wanted = Object.entries<number>(expected).map(([name, value]) => [name, near(value)]);
      expect(ours, JSON.stringify(cases[at])).toMatchObject(Object.fromEntries(wanted));
      expect(await exactly(new ChrF(), batch)).toEqual({ chrF2: near(expected.chrF2) });
      expect(await exactly(new TranslationEditRate(), batch)).toEqual({ MT_TER: near(expected.TER) });
    }
  }

  it("on awkward text, with each tokeniser", async () => {
    const pieces = [
      ..."aAb12.,-'$(€’“ßİΣé早上かな。𠀀😀٣    \t\u00a0\u3000",
      "&amp;",
      "&lt;",
      "&quot;",
      "<skipped>",
      "e\u0301",
    ];
    const rows = listOf(listOf(fc.tuple(...[0, 1].map(() => upTo(pieces.length - 1)), upTo(5)), 0, 40), 1, 5);
    const tokenize = fc.constantFrom("13a", "zh", "char", "intl", "none");
    await check(
      sample(fc.record({ rows, tokenize }), 200).map(({ rows, tokenize }) => ({
        ref: rows.map((row) =>
          row
            .map(([kept]) => pieces[kept])
            .join("")
            .trim(),
        ),
        hyp: rows.map((row) =>
          row
            .map(([kept, other, dice]) => pieces[dice ? kept : other])
            .join("")
            .trim(),
        ),
        tokenize,
      })),
    );
  });

  it("on moved phrases, and on lengths that reach the beam and the limit of tries", async () => {
    const words = (most: number) =>
      fc.tuple(upTo(40), listOf(upTo(999), 0, most)).map(([kinds, list]) => list.map((word) => word % (kinds + 2)));
    const moved = fc.tuple(words(90), upTo(90), upTo(90), upTo(30)).map(([ref, from, to, length]) => {
      const hyp = [...ref];
      hyp.splice(to, 0, ...hyp.splice(from, length));
      return [ref, hyp.slice(length % 4)];
    });
    const unrelated = [
      [14, 14],
      [45, 45],
      [160, 3],
      [3, 160],
      [90, 25],
    ].map(([ref, hyp]) => fc.tuple(words(ref), words(hyp)));
    const pairs = sample(fc.noBias(fc.oneof(moved, ...unrelated)), 90);
    await check(pairs.map(([ref, hyp]) => ({ ref: [ref.join(" ")], hyp: [hyp.join(" ")], tokenize: "none" })));
  });
});

describe.skipIf(!python)("equals scikit-learn", { timeout: 120_000 }, () => {
  it("on labels", async () => {
    const label = fc.constantFrom("a", "b", "7", "constructor", "__proto__", "é");
    const cases = sample(listOf(fc.tuple(label, label), 1, 30), 100).map((rows) => ({
      ref: rows.map(([ref]) => ref),
      hyp: rows.map(([, hyp]) => hyp),
    }));
    for (const [at, expected] of ask("labels", cases).entries()) {
      const [accuracy, precision, recall, f1] = expected.map(near);
      const metrics = [new WA(), new UA(), new MacroF1(), new Accuracy(), new ClassificationReport()];
      expect(await Promise.all(metrics.map((metric) => exactly(metric, cases[at])))).toEqual([
        { WA: accuracy },
        { UA: recall },
        { MacroF1: f1 },
        { MicroAccuracy: accuracy, MacroAccuracy: recall },
        { MacroPrecision: precision, MacroRecall: recall, MacroF1: f1 },
      ]);
    }
  });

  it("on resampled class scores with ties", async () => {
    const token_list = join(folderWith({ tokens: "a\nb\nc\n<unk>\n" }), "tokens");
    const row = fc.record({
      truth: listOf(upTo(1), 3, 3),
      scores: listOf(
        upTo(8).map((n) => n / 4 - 1),
        3,
        3,
      ),
      weight: upTo(2),
    });
    const both = [0, 1].map((first) => ({ truth: [first, 0, 1], scores: [0, 0, 0], weight: 1 }));
    const cases = sample(listOf(row, 0, 25), 60)
      .map((rows) => [...rows, ...both])
      .map((rows) => ({
        truth: rows.map((r) => r.truth),
        scores: rows.map((r) => r.scores),
        weights: rows.map((r) => r.weight),
      }));
    for (const [at, [precision, area]] of ask("class_scores", cases).entries()) {
      const { truth, scores, weights } = cases[at];
      const ref = truth.map((flags) => [..."abc"].filter((_, index) => flags[index]).join(" "));
      const batch = { ref, score: scores.map((list) => list.join(" ")) };
      expect(await exactly(new MAP({ token_list }), batch, weights)).toEqual({ mAP: near(precision) });
      expect(await exactly(new AUC({ token_list }), batch, weights)).toEqual({ AUC: near(area) });
    }
  });

  it("on trials, whole and resampled, from a few to several blocks", async () => {
    const row = fc.tuple(upTo(1), upTo(99_999), upTo(2));
    const shape = fc.record({
      rows: fc.noBias(fc.oneof(listOf(row, 0, 12), listOf(row, 600, 3500))),
      levels: fc.constantFrom(1, 3, 40, 100_000),
      lead: fc.constantFrom(0, 0.4, 0.97, 2, -2),
      prior: fc.constantFrom(0.05, 0.5, 0.9),
      isWhole: fc.boolean(),
    });
    const cases = sample(shape, 120).map(({ rows, levels, lead, prior, isWhole }) => {
      const all = [...rows, [0, 5, 1], [1, 7, 1]];
      const score = all.map(([label, level]) => ((level % levels) + Math.round((label * lead - 0.5) * levels)) / 7);
      return {
        label: all.map(([label]) => label),
        score,
        weights: all.map(([, , weight]) => (isWhole ? 1 : weight)),
        prior,
      };
    });
    for (const [at, [rate, cost]] of ask("trials", cases).entries()) {
      const { label, score, weights, prior } = cases[at];
      const batch = { label: label.map(String), score };
      expect(await exactly(new EER(), batch, weights)).toEqual({ EER: near(rate) });
      expect(await exactly(new MinDCF({ p_target: prior }), batch, weights)).toEqual({ minDCF: near(cost) });
    }
  });
});

import { cpSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { yardstickOf } from "../../src/baseline/yardstick.js";
import { compareRuns } from "../../src/compare/comparison.js";
import { rateFormula } from "../../src/compare/formula.js";
import { sizesOf } from "../../src/compare/sample.js";
import { percentiles } from "../../src/compare/statistics/draws.js";
import { intervalOf } from "../../src/compare/statistics/interval.js";
import { pairedDraws } from "../../src/compare/statistics/paired.js";
import { Random } from "../../src/compare/statistics/random.js";
import { assess } from "../../src/gate/assess.js";
import { countsTable, editRate, rateFrom } from "../../src/metrics/rate.js";
import { totalOf } from "../../src/metrics/table.js";
import type { Gate } from "../../src/plan/gates.js";
import { measurementOf } from "../../src/run/measurement.js";
import { StringTable } from "../../src/text/string-table.js";
import { cli } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { hasShared, shared } from "../support/shared.js";
import { config, run } from "./runs.js";

/** The figures in docs/gates.md are from GATE_TRIALS=4000. */
const TRIALS = Number(process.env.GATE_TRIALS ?? 200);
const SHAPES = [
  [40, 65],
  [20, 25],
  [500, 1],
].slice(0, process.env.GATE_TRIALS ? 3 : 1);

const units = (errors, tokens) => ({ errors: Uint32Array.from(errors), tokens: Uint32Array.from(tokens) });
const rate = editRate();

/** Errors are insertions here, so that a row may have more of them than tokens. */
function sampleOf({ errors, tokens }) {
  const table = countsTable(rate, Uint32Array.from([...errors].flatMap((count, row) => [tokens[row], 0, 0, count])));
  return { table, totals: totalOf(table), formula: rateFormula(rate), rate };
}
const eachRow = (sample) => ({
  by: "utterance",
  count: sample.table.size,
  ofRow: undefined,
  nameAt: String,
  sizes: sizesOf(sample),
});
const resample = (after, before) => pairedDraws(sampleOf(after), sampleOf(before), eachRow(sampleOf(after)));
const rateInterval = (rows) => intervalOf(sampleOf(rows), eachRow(sampleOf(rows))) ?? [];
const sum = (values) => values.reduce((total, value) => total + value, 0);

function errorsIn(tokens: number, rate: number, random: Random) {
  let errors = 0;
  for (let token = 0; token < tokens; token++) if (random.uniform() < rate) errors++;
  return errors;
}

/** Two systems that are equally good on average. Speakers differ in difficulty, and each suits one system better. */
function equalSystems(speakers: number, each: number, random: Random) {
  const ids = new StringTable();
  const ofRow = Uint32Array.from({ length: speakers * each }, (_, row) => Math.floor(ids.addText(`u${row}`) / each));
  const names = Array.from({ length: speakers }, (_, at) => `s${at}`);
  const utterances = { ids, attributes: new Map([["speaker", { names, ofRow }]]) };
  const lengths = ofRow.map(() => 5 + 30 * random.uniform());
  const difficulty = Array.from({ length: speakers }, () => 0.05 * Math.exp(0.5 * random.normal()));
  return [0, 1].map(() => {
    const rates = difficulty.map((rate) => rate * Math.exp(0.15 * random.normal()));
    const table = new Uint32Array(4 * ids.size);
    for (const [row, tokens] of lengths.entries()) {
      const errors = errorsIn(tokens, rates[ofRow[row]], random);
      table.set([tokens - errors, errors], 4 * row);
    }
    const rows = { utterances, digests: {}, table: countsTable(rate, table), tallies: {}, state: undefined };
    const scores = { WER: rateFrom(rate, totalOf(rows.table)) };
    const measurement = measurementOf(
      { inputs: [] },
      { testSet: "test", scores, rates: { WER: rate }, doubts: [] },
      rows,
    );
    const outputs = [{ name: "WER", higherIsBetter: false }];
    return {
      gates: [],
      metrics: [{ key: "WER", name: "WER", inputs: [], outputs, settings: {}, measurements: [measurement] }],
    } as any;
  });
}

it.each(SHAPES)("rarely fails equally good systems: %i speakers with %i utterances each", async (speakers, each) => {
  const random = new Random(1);
  const gates: Gate[] = [
    { metric: "WER", max_regression: 0, confidence: 0.95 },
    { metric: "WER", max_regression: 0 },
  ];
  const failures = [0, 0];
  for (let trial = 0; trial < TRIALS; trial++) {
    const [before, after] = equalSystems(speakers, each, random);
    const yardsticks = [yardstickOf(before)];
    const terms = {
      baseline: { run: before, label: "", yardsticks },
      yardsticks,
      failsClosed: true,
      pasts: new Map(),
      hasHistory: false,
    };
    const findings = assess({ ...after, gates }, compareRuns(after, before), terms);
    for (const at of [0, 1]) if (findings[at].status === "failed") failures[at]++;
  }
  if (process.env.GATE_TRIALS)
    console.log(
      speakers,
      each,
      failures.map((count) => (100 * count) / TRIALS),
    );
  expect(failures[0] / TRIALS).toBeLessThanOrEqual(0.06);
  expect(failures[1] / TRIALS).toBeGreaterThan(0.35);
});

it.each([
  ["many small changes", 0, 0],
  ["three outliers among them", 150, 0],
  ["references of other lengths", 0, 3],
])("agrees with drawing every utterance: %s", (_, outlier, stretch) => {
  const random = new Random(7);
  const count = 1200;
  const tokens = Array.from({ length: count }, () => 5 + Math.floor(30 * random.uniform()));
  const before = units(
    tokens.map((length) => errorsIn(length, 0.1, random)),
    tokens,
  );
  const after = units(
    tokens.map((length, row) => errorsIn(length, 0.11, random) + (row < 3 ? outlier : 0)),
    tokens.map((length) => length + Math.floor(stretch * random.uniform())),
  );
  const plain = Float64Array.from({ length: 10_000 }, () => {
    let [errorsAfter, tokensAfter, errorsBefore, tokensBefore] = [0, 0, 0, 0];
    for (let taken = 0; taken < count; taken++) {
      const row = Math.floor(random.uniform() * count);
      errorsAfter += after.errors[row];
      tokensAfter += after.tokens[row];
      errorsBefore += before.errors[row];
      tokensBefore += before.tokens[row];
    }
    return 100 * (errorsAfter / tokensAfter - errorsBefore / tokensBefore);
  }).sort();
  const [expected, found] = [plain, resample(after, before)].map((draws) => percentiles(draws, 0.95));
  for (const at of [0, 1]) expect(Math.abs(found[at] - expected[at])).toBeLessThan(0.03 * (expected[1] - expected[0]));

  const reversed = ({ errors, tokens: lengths }) => units(errors.toReversed(), lengths.toReversed());
  expect(percentiles(resample(reversed(after), reversed(before)), 0.95)).toEqual(found);
});

it("covers the true rate 95 times in 100, though errors cluster", () => {
  const random = new Random(3);
  const tokens = Array(40).fill(200);
  const covered = Array.from({ length: 1000 }, () => {
    const [low, high] = rateInterval(
      units(
        tokens.map((length) => errorsIn(length, 0.2 * random.uniform(), random)),
        tokens,
      ),
    );
    return Number(low <= 10 && 10 <= high);
  });
  expect(Math.abs(sum(covered) - 950)).toBeLessThan(20);
  expect(rateInterval(units(Array(40).fill(0), tokens))[1]).toBeCloseTo(0.046, 3);
});

describe.skipIf(!hasShared)("real systems", () => {
  it("exits 1 on a real regression, and shows what broke", () => {
    const [before, after] = ["b2-nnlm", "b1-rnnt"].map((system) => shared("corpora", "librispeech", system));
    const { status, stdout } = cli(folderWith(), ["compare", before, after, "--max_regression", "WER=0.5"]);
    expect(status).toBe(1);
    expect(stdout.split("\n")[0]).toContain("WER on test-clean rose by 0.86 points");
    expect(stdout).toContain("1995-1836-0014");
  });

  it.each([
    ["librispeech", "test-clean", "b2-nnlm", "b1-rnnt", 0.864, [0.731, 0.994], [0.677, 1.046], [435, 107]],
    ["librispeech", "test-clean", "s5-dbnnlm-100", "s5-dbnnlm-500", 0.112, [0.061, 0.166], [0.053, 0.175], [70, 31]],
    ["librispeech", "test-clean", "s2-wfst-100", "s1-dbrnnt-100", 0.044, [-0.039, 0.124], [-0.024, 0.113], [141, 118]],
    ["librispeech", "test-other", "s2-wfst-100", "s1-dbrnnt-100", 0.181, [0.056, 0.307], [0.038, 0.319], [286, 201]],
    ["earnings21", "calls", "rev-kaldi", "rev-espnet", 0.263, [-1.341, 1.472], undefined, [32, 12]],
  ])("%s %s: %s to %s", async (corpus, testSet, before, after, delta, byUtterance, bySpeaker, [worse, better]) => {
    const root = folderWith(config("{metric: WER, max_regression: 0, confidence: 0.95}"));
    for (const [folder, system] of [
      ["old", before],
      ["new", after],
    ]) {
      for (const file of ["ref.scp", "hyp.scp"])
        cpSync(shared("corpora", corpus, system, testSet, file), join(root, folder, testSet, file));
    }
    for (const [by, interval] of Object.entries({ utterance: byUtterance, speaker: bySpeaker })) {
      if (!interval) continue;
      if (by === "speaker")
        cpSync(shared("corpora", corpus, after, testSet, "utt2spk"), join(root, "new", testSet, "utt2spk"));
      const { passed, results } = await run(root, { baseline: "old", noAlignments: true, transcripts: "hide" });
      const found = results[0].baseline as any;
      expect(found).toMatchObject({ delta, by, explanation: { worse, better } });
      for (const at of [0, 1]) expect(Math.abs(found.interval[at] - interval[at])).toBeLessThan(bySpeaker ? 0.02 : 0.1);
      expect(passed).toBe(interval[0] < 0);
    }
  });
});

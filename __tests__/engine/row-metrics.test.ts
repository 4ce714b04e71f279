import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { type BaseMetric, compare, Field, measure, merge, RowMetric, WER, WeightedMetric } from "../../src/index.js";
import { messages, pair, rows, run, withErrors } from "../gate/runs.js";
import { viewIn } from "../report/pages.js";
import { cli } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { read, testSetFiles } from "../support/scoring.js";

const HEAD = 'import { BaseMetric, Field, RowMetric, WeightedMetric } from "speech-measure";\n';
const TEXTS = 'static inputs = [new Field("ref", "text"), new Field("hyp", "text")];';

const EXACT_MATCH = `${HEAD}export class M extends RowMetric {
  ${TEXTS}
  static outputs = [new Field("v", "number", { higherIsBetter: true })];
  row({ ref, hyp }) { return { same: Number(ref === hyp), all: 1 }; }
  score({ same, all }) { return { v: (100 * same) / all }; }
}`;

const recipeOf = (module: string, gates: string, inputs = "[ref, hyp]") => ({
  "m.ts": module,
  "conf/metrics.yaml": `inference_dir: new\nmetrics: [{metric: {_target_: ./m.ts#M}, inputs: ${inputs}}]\ngates: [${gates}]\n`,
});

/** Measures the rows of new/ in three shards, and merges them into merged/. */
async function mergedFromShards(cwd: string, options = {}) {
  const shards = ["s0", "s1", "s2"];
  for (const [at, shard] of shards.entries()) {
    for (const name of ["ref.scp", "hyp.scp", "utt2spk"]) {
      const lines = read(cwd, "new/test", name).trimEnd().split("\n");
      writeFiles(cwd, { [`${shard}/test/${name}`]: lines.filter((_, row) => row % 3 === at).join("\n") });
    }
    await run(cwd, { inferenceDir: shard, partial: true });
  }
  return merge(shards, { cwd, env: {}, shards: 3, outputDir: "merged", ...options });
}

describe("a metric of two functions", () => {
  it.each([
    [50, [40.03, 59.97]],
    [20, [72.02, 87.98]],
    [1, [97.02, 100]],
  ])("with %i of 100 wrong has Student's interval of a mean, within 100", async (wrong, interval) => {
    const [result] = (await run(pair([], withErrors(wrong), recipeOf(EXACT_MATCH, "")))).results;
    expect(result).toMatchObject({ value: 100 - wrong, intervalBy: "utterance" });
    for (const at of [0, 1]) expect(result.interval?.[at]).toBeCloseTo(interval[at], 1);
  });

  it("is gated with confidence and by speaker", async () => {
    const gates = "{metric: v, max_regression: 0, confidence: 0.95}, {metric: v, per: speaker, min: 90}";
    const judged = (before, after) => run(pair(before, after, recipeOf(EXACT_MATCH, gates)), { baseline: "old" });
    const churn = await judged(
      rows(400, (row) => +(row < 20)),
      rows(400, (row) => +(row >= 378)),
    );
    expect(churn).toMatchObject({ verdict: "passed", reason: expect.stringContaining("within noise") });
    expect(
      messages(
        await judged(
          rows(400),
          rows(400, (row) => +(row < 48 && row % 4 === 1)),
        ),
      ),
    ).toEqual([
      "v on test is 88 for speaker s1, below the minimum of 90.",
      expect.stringMatching(/fell by 3.00 points.*excludes zero/),
    ]);
  });

  it("names its worst utterances in the terminal and on the page, with their text only where that may be shown", () => {
    const cwd = pair(
      withErrors(2),
      rows(100, (row) => +(row > 0 && row < 4)),
      recipeOf(EXACT_MATCH, "{metric: v, max_regression: 0}"),
    );
    const { stdout } = cli(cwd, ["--baseline", "old", "--html"]);
    expect(stdout).toContain("v on test -1: 2 utterances worse, 1 better\n");
    expect(stdout).toMatch(/u2 {2}100 → 0\n {4}ref {2}row2 b .* j\n {4}old {2}row2 b .* j\n {4}new {2}row2 b .* x\n/);
    const { utterances, groupings } = viewIn(join(cwd, "new/report.html"));
    expect(utterances.map(({ id }) => id)).toEqual(["u2", "u3", "u1", "u0"]);
    expect(utterances[0].texts.new).toMatch(/ x$/);
    expect(groupings[0].slices[0]).toMatchObject({ name: "s2", before: 100, now: 96 });
    expect(cli(cwd, ["--baseline", "old", "--html", "--transcripts", "hide"]).stdout).not.toContain("row2");
    for (const file of ["report.html", "report.json", "measure-state.bin"])
      expect(read(cwd, "new", file)).not.toContain("row2");
  });

  it("gives the results of one run from three shards, on threads, and from stored results", async () => {
    const threaded = EXACT_MATCH.replace("static outputs", "static runsOnThreads = true; static outputs");
    const cwd = pair(
      withErrors(30, 3000),
      withErrors(90, 3000),
      recipeOf(threaded, "{metric: v, max_regression: 0, confidence: 0.9}"),
    );
    const { results, checks } = await run(cwd, { baseline: "old", outputDir: "whole" });
    expect(await mergedFromShards(cwd, { baseline: "old" })).toMatchObject({ results, checks });
    expect(JSON.parse(cli(cwd, ["--baseline", "old", "--threads", "2", "--json"]).stdout).results).toEqual(results);
    expect(await compare("old", "whole", { cwd, env: {} })).toMatchObject({ results, checks });
  });

  it.each([
    ["return { same: NaN };", "must be a finite number"],
    ["return Promise.resolve({ same: 1 });", "cannot be async"],
  ])("refuses a row that does %s", async (body, message) => {
    const module = EXACT_MATCH.replace(/return \{ same: .*?;/, body);
    await expect(run(pair([], rows(2), recipeOf(module, "")))).rejects.toThrow(message);
  });
});

class MeanRecall extends RowMetric {
  static inputs = [new Field("ref", "text"), new Field("hyp", "text")];
  static outputs = [new Field("v", "number", { higherIsBetter: true, places: 2 })];
  row({ ref, hyp }) {
    return { right: { [ref]: Number(ref === hyp) }, all: { [ref]: 1 } };
  }
  score({ right, all }) {
    const labels = Object.keys(all);
    return { v: labels.reduce((sum, label) => sum + (100 * right[label]) / all[label], 0) / labels.length };
  }
}

/** The median length of the hypotheses, which no sum gives. */
class MedianLength extends WeightedMetric {
  static inputs = [new Field("hyp", "text")];
  static outputs = [new Field("v", "number", { higherIsBetter: false })];
  row({ hyp }) {
    return { length: hyp.length };
  }
  weigh({ values }) {
    const order = [...values.keys()].sort((a, b) => values[a] - values[b]);
    return (weights) => {
      let left = weights.reduce((sum, weight) => sum + weight, 0) / 2;
      let at = 0;
      for (; left > weights[order[at]]; at++) left -= weights[order[at]];
      return { v: values[order[at]] };
    };
  }
}

const asModule = (Metric: { name: string }, base: string, members: string) =>
  `${HEAD}export class M extends ${base} { ${members} ${["row", "score", "weigh"].map((name) => Object.getOwnPropertyDescriptor((Metric as any).prototype, name)?.value ?? "").join("\n")} }`;

describe("columns by label", () => {
  const labelled = (wrong: number) =>
    rows(120).map((row, at) => ({
      ...row,
      ref: ["constructor", "rare"][+(at < 20)],
      hyp: at < wrong || at >= 20 ? "constructor" : "rare",
    }));
  const module = asModule(
    MeanRecall,
    "RowMetric",
    `${TEXTS} static outputs = [new Field("v", "number", { higherIsBetter: true })];`,
  );

  it("are scored, resampled and merged, and their labels stay out of the state file", async () => {
    const cwd = pair(labelled(2), labelled(10), recipeOf(module, "{metric: v, max_regression: 0, confidence: 0.95}"));
    const { results, reason } = await run(cwd, { baseline: "old", outputDir: "whole" });
    expect(results[0]).toMatchObject({ value: 75, baseline: { delta: -20, explanation: { worse: 8, better: 0 } } });
    // Eight of twenty: the binomial standard error is 11 points of recall, and half of that in the mean.
    expect(results[0].baseline?.interval).toEqual([expect.closeTo(-31, -0.5), expect.closeTo(-9.5, -0.5)]);
    expect(reason).toContain("fell by 20.00");
    expect(read(cwd, "whole/measure-state.bin")).not.toContain("rare");
    expect((await mergedFromShards(cwd, { baseline: "old" })).results).toEqual(results);
  });
});

describe("a score that is no sum", () => {
  const lengths = (extra: number) =>
    rows(200).map((row, at) => ({ ...row, hyp: "x".repeat(1 + ((at * 37) % 100) + extra) }));
  const members =
    'static inputs = [new Field("hyp", "text")]; static outputs = [new Field("v", "number", { higherIsBetter: false })];';
  const gates = "{metric: v, max_regression: 0, confidence: 0.95}, {metric: v, per: speaker, max: 52}";

  it("gets an interval, a paired bootstrap, slices and shards", async () => {
    const cwd = pair(
      lengths(0),
      lengths(3),
      recipeOf(asModule(MedianLength, "WeightedMetric", members), gates, "[hyp]"),
    );
    const report = await run(cwd, { baseline: "old", outputDir: "whole", html: true });
    const [{ value, interval, baseline }] = report.results;
    expect([value, baseline?.delta, baseline?.interval]).toEqual([53, 3, [3, 3]]);
    // The median of 200 uniform values over 100 has a standard error of 3.5.
    expect(interval).toEqual([expect.closeTo(46, -0.7), expect.closeTo(60, -0.7)]);
    expect(messages(report)).toEqual([
      expect.stringContaining("for speaker"),
      expect.stringContaining("excludes zero"),
    ]);
    expect(viewIn(join(cwd, "whole/report.html")).groupings[0].slices).toHaveLength(4);
    expect((await mergedFromShards(cwd, { baseline: "old" })).results).toEqual(report.results);
  });
});

it("gates an error rate in seconds over timed segments, by its own kinds of errors", async () => {
  const module = `${HEAD}const seconds = (segments) => segments.reduce((sum, { start, end }) => sum + end - start, 0);
  export class M extends RowMetric {
    static inputs = [new Field("ref", "segments"), new Field("hyp", "segments")];
    static outputs = [new Field("v", "number", { higherIsBetter: false, places: 2, rate: { errors: ["missed", "extra"], size: ["speech"], unit: "second" } })];
    row({ ref, hyp }) {
      const gap = seconds(ref) - seconds(hyp);
      return { missed: Math.max(0, gap), extra: Math.max(0, -gap), speech: seconds(ref) };
    }
    score({ missed, extra, speech }) { return { v: (100 * (missed + extra)) / speech }; }
  }`;
  const timed = (end: number) =>
    rows(30).map((row, at) => ({
      ...row,
      ref: '[{"start":0,"end":2.5}]',
      hyp: `[{"start":0,"end":${at < 3 ? end : 2.5}}]`,
    }));
  const cwd = pair(timed(2.25), timed(1.25), recipeOf(module, "{metric: v, of: missed, max_regression: 1}"));
  const { status, stdout } = cli(cwd, ["--baseline", "old"]);
  expect(status).toBe(1);
  expect(stdout).toContain("v (missed) on test rose by 4.00 points");
  expect(stdout).toMatch(/Missed +Extra +Ref size.*\n.* 3\.75 +0 +75 /);
  expect(stdout).toContain("u0  0.25 → 1.25 wrong in 2.5 seconds");
});

it.each([
  ["higherIsBetter: true", "100 - wrong", 50, 50],
  ["higherIsBetter: true", "100 - wrong", 20, 80],
  ["", "100 - wrong", 20, 80],
  ["higherIsBetter: false", "wrong", 20, 20],
])("reads sink.counts by the output's direction: {%s}, %s, with %i wrong", async (direction, formula, wrong, value) => {
  const module = `${HEAD}export class M extends BaseMetric {
    ${TEXTS}
    static outputs = [new Field("v", "number", { ${direction} })];
    wrong = this.addState("wrong", 0, "sum");
    update({ ref, hyp }, context) {
      this.wrong.value += ref.filter((text, row) => text !== hyp[row]).length;
      context.sink.counts("v", ref.flatMap((text, row) => (text === hyp[row] ? [1, 0, 0, 0] : [0, 1, 0, 0])));
    }
    compute() { const wrong = this.wrong.value; return { v: ${formula} }; }
  }`;
  const set = withErrors(wrong).map((row, at) => ({ ...row, speaker: at < 10 ? "bad" : "rest" }));
  const bound = formula === "wrong" ? "max: 99" : "min: 1";
  const { results, reason } = await run(pair([], set, recipeOf(module, `{metric: v, per: speaker, ${bound}}`)));
  expect(results[0].interval).toEqual([expect.closeTo(value - 9, -0.5), expect.closeTo(value + 9, -0.5)]);
  expect(reason).toContain(`is ${formula === "wrong" ? "100.00" : "0.00"} for speaker bad`);
});

it.each([MeanRecall, MedianLength, WER])("merges any split of the rows into the state of the whole: %o", (Metric) => {
  const label = fc.constantFrom("a", "bb", "__proto__", "c c");
  const batchOf = (pairs: string[][], metric: BaseMetric) =>
    Object.fromEntries(metric.inputs.map(({ name }) => [name, pairs.map((each) => each[+(name === "hyp")])]));
  fc.assert(
    fc.property(fc.array(fc.array(fc.tuple(label, label), { maxLength: 5 }), { minLength: 1 }), (parts) => {
      const [whole, merged] = [new Metric(), new Metric()];
      whole.update(batchOf([["a", "a"], ...parts.flat()], whole));
      const states = [[["a", "a"]], ...parts].map((part) => {
        const rank = new Metric();
        rank.update(batchOf(part, rank));
        return JSON.parse(JSON.stringify(rank.state()));
      });
      merged.loadState(merged.mergeStates(states));
      expect([merged.state(), merged.compute()]).toEqual([whole.state(), whole.compute()]);
    }),
    { seed: 3, numRuns: 60 },
  );
});

describe("measure() with metrics that are built already", () => {
  it("scores, keys and gates them as a config's entries", async () => {
    const cwd = pair(withErrors(10), withErrors(20));
    const metrics = [new WER(), { name: "recall", metric: new MeanRecall(), inputs: { ref: "ref", hyp: "hyp" } }];
    await measure({ cwd, env: {}, inferenceDir: "old", outputDir: "stored" });
    const report = await measure({
      cwd,
      env: {},
      inferenceDir: "new",
      metrics,
      baseline: "stored",
      maxRegression: ["WER=0.5"],
    });
    expect(report.reason).toContain("WER on test rose by 1.00");
    expect(JSON.parse(read(cwd, "new/metrics.json"))).toEqual({
      "espnet3.systems.esp2_asr.metrics.wer.WER": { test: { WER: 2 } },
      recall: { test: { v: 80 } },
    });
  });

  it.each([
    [[new WER(), new WER()], "would overwrite"],
    [[{}], "must be a metric"],
    [[], "at least one"],
  ])("refuses case %#", async (metrics: any, message) => {
    const cwd = folderWith(testSetFiles("exp/test", rows(2)));
    await expect(measure({ cwd, env: {}, inferenceDir: "exp", metrics })).rejects.toThrow(message);
  });
});

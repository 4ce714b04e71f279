import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { dryRun } from "../../src/commands/dry-run.js";
import { runPlan } from "../../src/commands/run-plan.js";
import { planMeasure } from "../../src/plan/plan-measure.js";
import { createHost } from "../../src/support/host.js";
import { writeFiles } from "../support/files.js";
import { testSetFiles } from "../support/scoring.js";
import { CI, CUSTOM, config, EXACT_MATCH, messages, pair, rows, run, store, withErrors } from "./runs.js";

const judged = (gates, before, after, options = {}, files = {}) =>
  run(pair(before, after, { ...config(gates), ...files }), { baseline: "old", ...options });
const limited = (gates, after) => run(pair([], after, config(gates)));

describe("limits", () => {
  it("is not gated without a gate", async () => {
    expect(await limited("", withErrors(50))).toMatchObject({ passed: true, verdict: "not gated", checks: [] });
  });

  it.each([
    ["max: 3.33", "passed"],
    ["max: 3.32", "failed"],
    ["min: 3.33", "passed"],
    ["min: 3.331", "failed"],
    ["of: insertions, max: 0", "passed"],
    ["of: substitutions, max: 3.32", "failed"],
  ])("compares the value as reported: %s", async (gate, verdict) => {
    expect((await limited(`{metric: WER, ${gate}}`, withErrors(1, 3))).verdict).toBe(verdict);
  });

  it("names the worst speaker or utterance, and leaves out the short ones", async () => {
    const set = [...rows(8, (row) => (row === 5 ? 4 : 0)), { id: "tiny", speaker: "t", ref: "a", hyp: "b" }];
    expect((await limited("{metric: WER, per: speaker, max: 15}", set)).checks[0].message).toBe(
      "WER on test is 100.00 for speaker t, above the limit of 15, like 1 other speaker.",
    );
    expect((await limited("{metric: WER, per: speaker, min_tokens: 2, max: 20}", set)).passed).toBe(true);
    expect((await limited("{metric: WER, per: utterance, min_tokens: 2, max: 39}", set)).reason).toContain(
      "utterance u5",
    );
    expect(await limited("{metric: WER, per: speaker, min_tokens: 21, max: 99}", set)).toMatchObject({
      passed: false,
      reason: expect.stringContaining("judges nothing"),
    });
  });

  it("counts words on an empty reference as past any limit", async () => {
    const set = [...rows(3), { id: "silence", speaker: "s0", ref: "", hyp: "thank you" }];
    expect((await limited("{metric: WER, per: utterance, of: insertions, max: 500}", set)).reason).toContain(
      "2 errors with no reference for utterance silence",
    );
  });

  it("judges only the test sets that a glob names", async () => {
    const root = pair([], withErrors(90), {
      ...config("{metric: WER, test_sets: [dev-*], max: 1}"),
      ...testSetFiles("new/dev-a", rows(3)),
    });
    expect((await run(root)).checks).toMatchObject([{ testSet: "dev-a", status: "passed" }]);
  });
});

describe("a gate that can judge nothing", () => {
  const entry = (name) => `{${name}metric: {_target_: WER}, inputs: {ref: ref, hyp: hyp}}`;
  const COMMAND = "metrics: [{metric: {_target_: Command, command: [absent], outputs: [X]}, inputs: {hyp: hyp}}]\n";

  it.each([
    ["{metric: wer, max: 1}", undefined, 'Did you mean "WER"?'],
    ["{metric: WER, test_sets: [test, tset], max: 1}", undefined, 'the test set "tset"'],
    ["{metric: WER, per: speaker, max: 1}", undefined, "has no utt2spk"],
    ["{metric: WER, per: speakers, max: 1}", undefined, 'Did you mean "speaker"?'],
    ["{metric: X, of: deletions, max: 1}", COMMAND, "X has none"],
    ["{metric: WER, max: 1}", `metrics: [${entry("name: a, ")}, ${entry("name: b, ")}]\n`, "a.WER, b.WER"],
  ])("is refused before scoring, and in a dry run: %s", async (gate, metrics, message) => {
    const root = pair([], rows(2), { ...config(gate, metrics), "new/test/hyp.scp": "" });
    rmSync(join(root, "new/test/utt2spk"));
    await expect(run(root)).rejects.toThrow(message);
    const host = createHost(root, {});
    await expect(dryRun(planMeasure({}, host), host)).rejects.toThrow(message);
  });

  it("is refused where it names no kind of the output's errors", async () => {
    await expect(limited("{metric: WER, of: insertion, max: 1}", rows(2))).rejects.toThrow(
      'Did you mean "insertions"?',
    );
  });

  it("is refused where a custom metric gives no counts", async () => {
    const root = pair([], rows(2), {
      ...config("{metric: exact, per: utterance, min: 1}", CUSTOM),
      "m.ts": EXACT_MATCH(""),
    });
    await expect(run(root)).rejects.toThrow("exact has none");
    expect(existsSync(join(root, "new/metrics.json"))).toBe(false);
  });

  it("takes the bare output for the entry without a name", async () => {
    const gates = "{metric: WER, max: 1}, {metric: raw.WER, max: 2}";
    const report = await run(pair([], rows(2), config(gates, `metrics: [${entry("name: raw, ")}, ${entry("")}]\n`)));
    expect(report.checks.map(({ label }) => label)).toEqual(["WER", "raw.WER"]);
  });
});

describe("regressions", () => {
  it.each([
    [30, 31, "0.1", "passed"],
    [30, 32, "0.1", "failed"],
    [2, 3, "0.1", "passed"],
    [50, 51, '"2%"', "passed"],
    [49, 50, '"2%"', "failed"],
    [0, 0, '"2%"', "passed"],
    [0, 1, '"2%"', "failed"],
    [50, 10, "0", "passed"],
  ])("from %i to %i errors in 1,000 with a tolerance of %s", async (before, after, tolerance, verdict) => {
    const report = await judged(`{metric: WER, max_regression: ${tolerance}}`, withErrors(before), withErrors(after));
    expect(report.verdict).toBe(verdict);
    expect(JSON.stringify(report)).not.toMatch(/NaN|Infinity/);
  });

  it("sees a rise that rounding hides", async () => {
    const report = await judged("{metric: WER, max_regression: 0}", withErrors(300, 3000), withErrors(301, 3000));
    expect(report.results[0]).toMatchObject({ value: 1, baseline: { value: 1, delta: 0.003 } });
    expect(report.reason).toBe("WER on test rose by 0.003 points, past the tolerance of 0");
  });

  it("catches insertions that fewer substitutions make up for", async () => {
    const after = rows(100).map((row, at) => (at < 5 ? { ...row, hyp: `${row.hyp} um` } : row));
    const gates = "{metric: WER, max_regression: 0}, {metric: WER, of: insertions, max_regression: 0.2}";
    expect(messages(await judged(gates, withErrors(20), after))).toEqual([
      "WER (insertions) on test rose by 0.50 points, past the tolerance of 0.2.",
    ]);
  });

  it.each([
    ["higherIsBetter: true", 10, 20, "failed"],
    ["higherIsBetter: true", 20, 10, "passed"],
    ["higherIsBetter: true", 10, 11, "passed"],
    ["", 20, 10, "failed"],
    ["", 10, 20, "failed"],
  ])("follows a custom output's direction: {%s}, %i to %i", async (direction, before, after, verdict) => {
    const files = { ...config("{metric: exact, max_regression: 0.1}", CUSTOM), "m.ts": EXACT_MATCH(direction) };
    const report = await judged("", withErrors(before), withErrors(after), {}, files);
    expect(report.verdict).toBe(verdict);
    expect(report.checks[0].message.includes("declares higherIsBetter")).toBe(direction === "");
  });

  it("uses the reported values of a subclass that computes something else", async () => {
    const module = `import { WER } from "speech-measure";
      export class Exact extends WER { compute() { return { WER: 3 * super.compute().WER }; } }`;
    const files = { ...config("{metric: WER, max_regression: 2}", CUSTOM), "m.ts": module };
    const report = await judged("", withErrors(10), withErrors(20), {}, files);
    expect(report).toMatchObject({
      passed: false,
      results: [{ interval: undefined, baseline: { delta: 3, interval: undefined } }],
    });
  });

  it("says in the headline that the hypotheses are the baseline's", async () => {
    const report = await judged("{metric: WER, max_regression: 0}", withErrors(5), withErrors(5).reverse());
    expect(report).toMatchObject({
      passed: true,
      baseline: { sameHypotheses: true },
      reason: expect.stringContaining("identical"),
    });
    expect((await judged("", withErrors(5), withErrors(6))).reason).not.toContain("identical");
  });
});

describe("confidence", () => {
  const GATE = "{metric: WER, max_regression: 0, confidence: 0.95}";
  const churn = (worse, better, count) =>
    [rows(count, (row) => +(row < better)), rows(count, (row) => +(row >= count - worse))] as const;

  it("excuses noise, and not a real change", async () => {
    expect((await judged(GATE, ...churn(22, 20, 200))).reason).toContain("within noise");
    expect(messages(await judged(GATE, ...churn(12, 0, 200)))[0]).toContain("excludes zero");
  });

  it("lets the plain comparison decide on too little data", async () => {
    expect(messages(await judged(GATE, ...churn(5, 4, 19)))[0]).toContain("too little");
  });

  it("fails three looping clips, whose interval touches zero", async () => {
    const after = withErrors(20, 200).map((row, at) => (at > 196 ? { ...row, hyp: row.hyp + " la".repeat(98) } : row));
    const report = await judged(GATE, withErrors(20, 200), after);
    expect(report.results[0].baseline).toMatchObject({ delta: 14.7, interval: [0, expect.any(Number)] });
    expect(messages(report)[0]).toContain("noise excuses no more than 0.2 ");
    expect((await judged(GATE.replace("}", ", noise_limit: 15}"), withErrors(20, 200), after)).passed).toBe(true);
  });
});

describe("failing closed", () => {
  const GATE = "{metric: WER, max_regression: 0.5}";

  it.each([
    [{}, "not checked"],
    [{ env: CI }, "failed"],
    [{ env: CI, ifNoBaseline: "warn" }, "not checked"],
    [{ ifNoBaseline: "fail" }, "failed"],
    [{ env: CI, accept: true }, "accepted"],
  ])("with no baseline: case %#", async (options, verdict) => {
    const report = await run(pair([], rows(3), config(`${GATE}, {metric: WER, max: 5}`)), options);
    expect(report).toMatchObject({ verdict, passed: verdict !== "failed" });
    expect(report.checks[1].message).toContain("--baseline");
  });

  it("compares the unchanged utterances. Added ones are free, and any that is edited or removed fails", async () => {
    const before = rows(200, (row) => (row < 3 ? 10 : 0));
    const edited = { ...before[1], ref: before[1].hyp };
    expect(await judged(GATE, before, [...before, { ...before[0], id: "more" }])).toMatchObject({
      verdict: "passed",
      results: [{ baseline: { delta: 0, leftOut: { added: 1, removed: 0, edited: 0 } } }],
    });
    const changed = await judged(GATE, before, [edited, ...before.slice(2)], { ifNoBaseline: "warn" });
    expect(messages(changed)).toEqual([
      expect.stringContaining("other references than the baseline (1 removed, 1 edited)"),
    ]);
  });

  it("cannot compare a metric without counts once a reference has changed", async () => {
    const files = {
      ...config("{metric: exact, max_regression: 9}", CUSTOM),
      "m.ts": EXACT_MATCH("higherIsBetter: true"),
    };
    const report = await judged("", rows(200), rows(199), { env: CI }, files);
    expect(report).toMatchObject({ passed: false, results: [{ uncompared: "references changed" }] });
  });

  it("takes a shortened keyword list for a changed reference", async () => {
    const metrics = "metrics: [{metric: {_target_: KeywordWER}, inputs: {ref: ref, hyp: hyp, keywords: k}}]\n";
    const lists = (first) =>
      rows(10)
        .map(({ id }, at) => `${id} ${at === 0 ? first : "b j"}\n`)
        .join("");
    const files = {
      ...config("{metric: B_WER, max_regression: 0}", metrics),
      "old/test/k.scp": lists("b j"),
      "new/test/k.scp": lists("b"),
    };
    expect((await judged("", withErrors(0, 10), withErrors(1, 10), {}, files)).reason).toContain("1 edited");
  });

  it("reports a new test set, and fails on a gated one that is gone", async () => {
    const added = await judged(
      GATE,
      rows(3),
      withErrors(0, 3),
      { env: CI },
      testSetFiles("new/extra", withErrors(3, 3)),
    );
    expect(added).toMatchObject({ verdict: "passed", reason: expect.stringContaining("extra is new") });
    expect(added.results[0]).toMatchObject({ testSet: "extra", uncompared: "new" });
    const gone = testSetFiles("old/hard", rows(3));
    expect(messages(await judged(GATE, rows(3), rows(3), {}, gone))).toEqual([
      expect.stringContaining("test set hard"),
    ]);
    expect((await judged("{metric: WER, test_sets: [test], max: 1}", rows(3), rows(3), {}, gone)).passed).toBe(true);
  });

  it("does not take a test set whose old hypotheses are missing for a new one", async () => {
    const files = { ...testSetFiles("new/extra", rows(3)), "old/extra/ref.scp": "u0 a\n" };
    expect((await judged(GATE, rows(3), rows(3), { env: CI }, files)).reason).toContain("the baseline lacks it");
  });

  it.each([
    ["max: 5", "max: 5", true],
    ["max: 5", "max: 4", true],
    ["max: 5", "max: 6", false],
    ["max: 5", "min: 0", false],
    ["max: 5", "of: deletions, max: 5", false],
    ["min: 1", "min: 0.5", false],
    ["min_utterances: 100", "min_utterances: 99", false],
    ["max_regression: 0.1, confidence: 0.95", "max_regression: 0.1, confidence: 0.95, noise_limit: 1", false],
    ["per: speaker, max: 50", "per: speaker, min_tokens: 5, max: 50", false],
    ["max_regression: 0.1", 'max_regression: "5%"', true],
    ["max_regression: 0.1", 'max_regression: "6%"', false],
    ["max_regression: 0.1", "max_regression: 0.1, confidence: 0.95", false],
    ["max_regression: 0.1, confidence: 0.95", "max_regression: 0.1", true],
    ["max_regression: 0.1, confidence: 0.95", "max_regression: 0.5", false],
    ["max_regression: 0.1, confidence: 0.95", "max_regression: 0.1, confidence: 0.99", false],
    ["max_regression: 0.1, confidence: 0.95", "max_regression: 0.1, confidence: 0.95, noise_limit: 2", false],
  ])("holds {%s} against today's {%s}", async (before, after, passed) => {
    const root = pair(withErrors(20), withErrors(20), config(`{metric: WER, ${before}}`));
    await store(root);
    const report = await run(writeFiles(root, config(`{metric: WER, ${after}}`)), { baseline: "stored" });
    expect(messages(report)).toEqual(passed ? [] : [expect.stringContaining("looser")]);
  });

  it("fails when a gated metric is renamed, or all gates are removed, even on a baseline that is scored again", async () => {
    const root = pair(rows(3), rows(3), config("{metric: WER, max: 5}"));
    await store(root, { outputDir: "old" });
    expect((await run(writeFiles(root, config("")), { baseline: "old" })).reason).toContain("looser");
    const renamed = "metrics: [{name: w, metric: {_target_: WER}, inputs: {ref: ref, hyp: hyp}}]\n";
    expect(
      (await run(writeFiles(root, config("{metric: WER, max: 5}", renamed)), { baseline: "old" })).reason,
    ).toContain("renamed or removed");
  });
});

describe("accepting", () => {
  it("accepts a regression and says so, but no broken limit", async () => {
    const accepted = await judged("{metric: WER, max_regression: 0}", rows(100), withErrors(9), { accept: true });
    expect(accepted).toMatchObject({
      passed: true,
      verdict: "accepted",
      reason: expect.stringContaining("rose by 0.90"),
    });
    const limit = await judged("{metric: WER, max_regression: 0, max: 0.5}", rows(100), withErrors(9), {
      accept: true,
    });
    expect(limit.checks.map(({ status }) => status)).toEqual(["failed", "accepted"]);
    expect(limit.passed).toBe(false);
  });

  it("lets an entry point supply the baseline, and asks it only about a failed comparison", async () => {
    const host = createHost(pair(rows(100), withErrors(9), config("{metric: WER, max_regression: 0}")), CI);
    const asked: string[] = [];
    const accept = async (report) => asked.push(report.verdict) > 0;
    const reportWith = async (baseline) => (await runPlan(planMeasure({}, host), host, { baseline, accept })).report;
    expect((await reportWith({ missing: "This run makes the first.", needed: false })).verdict).toBe("not checked");
    expect(asked).toEqual([]);
    expect(await reportWith({ spec: "old", label: "main" })).toMatchObject({
      verdict: "accepted",
      baseline: { label: "main" },
    });
    expect(asked).toEqual(["failed"]);
  });
});

it("gives a change that a table rounds as its check does", async () => {
  // 30 more errors in 2,390 words are 1.2552 points.
  const report = await judged("{metric: WER, max_regression: 1}", withErrors(10, 239), withErrors(40, 239));
  expect(report.reason).toContain("rose by 1.26 points");
  expect(report.results[0].baseline?.delta.toFixed(2)).toBe("1.26");
});

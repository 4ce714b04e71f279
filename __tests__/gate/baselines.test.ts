import { copyFileSync, mkdirSync, readdirSync, rmSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { baselineInputs } from "../../src/baseline/files.js";
import { compare, merge } from "../../src/index.js";
import { planMeasure } from "../../src/plan/plan-measure.js";
import { createHost } from "../../src/support/host.js";
import { folderWith, writeFiles } from "../support/files.js";
import { madeUpRows, read, reportIn, testSetFiles } from "../support/scoring.js";
import { CI, config, messages, pair, rows, run, store, withErrors } from "./runs.js";

const GATE = "{metric: WER, max_regression: 0.5}";
const regressed = (files = {}) => pair(withErrors(10), withErrors(20), { ...config(GATE), ...files });
const WER_KEY = "espnet3.systems.esp2_asr.metrics.wer.WER";
const twoMetrics = (cleaners) =>
  `metrics: [{metric: {_target_: WER}, inputs: {ref: ref, hyp: hyp}}, {metric: {_target_: CER, clean_types: [${cleaners}]}, inputs: {ref: ref, hyp: hyp}}]\n`;

describe("forms", () => {
  it("gives one result from an inference directory, an output folder and its report", async () => {
    const root = regressed();
    await store(root);
    const expected = await run(root, { baseline: "old" });
    expect(expected.results[0].baseline).toMatchObject({ value: 1, delta: 1, by: "utterance" });
    expect(readdirSync(join(root, "old"), { recursive: true })).toHaveLength(4);
    for (const baseline of ["stored", "stored/report.json"])
      expect((await run(root, { baseline })).results).toEqual(expected.results);
  });

  it("has totals, settings and gates from a report alone", async () => {
    const root = regressed();
    await store(root);
    copyFileSync(join(root, "stored/report.json"), join(root, "base.json"));
    const withChange = (files) => run(writeFiles(root, files), { baseline: "base.json" });
    const report = await withChange({});
    expect(report).toMatchObject({ passed: false, baseline: { settingsKnown: true } });
    expect(report.results[0].baseline).toEqual({ value: 1, delta: 1 });
    expect((await withChange(config("{metric: WER, max_regression: 9}"))).reason).toContain("looser");
    const edited = withErrors(20).map((row, at) => (at === 0 ? { ...row, ref: row.hyp } : row));
    expect((await withChange(testSetFiles("new/test", edited))).results[0].uncompared).toBe("references changed");
  });

  it("does not give a report the rows of another run", async () => {
    const root = regressed();
    await store(root);
    copyFileSync(join(root, "stored/report.json"), join(root, "stored/first.json"));
    await store(root, { inferenceDir: "new" });
    expect((await run(root, { baseline: "stored/first.json" })).results[0].baseline?.delta).toBe(1);
  });

  it.each([WER_KEY, "espnet3.systems.asr.metrics.wer.WER"])(
    "takes the values of a metrics.json under %s",
    async (key) => {
      const root = regressed({ "espnet/metrics.json": `\ufeff{"${key}": {"test": {"WER": 1.4}}}\r\n` });
      for (const baseline of ["espnet", "espnet\\metrics.json"]) {
        const report = await run(root, { baseline });
        expect(report).toMatchObject({ passed: false, baseline: { settingsKnown: false } });
        expect(report.results[0].baseline).toEqual({ value: 1.4, delta: 0.6 });
      }
    },
  );

  it("voids the stored baseline of the one metric whose settings changed", async () => {
    const gates = `${GATE}, {metric: CER, max_regression: 9}`;
    const root = pair(withErrors(10), withErrors(11), config(gates, twoMetrics("")));
    await store(root);
    writeFiles(root, config(gates, twoMetrics("basic")));
    const report = await run(root, { baseline: "stored", env: CI });
    expect(report.results.map(({ uncompared }) => uncompared)).toEqual([undefined, "settings changed"]);
    expect(messages(report)).toEqual([expect.stringMatching(/^CER.*clean_types/)]);
    expect((await run(root, { baseline: "stored" })).verdict).toBe("failed");
    expect((await run(root, { baseline: "old", env: CI })).verdict).toBe("passed");
  });

  it("notices edits to references that an inference directory borrows from today", async () => {
    const metrics =
      "metrics: [{metric: {_target_: WER}, inputs: {ref: 'dataset:text', hyp: hyp}}]\nmanifests: {test: m.jsonl}\n";
    const manifest = (set) => ({ "m.jsonl": set.map(({ id, ref }) => JSON.stringify({ id, text: ref })).join("\n") });
    const root = regressed({ ...config(GATE, metrics), ...manifest(rows(100)) });
    await store(root, { outputDir: "old" });
    writeFiles(root, manifest(withErrors(20).map((row) => ({ ...row, ref: row.hyp }))));
    expect((await run(root, { baseline: "old" })).reason).toContain("20 edited");
  });

  it("never scores today's own files as the baseline's", async () => {
    const metrics =
      "metrics: [{metric: {_target_: WER}, inputs: {ref: ref, hyp: 'dataset:pred'}}]\nmanifests: {test: m.jsonl}\n";
    const root = pair(rows(1), rows(1), { ...config(GATE, metrics), "m.jsonl": '{"id": "u0", "pred": "a"}' });
    await expect(run(root, { baseline: "old" })).rejects.toThrow("cannot be scored again");
  });

  it("does not take a test set whose folder is empty in the baseline for a new one", async () => {
    const root = pair(rows(3), rows(3), { ...config(GATE), ...testSetFiles("new/hard", rows(3)) });
    await store(root);
    for (const baseline of ["old", "stored"]) {
      for (const name of ["hard", "logs"]) mkdirSync(join(root, baseline, name));
      const lacking = [expect.stringMatching(/hard.*the baseline lacks it/)];
      expect(messages(await run(root, { baseline, env: CI }))).toEqual(lacking);
      expect(messages(await compare(baseline, "new", { cwd: root, env: CI }))).toEqual(lacking);
    }
  });

  it("lists the files that a baseline is read from", async () => {
    const root = regressed();
    const { files } = baselineInputs(planMeasure({ baseline: "old" }, createHost(root, {})), createHost(root, {}));
    expect(files.sort()).toEqual(["hyp.scp", "ref.scp", "utt2spk"].map((name) => join(root, "old/test", name)));
  });
});

describe("refusals, before any scoring", () => {
  it.each([
    ["olde", {}, 'Did you mean "old"?'],
    ["conf", {}, "has no results"],
    ["old/test", {}, "looks like one test set"],
    ["other", { "other/dev/hyp.scp": "u a" }, "it has only dev"],
    ["b.json", { "b.json": "{" }, "not JSON"],
    ["b.json", { "b.json": "[1]" }, "neither a report.json nor a metrics.json"],
    ["b.json", { "b.json": "{}" }, "holds no scores"],
    ["b.json", { "b.json": '{"a": {"test": {"WER": "1"}}}' }, "not a number"],
    ["b.json", { "b.json": '{"format": 1}' }, "damaged report"],
    ["b.json", { "b.json": '{"format": 2}' }, "later release"],
    ["new", {}, "would overwrite"],
    ["new/metrics.json", { "new/metrics.json": "{}" }, "would overwrite"],
  ])("%s: case %#", async (baseline, files, message) => {
    await expect(run(regressed({ ...files, "new/test/hyp.scp": "" }), { baseline })).rejects.toThrow(message);
  });

  it("sees through links to the run's own output", async () => {
    const root = regressed({ "new/metrics.json": "{}" });
    symlinkSync("new", join(root, "latest"));
    symlinkSync("new/metrics.json", join(root, "b.json"));
    for (const options of [{ baseline: "latest" }, { baseline: "b.json" }, { baseline: "new", outputDir: "latest" }]) {
      await expect(run(root, options)).rejects.toThrow("would overwrite");
    }
  });

  it("refuses a file past the size limit", async () => {
    const root = regressed({ "b.json": "" });
    truncateSync(join(root, "b.json"), 65 << 20);
    await expect(run(root, { baseline: "b.json" })).rejects.toThrow("64 MiB");
  });
});

describe("compare", () => {
  it("gates finished runs in any form, under the candidate's own gates, and writes nothing", async () => {
    const root = regressed();
    await store(root);
    await run(root);
    rmSync(join(root, "conf"), { recursive: true });
    const before = readdirSync(root, { recursive: true });
    for (const baseline of ["old", "stored", "stored/metrics.json"]) {
      for (const candidate of ["new", "new/report.json"]) {
        expect((await compare(baseline, candidate, { cwd: root, env: {} })).reason).toMatch(/^WER on test rose by 1\b/);
      }
    }
    const values = await compare("stored/metrics.json", "new/metrics.json", {
      cwd: root,
      env: {},
      maxRegression: ["WER=1"],
    });
    expect(values.verdict).toBe("passed");
    expect(readdirSync(root, { recursive: true })).toEqual(before);
  });

  it("scores inference folders that have no results, and writes the page on request", async () => {
    const root = pair(withErrors(10), withErrors(20));
    const report = await compare("old", "new", { cwd: root, env: {}, maxRegression: ["CER=0"], html: true });
    expect(report.passed).toBe(false);
    expect(readdirSync(root)).toEqual(["new", "old", "report.html"]);
  });

  it("refuses results that are not those of the folder's files", async () => {
    const root = pair(withErrors(10), withErrors(10), config(GATE));
    await run(root);
    const measured = {
      "new/test/hyp.scp": read(root, "new/test/hyp.scp"),
      "new/test/ref.scp": read(root, "new/test/ref.scp"),
    };
    const [hyp, ref] = Object.values(measured);
    const after = (files) => compare("old", "new", { cwd: writeFiles(root, { ...measured, ...files }), env: {} });
    const swapped = hyp.replace(/^u([01])\b/gm, (_, row) => `u${1 - row}`);
    for (const changed of [ref, swapped])
      await expect(after({ "new/test/hyp.scp": changed })).rejects.toThrow("not those of its test/hyp.scp");
    await expect(after({ "new/test/ref.scp": hyp, "new/test/kept.scp": ref })).rejects.toThrow("its test/ref.scp");
    await expect(after(testSetFiles("new/extra", rows(3)))).rejects.toThrow("lack its test set extra");
    expect((await after({ "conf/inference.yaml": "dataset: {test: [{name: test}]}" })).verdict).toBe("passed");
    rmSync(join(root, "new/measure-state.bin"));
    await expect(after({})).rejects.toThrow("cannot be checked");
  });

  it("holds the candidate, and not the baseline, to the manifest that the config names", async () => {
    const metrics =
      "metrics: [{metric: {_target_: WER}, inputs: {ref: 'dataset:text', hyp: hyp}}]\nmanifests: {test: m.csv}\n";
    const manifest = (text) => ({ "m.csv": `id,text\nu0,${text}\nu1,b` });
    const root = pair(rows(2), rows(2), { ...config(GATE, metrics), ...manifest("a") });
    await store(root, { outputDir: "old" });
    await run(root);
    const compared = () => compare("old", "new", { cwd: root, env: {} });
    writeFiles(root, manifest("c"));
    await expect(compared()).rejects.toThrow("in new are not those of m.csv");
    await run(root);
    expect((await compared()).reason).toContain("1 edited");
  });
});

it("gives the same report in any row order, and from shards", async () => {
  const before = madeUpRows(1500);
  const after = before.map((row, at) => (at % 3 ? row : { ...row, hyp: at % 2 ? row.ref : `${row.hyp} go` }));
  const gates = "{metric: WER, max_regression: 0, confidence: 0.9}, {metric: CER, per: utterance, max: 50}";
  const shuffled = after.toSorted((a, b) => (a.hyp < b.hyp ? -1 : 1));
  const root = folderWith({
    ...config(gates, twoMetrics("")),
    ...testSetFiles("old/test", before),
    ...testSetFiles("new/test", after),
    ...testSetFiles("shuffled/test", shuffled),
    ...testSetFiles("a/test", shuffled.slice(400)),
    ...testSetFiles("b/test", shuffled.slice(0, 400)),
  });
  const options = { metricsConfig: "conf/metrics.yaml", baseline: "old" };
  for (const inferenceDir of ["new", "shuffled", "a", "b"]) await run(root, { ...options, inferenceDir });
  await merge(["a", "b"], { cwd: root, env: {}, ...options, shards: 2, outputDir: "merged" });
  expect(read(root, "new/report.json")).toContain('"confusions": [\n');
  expect(read(root, "new/report.json")).not.toContain(root);
  for (const folder of ["shuffled", "merged"]) expect(reportIn(root, folder)).toEqual(reportIn(root, "new"));
});

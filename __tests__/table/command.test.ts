import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, it } from "vitest";
import { readMetricsConfig } from "../../src/plan/metrics-config.js";
import { createHost } from "../../src/support/host.js";
import { CUSTOM, config, EXACT_MATCH, rows, run, WER_ONLY } from "../gate/runs.js";
import { PLAIN_ENV } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { read, testSetFiles } from "../support/scoring.js";
import { hasShared, shared } from "../support/shared.js";
import { BAD, base, CLOSE, firstColumn, GOOD, systemFiles, THREE, tabled } from "./tables.js";

const ALL = ["bad", "close", "good"];
const RANKED = [
  ["good", 20, true],
  ["close", 21, true],
  ["bad", 35, false],
];
const store = (cwd: string, name: string, options = {}) =>
  run(cwd, { inferenceDir: name, outputDir: `stored/${name}`, ...options });

it("puts the best first, marks those that tie with it, and writes nothing", async () => {
  const root = folderWith(THREE);
  const shown = await tabled(root, ALL);
  expect(firstColumn(shown)).toEqual(RANKED);
  expect(shown.table.systems[1].results[0]).toMatchObject({ output: "WER", testSet: "test", tiedWith: ["good"] });
  expect(shown.table.systems[0].results[0].interval).toEqual((await store(root, "good")).results[0].interval);
  expect([readdirSync(`${root}/bad`), shown.files]).toEqual([["test"], []]);
});

it("pairs rows by id, and uses the speakers that any system has", async () => {
  const spoken = (list) => list.map((row, at) => ({ ...row, speaker: `s${at % 20}` }));
  const { "close/test/utt2spk": _, ...files } = systemFiles({
    close: { test: CLOSE.toReversed() },
    good: { test: spoken(GOOD) },
    // One more error in every other utterance is plain when paired, and lost in the noise when not.
    worse: { test: spoken(rows(60, (row) => base(row) + (row % 2))).toReversed() },
  });
  const shown = await tabled(folderWith(files), ["close", "worse", "good"]);
  expect(firstColumn(shown)).toEqual([RANKED[0], RANKED[1], ["worse", 25, false]]);
  expect(shown.table.outputs[0].testSets).toEqual([{ name: "test", utterances: 60, by: "speaker" }]);
});

it("takes output folders, reports and commits, and marks what it cannot test", async () => {
  const root = folderWith({
    ...THREE,
    ...config("", WER_ONLY),
    ...testSetFiles(
      "new/test",
      rows(60, () => 5),
    ),
  });
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=t", "-c", "user.email=t@example.com", ...args], {
      cwd: root,
      env: PLAIN_ENV,
    });
  for (const args of [
    ["init", "-q"],
    ["add", "-A"],
    ["commit", "-qm", "A step"],
  ])
    git(...args);
  for (const name of ALL) await store(root, name);
  writeFiles(root, {
    "alone/report.json": read(root, "stored/close/report.json"),
    "alone/metrics.json": read(root, "stored/bad/metrics.json"),
  });
  const { table, text } = await tabled(root, ["git:HEAD", "alone/metrics.json", "alone/report.json", "stored/good"]);
  expect(table.systems.map(({ name, results: [it] }) => [name, it.value, it.tiedWithBest, it.caveat])).toEqual([
    ["stored/good", 20, true, undefined],
    ["alone/report.json", 21, null, "untested"],
    ["alone/metrics.json", 35, null, "unchecked"],
    ["git:HEAD", 50, false, undefined],
  ]);
  expect(text).toMatch(/21\.00†\n.*35\.00‡\n[\s\S]*^† Not tested[\s\S]*^‡ From a metrics\.json/m);
});

it("tests nothing with fewer than 20 utterances", async () => {
  const root = folderWith(systemFiles({ a: { test: BAD.slice(0, 10) }, b: { test: GOOD.slice(0, 10) } }));
  const shown = await tabled(root, ["a", "b"]);
  expect(firstColumn(shown)).toEqual([
    ["b", 20, true],
    ["a", 35, null],
  ]);
  expect(shown.text).toContain("* The best.\n");
});

it.each([
  ["a truncated run", GOOD.slice(0, 57), "3 only in bad"],
  ["added utterances", rows(62, base), "2 only in other"],
  ["an edited reference", GOOD.with(1, { ...GOOD[1], ref: GOOD[1].hyp }), "1 with another reference"],
])("refuses %s, with rows or with a report alone", async (_, other, says) => {
  const root = folderWith(systemFiles({ bad: { test: BAD }, other: { test: other } }));
  await expect(tabled(root, ["bad", "other"])).rejects.toThrow(`their WER on test has different utterances (${says})`);
  await store(root, "other");
  writeFiles(root, { "report.json": read(root, "stored/other/report.json") });
  await expect(tabled(root, ["report.json", "bad"])).rejects.toThrow("has different references");
});

it("refuses other settings, and scores all alike with a named config", async () => {
  const cleaned = WER_ONLY.replace("WER}", "WER, clean_types: [basic]}");
  const root = folderWith({ ...THREE, "cleaned.yaml": cleaned, "plain.yaml": WER_ONLY });
  await run(root, { inferenceDir: "good", metricsConfig: "cleaned.yaml" });
  await store(root, "bad");
  await expect(tabled(root, ALL)).rejects.toThrow(/different settings \(clean_types\)\. Pass --metrics_config/);
  expect(firstColumn(await tabled(root, ALL, { metricsConfig: "plain.yaml" }))).toEqual(RANKED);
  await expect(tabled(root, ["stored/bad"], { metricsConfig: "cleaned.yaml" })).rejects.toThrow(
    "other settings than were asked for (clean_types)",
  );
});

it("refuses results that are older than their hypotheses", async () => {
  const root = folderWith(THREE);
  await run(root, { inferenceDir: "good" });
  writeFiles(root, testSetFiles("good/test", BAD));
  await expect(tabled(root, ALL)).rejects.toThrow("are not those of its test/hyp.scp");
});

it("does not rank a score that looks too good", async () => {
  const root = folderWith(
    systemFiles({ copy: { test: rows(600) }, a: { test: rows(600, base) }, b: { test: rows(600, () => 4) } }),
  );
  const shown = await tabled(root, ["copy", "b", "a"]);
  expect(firstColumn(shown)).toEqual([
    ["a", 20, true],
    ["b", 40, false],
    ["copy", 0, null],
  ]);
  expect([shown.text, shown.table.warnings[0]]).toEqual([
    expect.stringContaining("0.00§"),
    expect.stringMatching(/^copy: /),
  ]);
  await expect(tabled(root, ["copy", "a"], { reruns: true })).rejects.toThrow("No gate can follow");
});

it("takes the plain mean of the test sets that every system has", async () => {
  const easy = rows(20, () => 1);
  const root = folderWith(systemFiles({ a: { one: BAD, two: easy, extra: rows(20) }, b: { one: GOOD, two: easy } }));
  const { table, text } = await tabled(root, ["a", "b"], { outputs: ["WER"] });
  expect(table.systems.map(({ name, means: [it] }) => [name, it.value, it.tiedWithBest])).toEqual([
    ["b", 15, true],
    ["a", 22.5, false],
  ]);
  expect(text).toMatch(
    /^b +– +20\.00\* +10\.00\* +15\.00\*\na +0\.00 +35\.00 +10\.00\* +22\.50\nThe mean leaves out extra/m,
  );
  const chosen = await tabled(root, ["a", "b"], { testSets: ["two", "one"], outputs: ["CER"] });
  expect(chosen.text).toMatch(/^CER .*\nSystem +two +one +Mean$/m);
});

it("gains no certainty from a copy of a test set", async () => {
  const renamed = (list) => list.map((row) => ({ ...row, id: `other-${row.id}` }));
  const meanOfClose = async (second) => {
    const files = systemFiles({ good: { a: GOOD, b: second(GOOD) }, close: { a: CLOSE, b: second(CLOSE) } });
    const { results, means } = (await tabled(folderWith(files), ["good", "close"])).table.systems[1];
    return [means[0].tiedWithBest, String(means[0].interval) === String(results[0].interval)];
  };
  expect(await meanOfClose((list) => list)).toEqual([true, true]);
  expect(await meanOfClose(renamed)).toEqual([false, false]);
});

const custom = (base: string, direction: string, methods: string) => ({
  "conf/metrics.yaml": CUSTOM,
  "m.ts": `import { Field, ${base} } from "speech-measure";
export class Exact extends ${base} {
  static inputs = [new Field("ref", "text"), new Field("hyp", "text")];
  static outputs = [new Field("right", "number", { ${direction} })];
  row({ hyp }) { return { right: hyp.split(" ").filter((word) => word !== "x").length, all: 1 }; }
  ${methods}
}`,
});
const OF_SUMS = "score({ right, all }) { return { right: right / all }; }";
const WEIGHED = `weigh({ values }) {
  return (weights) => ({ right: weights.reduce((sum, it, row) => sum + it * values[2 * row], 0) / weights.reduce((a, b) => a + b) });
}`;

it.each([
  ["RowMetric", OF_SUMS],
  ["WeightedMetric", WEIGHED],
])("ranks and tests a custom %s, scored now or stored", async (kind, methods) => {
  const root = folderWith({ ...THREE, ...custom(kind, "higherIsBetter: true", methods) });
  await store(root, "close");
  expect(firstColumn(await tabled(root, ["bad", "stored/close", "good"], { names: ALL }))).toEqual([
    ["good", 8, true],
    ["close", 7.9, true],
    ["bad", 6.5, false],
  ]);
});

it("marks no best where it is not known which way is better", async () => {
  const shown = await tabled(folderWith({ ...THREE, ...custom("RowMetric", "", OF_SUMS) }), ALL);
  expect(firstColumn(shown).map(([name, , isBold]) => [name, isBold])).toEqual(ALL.map((name) => [name, null]));
  expect(shown.text).toContain("does not declare higherIsBetter");
});

it("ranks a metric that has no rows, without a test", async () => {
  const root = folderWith({ ...THREE, "conf/metrics.yaml": CUSTOM, "m.ts": EXACT_MATCH("higherIsBetter: true") });
  expect(firstColumn(await tabled(root, ["bad", "good"]))).toEqual([
    ["good", 1.2, true],
    ["bad", 0, null],
  ]);
});

it("keeps apart two classes of one name in a metrics.json", async () => {
  const root = folderWith({ "m.json": '{"a.Score": {"test": {"v": 1}}, "b.Score": {"test": {"v": 2}}}' });
  const { results } = (await tabled(root, ["m.json"])).table.systems[0];
  expect(results.map(({ output, value }) => [output, value])).toEqual([
    ["a.Score.v", 1],
    ["b.Score.v", 2],
  ]);
});

it("names runs by what tells their paths apart", async () => {
  const root = folderWith(systemFiles({ "exp/a/inference": { test: GOOD }, "exp/b/c/inference": { test: BAD } }));
  const { table } = await tabled(root, ["exp/a/inference/", `${root}/exp/b/c/inference`]);
  expect(table.systems.map(({ name, source }) => [name, source])).toEqual([
    ["a", "exp/a/inference"],
    ["b/c", "exp/b/c/inference"],
  ]);
});

it.each([
  [[], {}, "needs a run"],
  [["good", "./good"], {}, "./good is given twice"],
  [["good", "god"], {}, 'god does not exist. Did you mean "good"?'],
  [ALL, { names: ["a", "b"] }, "2 names for 3 runs"],
  [ALL, { names: ["a", "b", "a"] }, "Two runs are named a"],
  [ALL, { outputs: ["wer"] }, 'No run has the output "wer". Did you mean "WER"?'],
  [ALL, { testSets: ["dev"] }, 'No run has the test set "dev"'],
  [ALL, { json: true, format: "csv" }, "--json does not go with --format csv"],
  [["good"], { reruns: true }, "two runs or more"],
])("refuses %j with %j", async (runs, options, says) => {
  await expect(tabled(folderWith(THREE), runs, options)).rejects.toThrow(says);
});

it("prints for reruns a gate that a config takes as it is", async () => {
  const wrong = [10, 12, 11, 9, 13];
  const odd = "no: ${x}";
  const runs = wrong.map((count) => [`r${count}`, { [odd]: rows(100, (row) => +(row < count)), no: GOOD }]);
  const root = folderWith(systemFiles(Object.fromEntries(runs)));
  const { table, text } = await tabled(
    root,
    wrong.map((count) => `r${count}`),
    { reruns: true, outputs: ["WER"] },
  );
  // NumPy gives a deviation of 0.158114, and SciPy 0.0506 for the false alarms.
  expect(table.reruns?.results[1]).toMatchObject({ mean: 1.1, deviation: expect.closeTo(0.158114, 6) });
  expect([table.reruns?.falseAlarms, text.includes("*")]).toEqual([0.051, false]);
  writeFiles(root, { "conf/metrics.yaml": text.slice(text.indexOf("gates:")) });
  expect(readMetricsConfig({}, createHost(root, PLAIN_ENV)).policy.gates).toEqual([
    { metric: "WER", test_sets: ["no"], max_regression: 0 },
    { metric: "WER", test_sets: [odd], max_regression: 0.48 },
  ]);
});

it("warns of a tolerance that would pass a large regression", async () => {
  const root = folderWith(THREE);
  const warningsOf = async (runs) => (await tabled(root, runs, { reruns: true, outputs: ["WER"] })).table.warnings;
  expect(await warningsOf(["good", "close"])).toEqual([]);
  expect(await warningsOf(ALL)).toEqual([expect.stringContaining("WER on test: the tolerance is over a fifth")]);
});

it("refuses reruns that lack a test set", async () => {
  const root = folderWith(systemFiles({ a: { one: GOOD, two: GOOD }, b: { one: CLOSE } }));
  await expect(tabled(root, ["a", "b"], { reruns: true })).rejects.toThrow("b has no WER on two");
});

it.skipIf(!hasShared)("ranks the six LibriSpeech systems", async () => {
  const folder = shared("corpora", "librispeech");
  const names = readdirSync(folder).filter((name) => name !== "LICENSE");
  const { systems } = (await tabled(folder, names, { outputs: ["WER"] })).table;
  expect(
    systems.map(({ name, results }) => [name, ...results.map((it) => [it.value, it.tiedWithBest, ...it.tiedWith])]),
  ).toEqual([
    ["s5-dbnnlm-100", [1.98, true], [5.86, true]],
    ["s5-dbnnlm-500", [2.09, false], [6.09, false]],
    ["b2-nnlm", [2.79, false], [7.35, false]],
    ["s2-wfst-100", [3.06, false, "s1-dbrnnt-100"], [8.6, false]],
    ["s1-dbrnnt-100", [3.11, false, "s2-wfst-100"], [8.79, false]],
    ["b1-rnnt", [3.65, false], [9.61, false]],
  ]);
});

import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { IntentAccuracy } from "../../src/metrics/labels/intent-accuracy.js";
import { Accuracy, ClassificationReport } from "../../src/metrics/labels/language-id.js";
import { cli } from "../support/cli.js";
import { folderWith, writeFiles } from "../support/files.js";
import { madeUpRows, read, recipe, reportIn, scp, valuesOf } from "../support/scoring.js";

vi.setConfig({ testTimeout: 60_000 });

const entry = (metric: string, inputs = "[ref, hyp]") => `  - {metric: {_target_: ${metric}}, inputs: ${inputs}}\n`;
const TOKENS = { "conf/tokens": "a\nb\n<unk>\n" };

function measure(entries: string, files: Record<string, string>, ...args: string[]) {
  const root = folderWith({ ...recipe(`metrics:\n${entries}`, files), ...TOKENS });
  return { root, ...cli(root, args) };
}

describe("every task in one recipe", () => {
  const CONFIG = [
    "metrics:\n",
    entry("BLEU"),
    entry("TaggedWER, nlsyms: conf/tags"),
    ...["WA", "UA, token_list: conf/tokens", "Accuracy", "ClassificationReport", "IntentAccuracy"].map((metric) =>
      entry(metric, "{ref: class, hyp: guess}"),
    ),
    ...["MAP", "AUC"].map((metric) => entry(`${metric}, token_list: conf/tokens`, "{ref: class, score: scores}")),
    ...["EER", "MinDCF"].map((metric) => entry(metric, "[label, score]")),
    entry("RTFx", "[duration, time]"),
  ].join("");

  // The first 40 trials are all targets, so that one shard has no value by itself.
  const rows = madeUpRows(240).map((row, at) => {
    const label = at < 40 ? 1 : Number(at % 3 === 0);
    const score = (label * 4 + ((at * 7) % 11)) / 16;
    const labels = { class: "ab"[label], guess: "ab"[Number(score > 0.45)] };
    return {
      ...row,
      ...labels,
      label,
      score,
      scores: `${1 - score} ${score}`,
      duration: 4 + (at % 5),
      time: 0.25 + (at % 2),
    };
  });

  const filesOf = (folder: string, some: typeof rows) =>
    Object.fromEntries(
      Object.keys(some[0]).map((column) => [
        `${folder}/test/${column === "speaker" ? "utt2spk" : `${column}.scp`}`,
        some.map((row) => `${row.id} ${row[column]}\n`).join(""),
      ]),
    );
  const project = (files = {}) =>
    folderWith({ "conf/metrics.yaml": CONFIG, "conf/tags": "now\n", ...TOKENS, ...filesOf("whole", rows), ...files });
  const ARTIFACTS = [
    "bleu_detail",
    "intent_errors",
    "lid_error_counts.json",
    "lid_per_language.json",
    "score_distribution",
  ];

  it.for(["show", "hide"])(
    "merges shards into the whole's results and artifacts, with --transcripts %s",
    (transcripts) => {
      const parts = [rows.slice(0, 40), rows.slice(40, 130), rows.slice(130)];
      const root = project(Object.assign({}, ...parts.map((part, at) => filesOf(`s${at}`, part))));
      const run = (...args: string[]) =>
        expect(cli(root, [...args, "--transcripts", transcripts])).toMatchObject({
          status: 0,
          stderr: expect.not.stringMatching(/^error/im),
        });
      run("--inference_dir", "whole");
      for (const at of parts.keys()) run("--inference_dir", `s${at}`, "--partial", "--output_dir", `out${at}`);
      rmSync(join(root, "conf"), { recursive: true });
      if (transcripts === "hide") {
        for (const at of parts.keys())
          for (const name of ["test", "measure-text.json"])
            rmSync(join(root, `out${at}`, name), { recursive: true, force: true });
      }
      run("merge", "out0", "out1", "out2", "--shards", "3", "--output_dir", "merged");
      for (const file of ["metrics.json", ...ARTIFACTS.map((name) => `test/${name}`)])
        expect(read(root, "merged", file)).toBe(read(root, "whole", file));
      const { results } = reportIn(root, "merged");
      expect(results).toEqual(reportIn(root, "whole").results);
      const lacking = results.filter(({ output, interval }) => !interval && !output.includes("penalty"));
      expect(lacking).toEqual([]);
    },
  );

  it("gives the same on threads, and writes only the files that it announces", () => {
    const root = project();
    for (const threads of ["1", "2"])
      cli(root, ["--inference_dir", "whole", "--output_dir", threads, "--threads", threads]);
    expect(reportIn(root, "2").results).toEqual(reportIn(root, "1").results);
    const { stdout } = cli(root, ["--inference_dir", "whole", "--output_dir", "1", "--dry_run"]);
    expect(readdirSync(join(root, "1", "test")).filter((name) => !stdout.includes(name))).toEqual([]);
  });

  it("fails each gate on stored results, with no config and none of its files", () => {
    const spoilt = (row: (typeof rows)[number]) => {
      const score = 1 - row.label;
      return { ...row, hyp: "stop", guess: "ba"[row.label], score, scores: `${1 - score} ${score}`, time: 9 };
    };
    const root = project(
      filesOf(
        "worse",
        rows.map((row, at) => (at % 4 === 0 ? spoilt(row) : row)),
      ),
    );
    for (const folder of ["whole", "worse"]) cli(root, ["--inference_dir", folder, "--output_dir", `${folder}-out`]);
    rmSync(join(root, "conf"), { recursive: true });
    const outputs = "BLEU chrF2 TER WER WA UA MicroAccuracy MacroF1 IntentAccuracy mAP AUC EER minDCF RTFx".split(" ");
    const gates = outputs.flatMap((output) => ["--max_regression", `${output}=0.01`]);
    const { status, stdout } = cli(root, ["compare", "whole-out", "worse-out", ...gates]);
    expect(status).toBe(1);
    for (const output of outputs)
      expect(stdout).toMatch(new RegExp(`^test +${output} .*\\] +by speaker .*failed$`, "m"));
    expect(cli(root, ["compare", "worse-out", "whole-out", ...gates]).status).toBe(0);
    const labels = cli(root, ["compare", "whole-out", "worse-out", "--max_regression", "WA=0"]);
    expect(labels.stdout).toMatch(/Confusions .*b → a \(\+\d+\)/);
  });
});

const TRIALS = "[label, score]";
const SCORED = ["MAP, token_list: conf/tokens", "[ref, score]"] as const;

it.for([
  [entry("EER", TRIALS), { label: ["1", "0"], score: ["0.5", "nan"] }, /score\.scp:2: "score" needs a number/],
  [entry("EER", TRIALS), { label: ["1", "1.0"], score: ["1", "0"] }, /label\.scp:2: the label must be 1/],
  [entry("MinDCF", TRIALS), { label: ["0", "0"], score: ["1", "0"] }, /label\.scp\): every line has the label 0/],
  [entry("MinDCF, p_target: 5", TRIALS), { label: ["1"], score: ["1"] }, /p_target must be a number between/],
  [entry(...SCORED), { ref: ["a", "b"], score: ["1 0", "1 0 0"] }, /score\.scp:2: this line has 3 scores, but 2/],
  [entry(...SCORED), { ref: ["a", "b"], score: ["1 0", "1 0x1"] }, /score\.scp:2: score 2 is not a number/],
  [entry(...SCORED), { ref: ["a", "b c"], score: ["1 0", "1 0"] }, /ref\.scp:2: this label is not in token_list/],
  [entry(...SCORED), { ref: ["", ""], score: ["1 0", "1 0"] }, /ref\.scp\): no line has a label/],
  [entry("AUC, token_list: conf/tokens", SCORED[1]), { ref: ["a", "a"], score: ["1 0", "0 1"] }, /the same labels/],
  [entry("UA, token_list: conf/tokens"), { ref: ["a", "<unk>"], hyp: ["a", "a"] }, /ref\.scp:2: .* last line/],
  [entry("MacroF1"), { ref: ["a", "b"], hyp: ["a", "a b"] }, /hyp\.scp:2: there are several labels/],
  [entry("Accuracy"), { ref: ["a", "b"], hyp: ["", "b"] }, /hyp\.scp:1: the label is missing/],
  [entry("IntentAccuracy"), { ref: ["a ".repeat(60)], hyp: ["a"] }, /ref\.scp:1: .* limit of 100 characters/],
  [entry("RTFx", "[duration, time]"), { duration: ["1", "2"], time: ["1", "-1"] }, /time\.scp:2: the time is negative/],
  [entry("RTFx", "[duration, time]"), { duration: ["1"], time: ["0"] }, /every time is 0/],
  [entry("BLEU, tokenize: ja-mecab"), { ref: ["a"], hyp: ["a"] }, /ja-mecab needs a dictionary or a model/],
  [entry("TaggedWER"), { ref: ["a"], hyp: ["a"] }, /nlsyms names no tags/],
  [entry("TaggedWER, nlsyms: {_target_: a.b}"), { ref: ["a"], hyp: ["a"] }, /A Python function is not run/],
] as [string, Record<string, string[]>, RegExp][])("refuses bad input: $2", ([entries, columns, message]) => {
  const files = Object.entries(columns).map(([name, values]) => [`${name}.scp`, scp(...values)]);
  const { status, stderr } = measure(entries, Object.fromEntries(files));
  expect([status, stderr]).toEqual([2, expect.stringMatching(message)]);
});

it("divides the total duration by the total time", () => {
  const files = { "duration.scp": scp("10", "2"), "time.scp": scp("0.5", "1") };
  const { root, status } = measure(`${entry("RTFx", "[duration, time]")}gates: [{metric: RTFx, min: 9}]`, files);
  expect([status, valuesOf(reportIn(root, "exp"))]).toEqual([1, { RTFx: 8 }]);
});

it("takes tags out, the longest first, and then cleans each side its own way", () => {
  const files = { "ref.scp": scp("<a>one<a>.two Three", "<a>"), "hyp.scp": scp("One\ttwo Three", "") };
  const { root } = measure(entry("TaggedWER, nlsyms: [<a>, <a>.], hyp_cleaner: [whisper_basic]"), files);
  expect(valuesOf(reportIn(root, "exp"))).toEqual({ WER: 25 });
});

it("passes no gate with a minDCF that is owed to the order of tied trials", () => {
  const config = `${entry("MinDCF", TRIALS)}gates: [{metric: minDCF, max: 0.5}]`;
  const tied = measure(config, { "label.scp": scp("0", "0", "1", "1"), "score.scp": scp("1", "1", "1", "1") });
  expect([tied.status, valuesOf(reportIn(tied.root, "exp"))]).toEqual([1, { minDCF: 0 }]);
  expect(measure(config, { "label.scp": scp("0", "0", "1", "1"), "score.scp": scp("1", "1", "2", "2") }).status).toBe(
    0,
  );
});

it("passes no gate on empty references, and warns of text without spaces", () => {
  const empty = measure(`${entry("BLEU")}gates: [{metric: TER, max: 50}]`, { "ref.scp": scp(""), "hyp.scp": scp("") });
  expect([empty.status, empty.stdout]).toEqual([1, expect.stringContaining("every reference is empty")]);
  const chinese = measure(entry("BLEU"), { "ref.scp": scp("今天早上天气很好"), "hyp.scp": scp("今天天气很好") });
  expect(chinese.stdout + chinese.stderr).toContain("Set tokenize to zh");
});

it("never holds the translation edit rate against a baseline's token error rate", () => {
  const files = { "ref.scp": scp("a b c d"), "hyp.scp": scp("a b c c") };
  const { root } = measure(entry("BLEU"), files);
  writeFiles(root, {
    "old.json": JSON.stringify({ "espnet3.systems.esp2_asr.metrics.ter.TER": { test: { TER: 90 } } }),
  });
  const { status, stdout } = cli(root, ["--baseline", "old.json", "--max_regression", "TER=0"]);
  expect([status, stdout]).toEqual([1, expect.not.stringContaining("90")]);
});

it("gives the outputs and artifacts of ESPnet's older classes", async () => {
  const root = folderWith({ ref: scp("en", "de", "de"), hyp: scp("en", "en", "de") });
  const call = (Metric: any) =>
    new Metric({ older_outputs: true }).call({ ref: join(root, "ref"), hyp: join(root, "hyp") }, "test", root);
  expect(await call(Accuracy)).toEqual({ Accuracy: 66.67, "Macro Accuracy": 75 });
  expect(await call(ClassificationReport)).toEqual({
    ...{ Precision: 66.67, Recall: 66.67, F1: 66.67 },
    ...{ "Macro Precision": 75, "Macro Recall": 75, "Macro F1": 66.67 },
  });
  await call(IntentAccuracy);
  expect(read(root, "test", "lid_errors")).toBe("u2 de en\n");
  expect(read(root, "test", "intent_errors")).toBe("utt_id\tref_intent\thyp_intent\nu2\tde\ten\n");
});

it("reads a token list, tags and scores as Windows and spreadsheets save them", () => {
  const config = entry(...SCORED) + entry("TaggedWER, nlsyms: conf/tags", "{ref: said, hyp: heard}");
  const texts = { "said.scp": scp("<a>one two<b>"), "heard.scp": scp("one <b>too") };
  const files = { "ref.scp": scp("a", "b", "a\tb"), "score.scp": scp("1\t0", "2E-1  .5", "0.1 +3"), ...texts };
  const root = folderWith(recipe(`metrics:\n${config}`, files));
  writeFiles(root, { "conf/tokens": "\ufeffa \r\n\r\nb\t\r\n<unk>", "conf/tags": "\ufeff<a>\t<b>\r\n\r\n" });
  expect(cli(root, []).status).toBe(0);
  expect(valuesOf(reportIn(root, "exp"))).toEqual({ mAP: 91.67, WER: 50 });
});

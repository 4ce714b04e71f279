import Papa from "papaparse";
import { expect, it } from "vitest";
import { csvLine } from "../../src/report/csv.js";
import { rowsCsv } from "../../src/report/rows-csv.js";
import { Redactor } from "../../src/support/redactor.js";
import { CUSTOM, config, EXACT_MATCH, pair, rows } from "../gate/runs.js";
import { madeUpRows, testSetFiles } from "../support/scoring.js";
import { alone, compared, rowMetric } from "./runs.js";

const redactor = (showsTranscripts = true, env = {}) => Object.assign(new Redactor("/", env), { showsTranscripts });
const parsed = (pieces: Iterable<string>) =>
  Papa.parse([...pieces].join(""), { header: true, skipEmptyLines: true }).data as any[];
const set = (...texts: [string, string][]) => texts.map(([ref, hyp], at) => ({ id: `u${at}`, speaker: "s", ref, hyp }));

it("has each utterance's counts, cause, attributes and text", async () => {
  const after = set(["go on", "go on"], ['say "a, b"', "=1+1 b"], ["", "早上"]);
  const root = pair([{ ...after[1], hyp: after[1].ref }, after[0]], after, config(""));
  const comparisons = await compared(root, { snr: (_, row) => -row });
  expect([...rowsCsv(comparisons, redactor())].join("").split("\n")).toEqual([
    '\ufeff"test_set","id","WER","WER_before","WER_errors","WER_errors_before","WER_size","WER_hits","WER_substitutions","WER_deletions","WER_insertions","cause","speaker","snr","ref","hyp"',
    '"test","u0",0,0,0,0,2,2,0,0,0,,"s","0",,',
    `"test","u1",100,0,3,0,3,0,2,1,0,"numbers","s","-1","say ""a, b""","'=1+1 b"`,
    '"test","u2",,,1,,0,0,0,0,1,"hallucination","s","-2","","早上"',
    "",
  ]);
});

it("adds up to the results, piece by piece, over test sets with other attributes", async () => {
  const { "new/more/utt2spk": _, ...more } = testSetFiles("new/more", madeUpRows(30, 2));
  const made = madeUpRows(2500);
  const comparisons = await alone(pair([], made, more));
  const pieces = [...rowsCsv(comparisons, redactor())];
  const lines = parsed(pieces);
  expect([lines.length, pieces.length]).toEqual([2530, 5]);
  for (const { score } of comparisons) {
    const sum = (column) =>
      lines.reduce(
        (total, line) => total + (line.test_set === score.testSet ? +line[`${score.label}_${column}`] : 0),
        0,
      );
    expect((100 * sum("errors")) / sum("size")).toBe(score.exact);
  }
  expect(lines.slice(30).map(({ id, speaker, hyp }) => [id, speaker, hyp])).toEqual(
    made.map(({ id, speaker, ref, hyp }) => [id, speaker, ref === hyp ? "" : hyp]),
  );
});

it("has no text where transcripts are hidden, and no secret", async () => {
  const hiding = redactor(false, { CI: "true", SITE: 'top "secret"' });
  const site = hiding.variable("SITE") ?? "";
  const [line] = parsed(
    rowsCsv(
      await alone(
        pair(
          [],
          rows(1, () => 1),
        ),
        { site: () => site },
      ),
      hiding,
    ),
  );
  expect([line.site, "ref" in line, "hyp" in line]).toEqual(["${SITE}", false, false]);
});

it("has a custom metric's columns and texts, and keeps an attribute apart from its namesake", async () => {
  const comparisons = await alone(pair([], set(["a", "a"]), rowMetric("same / said")), { id: () => "other" });
  expect(parsed(rowsCsv(comparisons, redactor()))).toEqual([
    { test_set: "test", id: "u0", v: "1", M_same: "1", M_said: "1", speaker: "s", id_7: "other", ref: "a", hyp: "a" },
  ]);
});

it("joins by id metrics that read their rows in another order", async () => {
  const entry = (name, input) =>
    `{name: ${name}, metric: {_target_: WER}, inputs: {ref: ${input}, hyp: ${input === "ref" ? "hyp" : "hyp2"}}}`;
  const files = {
    ...config("", `metrics: [${entry("a", "ref")}, ${entry("b", "ref2")}]\n`),
    "new/test/ref2.scp": "u1 x y\nu0 x\n",
    "new/test/hyp2.scp": "u1 x\nu0 x\n",
  };
  const lines = parsed(
    rowsCsv(
      await alone(
        pair(
          [],
          rows(2, (row) => 1 - row),
          files,
        ),
      ),
      redactor(),
    ),
  );
  expect(lines.map((line) => [line.id, line["a.WER"], line["b.WER"]])).toEqual([
    ["u0", "10", "0"],
    ["u1", "0", "50"],
  ]);
});

it("is refused where no metric has rows", async () => {
  const comparisons = await alone(pair([], rows(2), { "conf/metrics.yaml": CUSTOM, "m.ts": EXACT_MATCH("") }));
  expect(() => [...rowsCsv(comparisons, redactor())]).toThrow("--rows needs numbers for each utterance");
});

it.each(["=A1", "+A1", "-1+A1", "@SUM(A1)", " =A1", "＝A1"])("keeps %j from being a formula", (text) => {
  expect(csvLine([text])).toBe(`"'${text}"`);
});

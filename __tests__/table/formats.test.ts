import { spawnSync } from "node:child_process";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import Papa from "papaparse";
import { expect, it } from "vitest";
import { TABLE_FORMATS } from "../../src/plan/table-options.js";
import { displayWidth } from "../../src/text/display.js";
import { folderWith, writeFiles } from "../support/files.js";
import { read } from "../support/scoring.js";
import { BAD, CLOSE, GOOD, systemFiles, THREE, tabled } from "./tables.js";

const ALL = ["good", "close", "bad"];
const ODD = ["[a]_1 & 50% #$ {x} ~^\\input", '*<b>"x"</b>|`y`--z', "=1+1\u2028::error::\x1b[2J"];
const odd = (format: string, options = {}, root = folderWith(THREE)) =>
  tabled(root, ALL, { format, names: ODD, outputs: ["WER"], ...options });

it("lines up text, and marks the bold values where there is no colour", async () => {
  const { text } = await tabled(folderWith(THREE), ALL, { outputs: ["WER"], names: ["good", "早上", "bad"] });
  expect(text.split("\n").slice(0, 5)).toEqual([
    "WER on 60 utterances, lower is better.",
    "System   test",
    "good    20.00*",
    "早上    21.00*",
    "bad     35.00",
  ]);
});

it("continues a wide table below", async () => {
  const many = (list) => Object.fromEntries(Array.from({ length: 9 }, (_, at) => [`测试集-${at}`, list]));
  const root = folderWith(systemFiles({ a: many(GOOD), b: many(BAD) }));
  const { text } = await tabled(root, ["a", "b"], { outputs: ["WER"] }, {}, 50);
  const lines = text.split("\n").filter((line) => /^(System|a|b) /.test(line));
  expect(Math.max(...lines.map(displayWidth))).toBeLessThanOrEqual(50);
  expect([text.match(/测试集/g)?.length, text.match(/35\.00/g)?.length]).toEqual([9, 10]);
});

it.each(["text", "markdown", "latex", "csv"])("gives a log or a terminal no command in %s", async (format) => {
  const { text } = await odd(format, { names: ODD.with(0, "::warning::x") });
  expect([text.includes("\x1b"), /^\s*::/m.test(text)]).toEqual([false, false]);
});

it("keeps names as text in Markdown", async () => {
  const html = micromark((await odd("markdown")).text, {
    extensions: [gfm()],
    htmlExtensions: [gfmHtml()],
    allowDangerousHtml: true,
  });
  expect(html.match(/<td/g)).toHaveLength(6);
  expect(html.match(/<strong>[\d.]+/g)).toEqual(["<strong>20.00", "<strong>21.00"]);
  expect(html).not.toContain("<b>");
});

it("writes CSV in which no name is a formula", async () => {
  const root = folderWith(
    systemFiles({ good: { a: GOOD, b: GOOD }, close: { a: CLOSE, b: BAD }, bad: { a: BAD, b: BAD } }),
  );
  expect(Papa.parse((await odd("csv", {}, root)).text.trim()).data).toEqual([
    ["system", "output", "a", "b", "mean", "tied_with_best", "caveats"],
    [ODD[0], "WER", "20", "20", "20", "a; b; Mean", ""],
    [ODD[1], "WER", "21", "35", "28", "a", ""],
    [expect.stringMatching(/^'=1\+1/), "WER", "35", "35", "35", "", ""],
  ]);
});

it("writes booktabs", async () => {
  const { text } = await tabled(folderWith(THREE), ALL, { format: "latex", names: ["a_1", "[b]", "c--50%"] });
  expect(text).toContain(String.raw`\midrule
    a\_1 & \textbf{20.00} \\
    {[}b] & \textbf{21.00} \\
    c-{}-50\% & 35.00 \\
    \bottomrule`);
});

const hasLatex = spawnSync("kpsewhich", ["booktabs.sty"]).status === 0 && spawnSync("pdflatex", ["-v"]).status === 0;

it.skipIf(!hasLatex)("writes LaTeX that compiles, whatever the names and marks", async () => {
  const root = folderWith({
    ...systemFiles({ good: { "a_#": GOOD, b: GOOD }, close: { "a_#": CLOSE }, bad: { "a_#": BAD } }),
    "m.json": '{"espnet3.systems.esp2_asr.metrics.wer.WER": {"a_#": {"WER": -1.5}}}',
  });
  const tables = [
    await tabled(root, [...ALL, "m.json"], { format: "latex", names: [...ODD, "é"] }),
    await odd("latex", { reruns: true, testSets: ["a_#"] }, root),
  ];
  const body = tables.map(({ text }) => text).join("");
  writeFiles(root, {
    "paper.tex": `\\documentclass{article}\\usepackage{booktabs}\\begin{document}\n${body}\\end{document}\n`,
  });
  const { status, stdout } = spawnSync("pdflatex", ["-interaction=nonstopmode", "paper.tex"], {
    cwd: root,
    encoding: "utf8",
  });
  expect(status, stdout).toBe(0);
});

it("draws each interval on its column's axis, and keeps names as text", async () => {
  const root = folderWith(THREE);
  const { table, files } = await odd("text", { html: true }, root);
  const page = read(files[0]);
  const intervals = table.systems.map(({ results }) => results[0].interval ?? [0, 0]);
  const [low, high] = [intervals[0][0], intervals[2][1]];
  const drawn = [...page.matchAll(/<line x1="([\d.]+)%" x2="([\d.]+)%"/g)].map(([, ...ends]) =>
    ends.map((end) => expect.closeTo(low + (Number(end) * (high - low)) / 100, 2)),
  );
  expect(intervals).toEqual(drawn);
  expect([files, page.includes("<b>"), page.includes("<script")]).toEqual([[`${root}/table.html`], false, false]);
});

it("replaces its own page, and no other", async () => {
  const root = folderWith(THREE);
  for (const runs of [ALL, ["good", "bad"]]) await tabled(root, runs, { html: true });
  expect(read(root, "table.html")).toContain("<h1>2 systems");
  writeFiles(root, { "table.html": "mine" });
  await expect(tabled(root, ALL, { html: true })).rejects.toThrow("did not write");
  expect(read(root, "table.html")).toBe("mine");
});

it.each(TABLE_FORMATS)("masks under CI what a config read from the environment, in %s", async (format) => {
  const root = folderWith({
    ...systemFiles({ "top_secret-1": { test: GOOD }, other: { test: BAD } }),
    "conf/metrics.yaml": "baseline: ${oc.env:MODEL}\n",
  });
  const { text } = await tabled(
    root,
    ["top_secret-1", "other"],
    { format, html: true },
    { CI: "true", MODEL: "top_secret-1" },
  );
  for (const shown of [text, read(root, "table.html")])
    expect([shown.includes("MODEL"), shown.includes("secret")]).toEqual([true, false]);
});

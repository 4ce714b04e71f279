import { readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { compareRuns } from "../../src/compare/comparison.js";
import { renderPage } from "../../src/report/page/render.js";
import { readRun } from "../../src/run/stored/read.js";
import { cli } from "../support/cli.js";
import { type Files, folderWith } from "../support/files.js";
import { shared } from "../support/shared.js";

/** By id: the reference, the old hypothesis, the new one, and perhaps the speaker. */
export type Rows = Record<string, string[]>;

export const ROWS: Rows = {
  "a-1": ["the cat sat on the mat", "the cat sat on the mat", "the kitten sat the mat down", "alpha"],
  "a-2": ["it rains today", "it reigns to day", "it rains today", "alpha"],
  "b-1": ["a cat came in", "a cat came inn", "a kitten came inn", "beta"],
  "b-2": ["all is well", "all is well", "all is well", "beta"],
};

export function filesOf(rows: Rows): Files {
  const column = (index: number) => Object.entries(rows).map(([id, row]) => `${id} ${row[index]}\n`);
  const files: Files = {};
  for (const [index, system] of ["old", "new"].entries()) {
    files[`${system}/test/ref.scp`] = column(0).join("");
    files[`${system}/test/hyp.scp`] = column(index + 1).join("");
    if (Object.values(rows)[0][3]) files[`${system}/test/utt2spk`] = column(3).join("");
  }
  return files;
}

export const COMPARE = ["--inference_dir", "new", "--baseline", "old"];

/** Runs the built CLI and gives the path of its page. */
export function pageFrom(files: Files, args: string[] = COMPARE, root = folderWith(files)): string {
  const { status, stderr } = cli(root, [...args, "--output_dir", "out", "--html"]);
  expect(status, stderr).toBeLessThan(2);
  return join(root, "out", "report.html");
}

export function viewIn(path: string, index = 0) {
  const [, json] = readFileSync(path, "utf8").match(new RegExp(`id="view-${index}">(.*)</script>`)) ?? [];
  return json && JSON.parse(json);
}

/** The page of one of a corpus's systems, or of the last against the first. */
export function pageOfCorpus(corpus: string, ...systems: string[]): string {
  const [now, old] = systems.map((system) => shared("corpora", corpus, system)).reverse();
  return pageFrom({}, ["--inference_dir", now, ...(old ? ["--baseline", old] : [])]);
}

/** The page of the new system of `rows` by itself, after `edit` has changed its report or its run. */
export function editedPage(rows: Rows, edit: (report: any, run: any) => void): string {
  const path = pageFrom(filesOf(rows), ["--inference_dir", "new"]);
  const report = JSON.parse(readFileSync(join(dirname(path), "report.json"), "utf8"));
  const run = readRun(dirname(path), "out");
  edit(report, run);
  writeFileSync(path, Buffer.concat(renderPage(report, compareRuns(run, undefined))));
  return path;
}

/** The page of `rows` under a metric `M` of `ref` and `hyp`, with the given members. */
export function pageWithMetric(rows: Rows, members: string, base = "RowMetric"): string {
  const files = {
    ...filesOf(rows),
    "conf/metrics.yaml": "metrics: [{metric: {_target_: ./m.ts#M}, inputs: {ref: ref, hyp: hyp}}]",
    "m.ts": `import { ${base}, Field } from "speech-measure";
      export class M extends ${base} {
        static inputs = [new Field("ref", "text"), new Field("hyp", "text")];
        ${members}
      }`,
  };
  return pageFrom(files, [...COMPARE, "--metrics_config", "conf/metrics.yaml"]);
}

/** A long utterance: `w0 w1 w2` and so on. */
export const longText = (length: number) => Array.from({ length }, (_, index) => `w${index}`).join(" ");

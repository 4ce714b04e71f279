import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { cli } from "../support/cli.js";
import { type Files, folderWith } from "../support/files.js";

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

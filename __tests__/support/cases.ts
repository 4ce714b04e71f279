import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { cli } from "./cli.js";
import { folderWith, writeFiles } from "./files.js";
import { PROJECT } from "./shared.js";

/** Small runs of the CLI with their right outcome, one JSON object a line. */
export function casesIn(fixture: string): any[] {
  const lines = readFileSync(join(PROJECT, "__tests__", "fixtures", fixture), "utf8").split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** Writes a case's files, does its `before` steps, runs its `args` under CI, and checks the status and what is printed. */
export function runCase({ files, before = [], args, env = {}, exit = [0], says = [], never = [] }: any) {
  const root = folderWith(files);
  for (const step of before) {
    if (Array.isArray(step)) expect(cli(root, step, { CI: "true" }).status, step.join(" ")).toBe(0);
    else writeFiles(root, step);
  }
  const { status, stdout, stderr } = cli(root, args, { CI: "true", ...env });
  const printed = stdout + stderr;
  expect(exit, printed).toContain(status);
  for (const words of says) expect(printed).toContain(words);
  for (const words of never) expect(printed).not.toContain(words);
  return { root, status, printed, stdout };
}

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PROJECT } from "./shared.js";

export const ABC_MODEL = join(PROJECT, "__tests__", "fixtures", "models", "abc.model");

export const read = (...parts: string[]) => readFileSync(join(...parts), "utf8");

/** A report.json without the name of what was scored, which differs from folder to folder. */
export const reportIn = (...folder: string[]) => ({ ...JSON.parse(read(...folder, "report.json")), scored: undefined });

/** SCP text with the ids u1, u2 and so on. */
export const scp = (...texts: string[]) => texts.map((text, at) => `u${at + 1} ${text}\n`).join("");

/** A report's values by output, for a run with one test set. */
export const valuesOf = (report: any) =>
  Object.fromEntries(report.results.map((result) => [result.output, result.value]));

/** A recipe whose one test set is exp/test. */
export function recipe(metrics: string, files: Record<string, string>) {
  const inputs = Object.entries(files).map(([name, text]) => [name.includes("/") ? name : `exp/test/${name}`, text]);
  return { "conf/metrics.yaml": `inference_dir: exp\n${metrics}`, ...Object.fromEntries(inputs) };
}

/** Seeded rows of made-up words, with errors of every kind. */
export function madeUpRows(count: number, seed = 1) {
  let state = seed;
  const below = (limit: number) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  const word = () => ["go", "left", "café", "早上", "right", "Stop", "now"][below(7)] + "s".repeat(below(3));
  return Array.from({ length: count }, (_, row) => {
    const ref = Array.from({ length: 1 + below(15) }, word);
    const hyp = ref.flatMap((kept) => [[word()], [], [kept, word()]][below(25)] ?? [kept]);
    return { id: `utt-${row}`, speaker: `spk${row % 23}`, ref: ref.join(" "), hyp: hyp.join(" ") };
  });
}

export function testSetFiles(folder: string, rows: ReturnType<typeof madeUpRows>) {
  const file = (column: "ref" | "hyp" | "speaker") => rows.map((row) => `${row.id} ${row[column]}\n`).join("");
  return {
    [`${folder}/ref.scp`]: file("ref"),
    [`${folder}/hyp.scp`]: file("hyp"),
    [`${folder}/utt2spk`]: file("speaker"),
  };
}

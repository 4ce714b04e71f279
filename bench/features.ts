import { readFileSync } from "node:fs";
import { join } from "node:path";
import { corpus, enlarged, inferenceDir, PROJECT, writtenOnce } from "./data.js";
import {
  CLASS_METRICS,
  emotions,
  madeUpTrials,
  meetingMetric,
  meetings,
  realTrials,
  TRANSLATION_METRICS,
  TRIAL_METRICS,
  translations,
} from "./task-data.js";
import { english, mandarin, many } from "./workloads.js";

/** What every interface can be asked for: a metrics config, and options by their names in the library. */
export interface Recipe {
  config: object;
  options?: Record<string, string | string[] | boolean>;
  /** In the recipe's folder. */
  files?: Record<string, string>;
}

export interface Feature {
  name: string;
  recipe(isLarge: boolean): Recipe;
}

const rowsFor = (isLarge: boolean): number => (isLarge ? 300_000 : 3000);
const idOf = (row: number): string => `utt-${String(row).padStart(10, "0")}`;
const older = (rows: number): string => inferenceDir(`english-older-${rows}`, () => enlarged(english("b2-nnlm"), rows));
const entry = (metric: object): object => ({ metric, inputs: ["ref", "hyp"] });

function onEnglish(name: string, more: (rows: number) => Partial<Recipe> = () => ({})): Feature {
  return {
    name,
    recipe(isLarge: boolean): Recipe {
      const { config, ...rest } = more(rowsFor(isLarge));
      return { config: { inference_dir: many(rowsFor(isLarge)), ...config }, ...rest };
    },
  };
}

const onTask = (name: string, metrics: object[], folder: (isLarge: boolean) => string): Feature => ({
  name,
  recipe: (isLarge) => ({ config: { inference_dir: folder(isLarge), metrics } }),
});

const accents = (rows: number): string =>
  writtenOnce(`accents-${rows}`, () => ({
    "accents.csv": `id,accent\n${Array.from({ length: rows }, (_, row) => `${idOf(row)},accent ${row % 12}\n`).join("")}`,
  }));

const textFiles = (rows: number): string =>
  writtenOnce(`files-${rows}`, () =>
    Object.fromEntries(
      [...enlarged(english(), rows)].flatMap(([ref, hyp], row) => [
        [`ref/${idOf(row)}.txt`, ref],
        [`hyp/${idOf(row)}.txt`, hyp],
      ]),
    ),
  );

const cased = (rows: number): string =>
  inferenceDir(`cased-${rows}`, () => enlarged(corpus("voxpopuli/whisper-small.en/test"), rows));

export const FEATURES: Feature[] = [
  onEnglish("WER + CER"),
  onEnglish("A baseline, and a gate on noise", (rows) => ({
    config: { baseline: older(rows), gates: [{ metric: "WER", max_regression: 5, confidence: 0.95 }] },
  })),
  onEnglish("The same on 12 slices", (rows) => ({
    config: { baseline: older(rows), gates: [{ metric: "WER", per: "accent", max_regression: 5, confidence: 0.95 }] },
    options: { by: ["accent"], metadata: join(accents(rows), "accents.csv") },
  })),
  onEnglish("A baseline and the page", (rows) => ({ config: { baseline: older(rows) }, options: { html: true } })),
  onEnglish("A CSV of the rows", () => ({ options: { rows: "rows.csv" } })),
  onEnglish("A custom metric", () => ({
    config: { metrics: [entry({ _target_: "./exact-match.ts#ExactMatch" })] },
    files: {
      "exact-match.ts": readFileSync(
        join(PROJECT, "examples/nx-workspace/recipes/dictation/metrics/exact-match.ts"),
        "utf8",
      ),
    },
  })),
  {
    name: "One JSON Lines table",
    recipe: (isLarge) => ({
      config: { gates: [] },
      options: { hyp: join(many(rowsFor(isLarge), "jsonl"), "test", "pairs.jsonl") },
    }),
  },
  {
    name: "Two folders of 3,000 or 30,000 files",
    recipe(isLarge: boolean): Recipe {
      const folder = textFiles(isLarge ? 30_000 : 3000);
      return { config: { gates: [] }, options: { ref: join(folder, "ref"), hyp: join(folder, "hyp") } };
    },
  },
  {
    name: "WER with basic and a rules file",
    recipe: (isLarge) => ({
      config: {
        inference_dir: cased(rowsFor(isLarge)),
        metrics: [entry({ _target_: "WER", clean_types: ["basic", "rules.yaml"] })],
      },
      files: { "rules.yaml": "replace: {mr: mister, per cent: percent}\ndrop: [um, uh, you know]\n" },
    }),
  },
  onTask("CER with basic_zh", [entry({ _target_: "CER", clean_types: ["basic_zh"], spaces: false })], (isLarge) =>
    mandarin(rowsFor(isLarge)),
  ),
  onTask("BLEU, 6,058 or 60,580 sentences", TRANSLATION_METRICS, (isLarge) => translations(isLarge ? 10 : 1)),
  onTask("Five metrics, 5,473 or 301,015 labels", CLASS_METRICS, (isLarge) => emotions(isLarge ? 55 : 1)),
  onTask("EER + minDCF, 76,048 or 1 million trials", TRIAL_METRICS, (isLarge) =>
    isLarge ? madeUpTrials(1_000_000) : realTrials(),
  ),
  ...["cpWER", "tcpWER", "DER"].map((name) =>
    onTask(`${name}, 16 or 160 meetings`, [meetingMetric(name)], (isLarge) => meetings(isLarge ? 10 : 1)),
  ),
];

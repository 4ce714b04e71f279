// The metrics of ESPnet's language identification system. They suit any task with one label a row.
import { byCodePoint } from "../../support/disk.js";
import { roundHalfEven } from "../../support/numbers.js";
import { writeLines } from "../artifact.js";
import type { Scores } from "../contract.js";
import { type Field, scoreField } from "../field.js";
import { readOptions, switchOption } from "../options.js";
import type { UpdateContext } from "../sink.js";
import type { Totals } from "../table.js";
import { lidFiles } from "./files.js";
import { accuracyOf } from "./label-metric.js";
import { type LabelBatch, listMistakes, noteMistakes } from "./mistakes.js";
import {
  type ClassCounts,
  classesIn,
  meanPercent,
  PerClassMetric,
  precisionOf,
  recallOf,
  sumOver,
} from "./per-class.js";

export interface LanguageIdOptions {
  /** Whether the outputs and artifacts are those of ESPnet's older classes, such as `Macro F1`. */
  older_outputs?: boolean | null;
}

const OPTIONS = { older_outputs: switchOption(false) };

function f1Of(counts: ClassCounts): number {
  const [precision, recall] = [precisionOf(counts), recallOf(counts)];
  return precision + recall > 0 ? (2 * precision * recall) / (precision + recall) : 0;
}

/** Accuracy over rows, and over languages. */
export class Accuracy extends PerClassMetric {
  static override outputs: readonly Field[] = [scoreField("MicroAccuracy"), scoreField("MacroAccuracy")];

  override readonly settings: { older_outputs: boolean };

  constructor(options: LanguageIdOptions = {}) {
    const settings = readOptions("Accuracy", OPTIONS, options, new.target !== Accuracy);
    super(settings.older_outputs ? { outputs: [scoreField("Accuracy"), scoreField("Macro Accuracy")] } : {});
    this.settings = settings;
  }

  score(totals: Totals): Scores {
    const classes = classesIn(totals);
    const [micro, macro] = [accuracyOf(totals), (100 * sumOver(classes, recallOf)) / classes.length];
    return this.settings.older_outputs
      ? { Accuracy: micro, "Macro Accuracy": macro }
      : { MicroAccuracy: micro, MacroAccuracy: macro };
  }
}

const MEASURES = Object.entries({ Precision: precisionOf, Recall: recallOf, F1: f1Of });

/** The lines of an object as Python's `json.dump` indents it. Keys keep their order, even those that are numbers. */
function jsonLines(entries: readonly (readonly [key: string, value: string])[], indent = ""): string {
  const lines = entries.map(([key, value]) => `${indent}  ${JSON.stringify(key)}: ${value}`);
  return lines.length === 0 ? "{}" : `{\n${lines.join(",\n")}\n${indent}}`;
}

function describeLanguage(counts: ClassCounts): string {
  const percentages = [["Accuracy", recallOf] as const, ...MEASURES].map(([name, fractionOf]) => {
    const value = roundHalfEven(fractionOf(counts) * 100, 2);
    return [name, Number.isInteger(value) ? value.toFixed(1) : String(value)] as const;
  });
  return jsonLines([["Count", String(counts.references)], ["Correct", String(counts.right)], ...percentages], "  ");
}

/** Precision, recall and F1, each as a mean over languages. */
export class ClassificationReport extends PerClassMetric {
  static override outputs: readonly Field[] = MEASURES.map(([name]) => scoreField(`Macro${name}`));

  override readonly settings: { older_outputs: boolean };
  readonly #mistakes = this.addState("mistakes", {}, "sum");

  constructor(options: LanguageIdOptions = {}) {
    const settings = readOptions("ClassificationReport", OPTIONS, options, new.target !== ClassificationReport);
    const older = ["", "Macro "].flatMap((start) =>
      MEASURES.map(([name]) => scoreField(start + name, { secondary: !start })),
    );
    super(settings.older_outputs ? { outputs: older } : {});
    this.settings = settings;
    this.artifactStem = "classification_report";
  }

  override update(batch: LabelBatch, context?: UpdateContext): void {
    super.update(batch, context);
    const ids = this.settings.older_outputs ? context?.ids : undefined;
    noteMistakes(this.#mistakes.value, batch, (row) => ids?.[row] ?? null);
  }

  score(totals: Totals): Scores {
    const classes = classesIn(totals);
    const isOlder = this.settings.older_outputs;
    // With one label a row, precision, recall and F1 over all rows are each the accuracy.
    const overRows = isOlder ? MEASURES.map(([name]) => [name, accuracyOf(totals)]) : [];
    const overClasses = MEASURES.map(([name, of]) => [(isOlder ? "Macro " : "Macro") + name, meanPercent(classes, of)]);
    return Object.fromEntries([...overRows, ...overClasses]);
  }

  override writeArtifacts(testDir: string): void {
    const [perLanguage, errorCounts, errors] = lidFiles(this.artifactStem);
    const languages = classesIn(this.columnTotals()).sort((a, b) => byCodePoint(a.label, b.label));
    writeLines(testDir, perLanguage, [jsonLines(languages.map((counts) => [counts.label, describeLanguage(counts)]))]);

    const mistakes = listMistakes(this.#mistakes.value);
    const pairs = new Map<string, number>();
    for (const [, ref, hyp, count] of mistakes.toSorted((a, b) => byCodePoint(a[1], b[1]) || byCodePoint(a[2], b[2])))
      pairs.set(`${ref}->${hyp}`, (pairs.get(`${ref}->${hyp}`) ?? 0) + count);
    const commonestFirst = [...pairs].sort((a, b) => b[1] - a[1]);
    writeLines(testDir, errorCounts, [jsonLines(commonestFirst.map(([pair, count]) => [pair, String(count)]))]);
    if (this.settings.older_outputs)
      writeLines(
        testDir,
        errors,
        mistakes.map((mistake) => mistake.slice(0, 3).join(" ")),
      );
  }
}

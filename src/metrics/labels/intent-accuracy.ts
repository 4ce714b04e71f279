import { writeLines } from "../artifact.js";
import type { Scores } from "../contract.js";
import { type Field, scoreField } from "../field.js";
import { readOptions, switchOption } from "../options.js";
import type { UpdateContext } from "../sink.js";
import type { State } from "../state.js";
import { numberIn, type Totals } from "../table.js";
import { intentFile } from "./files.js";
import { accuracyOf, checkLabelLength, LabelMetric, type Side } from "./label-metric.js";
import { type LabelBatch, listMistakes, type Mistakes, noteMistakes, renumbered } from "./mistakes.js";

export interface IntentAccuracyOptions {
  write_errors?: boolean | null;
  /** Whether `intent_errors` names rows by their ids, as ESPnet's older class does, and not by their numbers. */
  older_outputs?: boolean | null;
}

const OPTIONS = { write_errors: switchOption(true), older_outputs: switchOption(false) };

/** The share of rows whose intents are equal. */
export class IntentAccuracy extends LabelMetric {
  static override outputs: readonly Field[] = [scoreField("IntentAccuracy")];

  override readonly settings: Record<keyof IntentAccuracyOptions, boolean>;
  override readonly hasPublicKeys = true;
  readonly #mistakes = this.addState("mistakes", {}, "sum");

  constructor(options: IntentAccuracyOptions = {}) {
    super();
    this.settings = readOptions("IntentAccuracy", OPTIONS, options, new.target !== IntentAccuracy);
    this.artifactStem = "intent_accuracy";
  }

  protected override checkLabel(label: string, side: Side, row: number): void {
    if (this.settings.write_errors) checkLabelLength(label, side, row);
  }

  override update(batch: LabelBatch, context?: UpdateContext): void {
    const before = numberIn(this.columnTotals(), "rows");
    super.update(batch, context);
    const ids = this.settings.older_outputs ? context?.ids : undefined;
    if (this.settings.write_errors) noteMistakes(this.#mistakes.value, batch, (row) => ids?.[row] ?? before + row);
  }

  score(totals: Totals): Scores {
    return { IntentAccuracy: accuracyOf(totals) };
  }

  override mergeStates(states: readonly State[]): State {
    let before = 0;
    const inSequence = states.map((state) => {
      const mistakes = renumbered((state.mistakes ?? {}) as Mistakes, before);
      before += Number(state.rows ?? 0);
      return { ...state, mistakes };
    });
    return super.mergeStates(inSequence);
  }

  override writeArtifacts(testDir: string): void {
    if (!this.settings.write_errors) return;
    const header = [this.settings.older_outputs ? "utt_id" : "idx", "ref_intent", "hyp_intent"];
    const rows = [header, ...listMistakes(this.#mistakes.value).map((mistake) => mistake.slice(0, 3))];
    writeLines(
      testDir,
      intentFile(this.artifactStem),
      rows.map((cells) => cells.join("\t")),
    );
  }
}

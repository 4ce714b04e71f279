import { writeFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { onFile } from "../../../support/file-errors.js";
import type { TextColumn } from "../../../text/column.js";
import type { Scores } from "../../contract.js";
import { cleanTypesSchema } from "../../error-rates/clean-types.js";
import { RowError } from "../../errors.js";
import { Field } from "../../field.js";
import type { ByteBatch } from "../../metric.js";
import { RowMetric } from "../../row-metric.js";
import type { Sink } from "../../sink.js";
import { type RowTable, type Totals, tableOf } from "../../table.js";
import { type CleanerOptions, Cleaning, settingsFrom } from "../options.js";
import { ratesOf } from "../outputs.js";
import type { Refuse } from "../pairing.js";
import type { Both } from "../session-row.js";
import { wordsOf } from "../tokens.js";

export interface UtteranceGroupOptions extends CleanerOptions {
  /** What the model writes between two speakers, such as `????`. */
  speaker_change_symbol: string;
}

const SPECIAL_TOKEN = /<\|[^|]*\|>/g;
const TIMESTAMP = /<\|(\d+(?:\.\d+)?)\|>/g;
const NEEDS_SYMBOL = "is required: the text that the model writes between two speakers, such as ????.";

export const timestampsIn = (block: string): number[] =>
  Array.from(block.matchAll(TIMESTAMP), ([, time]) => Number(time));

/** One utterance group: each side's text, cut into a block for each speaker. */
export interface Group extends Both<string[]> {
  id: string | undefined;
  refuse: Refuse;
  sink: Sink | undefined;
}

/** ESPnet3's metrics for serialised multi-speaker text, in which each line is a group that is scored by itself. */
export abstract class GroupMetric extends RowMetric {
  static override inputs: readonly Field[] = [new Field("ref", "text"), new Field("hyp", "text")];

  override readonly settings: { speaker_change_symbol: string; clean_types: string[]; collar?: number };
  /** The keys of columns are numbers of speakers. */
  override readonly hasPublicKeys: boolean = true;
  readonly #cleaning: Cleaning;

  constructor(options: UtteranceGroupOptions, ownOptions: object = {}) {
    super();
    const symbol = z.string(NEEDS_SYMBOL).check(z.minLength(1, NEEDS_SYMBOL));
    const shape = { speaker_change_symbol: symbol, clean_types: cleanTypesSchema, ...ownOptions };
    const settings = settingsFrom(new.target.name, shape, options);
    this.settings = settings;
    this.#cleaning = new Cleaning(new.target.name, settings.clean_types);
    this.cost = this.#cleaning.isNone ? 10 : 25;
  }

  override prepare(): Promise<void> {
    return this.#cleaning.load();
  }

  /** @internal */
  protected abstract measureGroup(group: Group): Totals;

  override measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable {
    const [refs, hyps] = [batch.ref, batch.hyp].map((column) => (column as TextColumn).strings());
    const ids = sink?.ids;
    const symbol = this.settings.speaker_change_symbol;
    const rows = refs.map((ref, row) => {
      if (sink?.wantsDetails) sink.detail(row, { ref, hyp: hyps[row] });
      const refuse: Refuse = (side, reason) => new RowError(side, row, reason);
      return this.measureGroup({ ref: ref.split(symbol), hyp: hyps[row].split(symbol), id: ids?.[row], refuse, sink });
    });
    return tableOf(rows);
  }

  score(totals: Totals): Scores {
    return ratesOf(this.outputs, totals);
  }

  /** @internal The words of each block that has any once it is cleaned. */
  protected speakersIn(blocks: readonly string[]): string[][] {
    return blocks
      .map((block) => wordsOf(this.#cleaning.apply(wordsOf(block.replace(SPECIAL_TOKEN, " ")).join(" "))))
      .filter((words) => words.length > 0);
  }

  /** @internal The sums of a column that has keys. */
  protected sumsByKey(column: string): Record<string, number> {
    const sums = this.columnTotals()[column];
    return typeof sums === "object" ? sums : {};
  }

  /** @internal */
  protected writeSideFile(testDir: string, ending: string, json: string): void {
    const path = join(testDir, this.artifactStem + ending);
    onFile("write", path, () => writeFileSync(path, json));
  }
}

/** As Python's `json.dump` lays an object out. Its keys keep this order, even those that are numbers. */
export function jsonOf(entries: readonly (readonly [string, unknown])[]): string {
  const lines = entries.map(([key, value]) => `${JSON.stringify(key)}: ${JSON.stringify(value, null, 2)}`);
  return lines.length === 0 ? "{}" : `${`{\n${lines.join(",\n")}`.replaceAll("\n", "\n  ")}\n}`;
}

export const percentOrNull = (part: number, whole: number): number | null => (whole > 0 ? (100 * part) / whole : null);

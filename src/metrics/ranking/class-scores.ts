// The metrics of ESPnet's classification system that read a score for each class.
import { sumOf } from "../../support/arrays.js";
import { plural } from "../../support/numbers.js";
import { oncePer } from "../../support/once.js";
import type { TextColumn } from "../../text/column.js";
import { distinctTexts } from "../../text/distinct.js";
import type { Scores } from "../contract.js";
import { respace, singleSpaces } from "../error-rates/preparation.js";
import { NoValueError, RowError } from "../errors.js";
import { Field, scoreField } from "../field.js";
import { meanPercent } from "../labels/per-class.js";
import { TOKEN_LIST_OPTION, TokenList } from "../labels/token-list.js";
import type { ByteBatch } from "../metric.js";
import { readOptions } from "../options.js";
import { type RowTable, tableOf } from "../table.js";
import { pickRows } from "../table-parts.js";
import { WeightedMetric } from "../weighted-metric.js";
import { Curve, FIRST_OF_TIE, POSITIVE, rank } from "./ranking.js";

export interface ClassScoreOptions {
  /** The path of a file with the classes in the order of their scores, one a line, and `<unk>` last. */
  token_list: string;
}

const OTHER_CHARACTER = /[^\d.eE+ -]/;

const wordsOf = (text: string): string[] => (text === "" ? [] : text.split(" "));

/** The scores of all the rows, one after another. */
function readScores(column: TextColumn, width: number): Float64Array {
  const values = new Float64Array(column.length * width);
  for (const [row, text] of respace(column, singleSpaces).strings().entries()) {
    const words = wordsOf(text);
    if (words.length !== width) {
      const reason = `this line has ${plural(words.length, "score")}, but ${width} are needed, with spaces between: one for each line of token_list but its last.`;
      throw new RowError("score", row, reason);
    }
    const mayBeOther = OTHER_CHARACTER.test(text);
    for (let at = 0; at < width; at++) {
      values[row * width + at] = Number(words[at]);
      if (Number.isFinite(values[row * width + at]) && !(mayBeOther && OTHER_CHARACTER.test(words[at]))) continue;
      throw new RowError(
        "score",
        row,
        `score ${at + 1} is not a number. Write it as 0.75, with a point and no other separator.`,
      );
    }
  }
  return values;
}

function tableFrom(ref: TextColumn, score: TextColumn, list: TokenList): RowTable {
  const { firsts, ofRow } = distinctTexts(ref);
  const labelled = firsts.map((row) => ({
    classes: Object.fromEntries(wordsOf(singleSpaces(ref.at(row))).map((label) => [list.indexOf(label, row), 1])),
  }));
  const names = Array.from({ length: list.size }, (_, index) => `score_${index}`);
  return { ...pickRows(tableOf(labelled), ofRow), names, values: readScores(score, list.size) };
}

/** The rows below a class's last member matter only by their total weight, and are most of them for a good system. */
function downToLastMember(ranks: Uint32Array): Uint32Array {
  let start = ranks.findIndex((entry) => (entry & POSITIVE) !== 0);
  while (start > 0 && !(ranks[start] & FIRST_OF_TIE)) start--;
  return ranks.slice(start);
}

/** The ranking of each class that some reference has. A class's key is the index of its column. */
const rankClasses = oncePer((table: RowTable): Uint32Array[] => {
  if (!table.keyed) return [];
  const { keys, starts, slots } = table.keyed;
  const isMember = (row: number, slot: number): boolean => {
    for (let entry = starts[row]; entry < starts[row + 1]; entry++) if (slots[entry] === slot) return true;
    return false;
  };
  return keys.map(([, index], slot) => downToLastMember(rank(table, Number(index), (row) => isMember(row, slot))));
});

/** A mean over classes, each against the rest. A reference may have any number of labels. */
abstract class ClassScoreMetric extends WeightedMetric {
  static override inputs: readonly Field[] = [new Field("ref", "text"), new Field("score", "text", { role: "system" })];

  override readonly settings: { token_list: string };
  override readonly hasPublicKeys = true;
  readonly #list: TokenList;

  constructor(options: ClassScoreOptions) {
    super();
    const isSubclass = Object.getPrototypeOf(new.target) !== ClassScoreMetric;
    this.settings = readOptions(new.target.name, { token_list: TOKEN_LIST_OPTION }, options, isSubclass);
    this.#list = new TokenList(this.settings.token_list);
  }

  /** One class's fraction, from its curve down to its last member and the weight of all rows. NaN leaves it out. */
  protected abstract ofClass(curve: Curve, total: number): number;
  /** Why no class has one. */
  protected abstract readonly lack: string;

  override async prepare(): Promise<void> {
    this.#list.load();
  }

  override measureBatch(batch: ByteBatch): RowTable {
    const { ref, score } = batch as Record<string, TextColumn>;
    // mAP and AUC read the scores once between them.
    const key = score.derive(`classes of ${this.settings.token_list}`, () => ({}));
    return ref.derive(key, () => tableFrom(ref, score, this.#list));
  }

  weigh(table: RowTable): (weights: Float64Array) => Scores {
    const [rankings, curve] = [rankClasses(table), new Curve(table.size)];
    return (weights) => {
      const total = sumOf(weights);
      const fractions = rankings
        .map((ranks) => this.ofClass(curve.trace(ranks, weights), total))
        .filter(Number.isFinite);
      if (fractions.length === 0) throw new NoValueError(this.lack);
      return { [this.outputs[0].name]: meanPercent(fractions, (fraction) => fraction) };
    };
  }
}

/** Mean average precision, with no interpolation. */
export class MAP extends ClassScoreMetric {
  static override outputs: readonly Field[] = [scoreField("mAP")];

  protected readonly lack = "no line has a label, so mAP has no value. Write each as `<id> <label> ...`.";

  protected ofClass({ positives, negatives, last, allPositives }: Curve): number {
    let sum = 0;
    for (let point = 1; point <= last; point++)
      sum += (positives[point] - positives[point - 1]) * (positives[point] / (positives[point] + negatives[point]));
    return sum / allPositives;
  }
}

/** The mean area under the ROC curve. A tie counts as half. */
export class AUC extends ClassScoreMetric {
  static override outputs: readonly Field[] = [scoreField("AUC")];

  protected readonly lack = "every line has the same labels, but AUC needs a class that only some of them have.";

  protected ofClass({ positives, negatives, last, allPositives }: Curve, total: number): number {
    const allNegatives = total - allPositives;
    let twice = 2 * allPositives * (allNegatives - negatives[last]);
    for (let point = 1; point <= last; point++)
      twice += (negatives[point] - negatives[point - 1]) * (positives[point] + positives[point - 1]);
    return twice / (2 * allPositives * allNegatives);
  }
}

// The metrics of ESPnet's classification system that read the predicted label.
import * as z from "zod/mini";
import { SPACE } from "../../text/whitespace.js";
import type { Scores } from "../contract.js";
import { RowError } from "../errors.js";
import { type Field, scoreField } from "../field.js";
import { readOptions } from "../options.js";
import { numberIn, type Totals } from "../table.js";
import { LabelMetric, type Side } from "./label-metric.js";
import { classesIn, meanPercent, PerClassMetric, recallOf } from "./per-class.js";
import { TOKEN_LIST_OPTION, TokenList } from "./token-list.js";

/** Weighted accuracy: the share of rows whose two sides are equal. */
export class WA extends LabelMetric {
  static override outputs: readonly Field[] = [scoreField("WA")];

  override readonly settings = {};

  constructor(options: object = {}) {
    super();
    readOptions("WA", {}, options, new.target !== WA);
  }

  score(totals: Totals): Scores {
    // ESPnet divides first here, which decides how a tie such as 23/160 is rounded.
    return { WA: (numberIn(totals, "right") / numberIn(totals, "rows")) * 100 };
  }
}

export interface ClassListOptions {
  /** The path of a file with one class a line, and `<unk>` last. */
  token_list?: string | null;
}

const ANY_SPACE = new RegExp(`[${SPACE}]`);

/** A mean over classes, of rows that have exactly one label on each side. */
abstract class SingleLabelMetric extends PerClassMetric {
  override readonly settings: { token_list?: string };
  readonly #list: TokenList | undefined;

  constructor(options: ClassListOptions = {}) {
    super();
    const isSubclass = Object.getPrototypeOf(new.target) !== SingleLabelMetric;
    this.settings = readOptions(new.target.name, { token_list: z.optional(TOKEN_LIST_OPTION) }, options, isSubclass);
    this.#list = this.settings.token_list === undefined ? undefined : new TokenList(this.settings.token_list);
  }

  override async prepare(): Promise<void> {
    this.#list?.load();
  }

  protected override checkLabel(label: string, side: Side, row: number): void {
    if (ANY_SPACE.test(label))
      throw new RowError(
        side,
        row,
        `there are several labels, and ${this.constructor.name} takes one. For several, use MAP or AUC.`,
      );
    super.checkLabel(label, side, row);
    if (side === "ref") this.#list?.indexOf(label, row);
  }
}

/** Unweighted accuracy: the mean of the classes' recalls. */
export class UA extends SingleLabelMetric {
  static override outputs: readonly Field[] = [scoreField("UA")];

  score(totals: Totals): Scores {
    return { UA: meanPercent(classesIn(totals), recallOf) };
  }
}

export class MacroF1 extends SingleLabelMetric {
  static override outputs: readonly Field[] = [scoreField("MacroF1")];

  score(totals: Totals): Scores {
    const classes = classesIn(totals);
    return {
      MacroF1: meanPercent(classes, ({ right, references, predictions }) => (2 * right) / (references + predictions)),
    };
  }
}

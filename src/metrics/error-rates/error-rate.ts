import * as z from "zod/mini";
import { sumOf } from "../../support/arrays.js";
import { oneOf } from "../../support/choice.js";
import type { Json } from "../../support/json.js";
import { roundHalfEven } from "../../support/numbers.js";
import { mapValues } from "../../support/records.js";
import { type CleanType, loadCleaner, whisperIn } from "../../text/cleaners/index.js";
import type { TokenUnit } from "../../text/tokens.js";
import { withoutCauses } from "../causes.js";
import type { Scores } from "../contract.js";
import { contractError } from "../errors.js";
import { Field } from "../field.js";
import type { ByteBatch, Doubt } from "../metric.js";
import { readOptions } from "../options.js";
import type { Counts, Rate } from "../rate.js";
import { amountOf, COUNT_NAMES, countsFrom, countsTable, editRate, rateFrom } from "../rate.js";
import { RowMetric } from "../row-metric.js";
import type { Sink } from "../sink.js";
import type { RowTable, Totals } from "../table.js";
import { cleanTypesSchema } from "./clean-types.js";
import { doubtsFrom } from "./doubts.js";
import { ignoredRows } from "./ignored.js";
import { tallyOtherRules } from "./other-rules.js";
import type { Pair, Rewrite, StringRewrite } from "./preparation.js";
import { SCORINGS } from "./rules.js";
import { type AlignmentVisitor, type Explainer, type Scored, Scorer } from "./scorer.js";
import type { ScoringRules } from "./scoring.js";
import { espnet, espnetSpacing, standard } from "./scoring.js";
import { disputedRows, tallyMarks, tallyRows } from "./signs.js";

export interface ErrorRateOptions {
  /** Names of cleaners and paths of rules files, applied in order. */
  clean_types?: CleanType | readonly CleanType[] | null;
  scoring?: (typeof SCORINGS)[number] | null;
}

const COMMON_OPTIONS = {
  clean_types: cleanTypesSchema,
  scoring: z._default(oneOf(SCORINGS), "standard"),
};

/** An error rate's options, with their defaults filled in. */
interface ErrorRateSettings extends Record<string, Json | undefined> {
  clean_types: CleanType[];
  scoring: (typeof SCORINGS)[number];
}

/** What sets one error rate apart from the others. */
export interface Design {
  /** The built-in class, to tell it from a user's subclass. */
  className: string;
  /** Its outputs. */
  counted: readonly Field[];
  stem: string;
  unit: TokenUnit;
  /** A schema for each of its own options. */
  ownOptions?: object;
  /** Whether it cuts its text with a model, which has to be loaded and does its own Unicode normalisation. */
  usesModel?: boolean;
  /** Whether a run splits its errors by cause. For a metric of words that has no keyed columns of its own. */
  findsCauses?: boolean;
}

export const rateField = (name: string, rate: Rate = editRate()): Field =>
  new Field(name, "number", { label: name, higherIsBetter: false, places: 2, rate });

/** Edit operations over the reference length. WER, CER and TER are this class with different tokens. */
export abstract class ErrorRate extends RowMetric {
  static override inputs: readonly Field[] = [new Field("ref", "text"), new Field("hyp", "text")];

  override readonly settings: ErrorRateSettings;
  override readonly alignmentUnit: TokenUnit;
  override readonly hasPublicKeys: boolean;
  readonly #findsCauses: boolean;
  readonly #usesModel: boolean;
  /** The built-in class's outputs. A subclass may declare others, and compute them itself. */
  readonly #rates: [output: string, rate: Rate][];
  #scorer: Scorer | undefined;
  #clean: StringRewrite | undefined;
  /** Scores by ESPnet's rules where the metric has the standard ones, and the other way round. */
  #otherScorer: Scorer | undefined;
  #explainer: Explainer | undefined;

  constructor(options: object | undefined, design: Design) {
    const { className, counted, stem, unit, ownOptions, usesModel = false, findsCauses = false } = design;
    const { inputs, outputs = new.target.outputs, ...rest } = (options ?? {}) as Record<string, unknown>;
    super({ inputs, outputs: withRatesOf(counted, outputs) });
    const shape = { ...COMMON_OPTIONS, ...ownOptions };
    const isSubclass = new.target.name !== className;
    this.settings = readOptions(new.target.name, shape, { clean_types: [], ...rest }, isSubclass) as ErrorRateSettings;
    const { clean_types: cleaners, scoring } = this.settings;
    this.cost = 1 + (cleaners.length > 0 ? 15 : 0) + (usesModel ? 8 : 0) + (scoring === "sclite" ? 3 : 0);
    this.alignmentUnit = unit;
    this.artifactStem = stem;
    this.foldsIds = scoring === "sclite";
    this.hasPublicKeys = findsCauses;
    this.#findsCauses = findsCauses;
    this.#usesModel = usesModel;
    this.#rates = counted.map(({ name, rate = editRate() }) => [name, rate]);
  }

  /** @internal */
  get findsCauses(): boolean {
    return this.#findsCauses;
  }

  /** @internal Puts spaces between the tokens, where the text's own do not part them. */
  protected cutter(): Rewrite | undefined {
    return undefined;
  }

  /** @internal Notes signs that the score may be meaningless. */
  protected inspect(_scored: Scored, _sink: Sink): void {}

  override async prepare(): Promise<void> {
    const { clean_types: names, scoring } = this.settings;
    if (names.length > 0) this.#clean ??= { key: `clean ${names}`, apply: await loadCleaner(names) };
    this.#scorer ??= this.#makeScorer(scoring === "sclite" ? (await import("./sclite.js")).sclite : undefined);
    if (this.#findsCauses)
      this.#explainer ??= new (await import("./causes/finder.js")).CauseFinder(this.#scorer.aligner);
  }

  #makeScorer(loaded?: ScoringRules): Scorer {
    const clean = this.#clean;
    const rules = loaded ?? (this.settings.scoring === "espnet" ? espnet : standard);
    return new Scorer(rules, { unit: this.alignmentUnit, clean, cut: this.cutter(), cutNormalises: this.#usesModel });
  }

  /** @internal */
  protected get scorer(): Scorer {
    if (this.#scorer) return this.#scorer;
    if (this.#usesModel || this.settings.clean_types.length > 0 || this.settings.scoring === "sclite") {
      throw contractError(`${this.constructor.name} has something to load: await its prepare() before update().`);
    }
    this.#scorer = this.#makeScorer();
    return this.#scorer;
  }

  /** @internal */
  checkBatch(batch: ByteBatch): void {
    this.scorer.checkLengths({ ref: batch.ref, hyp: batch.hyp } as Pair);
  }

  override measureBatch(batch: ByteBatch, sink: Sink | undefined): RowTable {
    const { table, causes } = this.alignRows(batch, sink);
    return countsTable(this.#rates[0][1], table, causes);
  }

  /** Causes are kept with the rows. The state stays the counts. */
  override addRows(table: RowTable): void {
    super.addRows(this.#findsCauses ? withoutCauses(table) : table);
  }

  /** @internal Aligns a batch, and sends the alignments to the run's sink. */
  protected alignRows(batch: ByteBatch, sink: Sink | undefined, visit?: AlignmentVisitor): Scored {
    const pair = { ref: batch.ref, hyp: batch.hyp } as Pair;
    if (sink === undefined) return this.scorer.score(pair, visit);
    const record: AlignmentVisitor = (row, alignment) => {
      visit?.(row, alignment);
      sink.alignment(row, alignment);
    };
    const scored = this.scorer.score(pair, sink.wantsAlignments ? record : visit, this.#explainer);
    const { scoring, clean_types: cleaners } = this.settings;
    tallyRows(sink, "caseErrorRows", scored.caseErrorRows);
    if (whisperIn(cleaners) === "whisper_basic") tallyMarks(pair.ref, sink);
    if (scoring === "standard") sink.revise?.(ignoredRows(pair.ref));
    if (scoring !== "sclite") this.#tryOtherRules(pair, scored, sink);
    this.inspect(scored, sink);
    return scored;
  }

  #tryOtherRules(pair: Pair, { text, table }: Scored, sink: Sink): void {
    // A model is given the spaces as they are.
    const spacing = espnetSpacing(this.#usesModel ? "character" : this.alignmentUnit);
    const rows = disputedRows(text.cleaned, spacing);
    for (const row of ignoredRows(pair.ref)) rows.add(row);
    if (rows.size === 0) return;
    this.#otherScorer ??= this.#makeScorer(this.settings.scoring === "espnet" ? standard : espnet);
    tallyOtherRules(pair, table, [...rows], this.#otherScorer, sink);
  }

  protected override initialTotals(): Totals {
    return Object.fromEntries(
      this.#rates.flatMap(([, { prefix = "" }]) => COUNT_NAMES.map((name) => [prefix + name, 0])),
    );
  }

  score(totals: Totals): Scores {
    return Object.fromEntries(this.#rates.map(([output, rate]) => [output, rateFrom(rate, totals)]));
  }

  protected override rounded(scores: Scores): Scores {
    return mapValues(super.rounded(scores), (value) => roundHalfEven(value, 2));
  }

  /** The pooled counts so far. */
  countsOf(output: string = this.#rates[0][0]): Counts {
    const [, rate] = this.#rates.find(([name]) => name === output) ?? this.#rates[0];
    const { hits, substitutions, deletions, insertions } = countsFrom(rate, this.columnTotals());
    return { hits, substitutions, deletions, insertions };
  }

  override doubts(tallies: Readonly<Record<string, number>>, rowCount: number): Doubt[] {
    const totals = this.columnTotals();
    const [errors, size] = (["errors", "size"] as const).map((part) =>
      sumOf(this.#rates.map(([, rate]) => amountOf(rate, part, totals))),
    );
    const name = this.#rates.length === 1 ? this.#rates[0][0] : "an overall rate of";
    return doubtsFrom(tallies, rowCount, { errors, size, name, scoring: this.settings.scoring });
  }

  override alignmentSummary(): string {
    const lines = this.#rates.map(([output, rate]) => {
      const counts = Object.entries(this.countsOf(output)).map(([name, count]) => `${name}=${count}`);
      return `${output}: ${roundHalfEven(rateFrom(rate, this.columnTotals()), 2).toFixed(2)} (${counts.join(", ")})\n`;
    });
    return lines.join("");
  }
}

/** A subclass that declares one of the built-in outputs again keeps its counts. */
function withRatesOf(builtIn: readonly Field[], declared: unknown): unknown {
  if (!Array.isArray(declared)) return declared;
  return declared.map((field) => {
    const rate = field instanceof Field && !field.rate && builtIn.find(({ name }) => name === field.name)?.rate;
    return rate ? new Field(field.name, field.kind, { ...field, rate }) : field;
  });
}

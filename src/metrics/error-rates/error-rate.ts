import { join } from "node:path";
import * as z from "zod/mini";
import { alignmentFile } from "../../plan/layout.js";
import { oneOf, SCORINGS } from "../../plan/options.js";
import type { Json } from "../../support/json.js";
import { roundHalfEven } from "../../support/numbers.js";
import { Spool } from "../../support/spool.js";
import { CLEANER_NAMES, type CleanerName, loadCleaner } from "../../text/cleaners/index.js";
import { TextColumn } from "../../text/column.js";
import type { Unit } from "../../text/tokens.js";
import { BaseMetric } from "../base-metric.js";
import type { Scores } from "../contract.js";
import { COUNT_NAMES, type Counts, rateOf, tokensOf, totalOf } from "../counts.js";
import { contractError, NoTokensError } from "../errors.js";
import { byteReaders } from "../feeder.js";
import { Field } from "../field.js";
import { readOptions } from "../options.js";
import { recordings } from "../recorder.js";
import type { Sink, UpdateContext } from "../sink.js";
import type { StateHandle } from "../state.js";
import { tallyDisputed } from "./doubts.js";
import type { Rewrite } from "./preparation.js";
import { type AlignmentVisitor, type Scored, Scorer } from "./scorer.js";
import { espnet, type Scoring, standard } from "./scoring.js";

export interface ErrorRateOptions {
  clean_types?: CleanerName | readonly CleanerName[] | null;
  scoring?: (typeof SCORINGS)[number] | null;
}

/** The runner gives a built-in metric its text as bytes. */
export type TextBatch = Record<"ref" | "hyp", readonly string[] | TextColumn>;

const COMMON_OPTIONS = {
  clean_types: z.pipe(
    z.transform((names: unknown) => [names ?? []].flat()),
    z.array(oneOf(CLEANER_NAMES)),
  ),
  scoring: z._default(oneOf(SCORINGS), "standard"),
};

type Settings = z.output<z.ZodMiniObject<typeof COMMON_OPTIONS>> & Record<string, Json | undefined>;

/** What sets one error rate apart from the others. */
export interface Design {
  /** The built-in class, to tell it from a user's subclass. */
  builtIn: string;
  stem: string;
  unit: Unit;
  /** The outputs that are counted. */
  rates: readonly string[];
  ownOptions?: z.core.$ZodShape;
  /** Whether it cuts its text with a model, which has to be loaded and does its own Unicode normalisation. */
  usesModel?: boolean;
}

export const rateField = (name: string): Field => new Field(name, "number", { label: name, higherIsBetter: false });

/** Edit operations over the reference length. WER, CER and TER are this class with different tokens. */
export abstract class ErrorRate extends BaseMetric {
  static override inputs: readonly Field[] = [new Field("ref", "text"), new Field("hyp", "text")];

  /** The options, with their defaults filled in. */
  readonly settings: Settings;
  readonly #design: Design;
  readonly #counts = new Map<string, StateHandle<number>[]>();
  #scorer: Scorer | undefined;

  constructor(options: object | undefined, design: Design) {
    const { inputs, outputs, ...rest } = (options ?? {}) as Record<string, unknown>;
    super({ inputs, outputs });
    const shape = { ...COMMON_OPTIONS, ...design.ownOptions };
    const isSubclass = new.target.name !== design.builtIn;
    this.settings = readOptions(new.target.name, shape, { clean_types: [], ...rest }, isSubclass) as Settings;
    this.#design = design;
    this.artifactStem = design.stem;
    this.foldsIds = this.settings.scoring === "sclite";
    for (const rate of design.rates) {
      const prefix = design.rates.length > 1 ? `${rate}_` : "";
      this.#counts.set(
        rate,
        COUNT_NAMES.map((name) => this.addState(prefix + name, 0, "sum")),
      );
    }
  }

  /** Puts spaces between the tokens, where the text's own do not part them. */
  protected cutter(): Rewrite | undefined {
    return undefined;
  }

  /** Notes signs that the score may be meaningless. */
  protected inspect(_scored: Scored, _sink: Sink): void {}

  override async prepare(): Promise<void> {
    if (this.#scorer) return;
    const { clean_types: names, scoring } = this.settings;
    const clean = names.length > 0 ? { key: `clean ${names}`, apply: await loadCleaner(names) } : undefined;
    this.#scorer = this.#makeScorer(clean, scoring === "sclite" ? (await import("./sclite.js")).sclite : undefined);
  }

  #makeScorer(clean?: Rewrite, loaded?: Scoring): Scorer {
    const { unit, usesModel = false } = this.#design;
    const scoring = loaded ?? (this.settings.scoring === "espnet" ? espnet : standard);
    return new Scorer(scoring, { unit, clean, cut: this.cutter(), cutNormalises: usesModel });
  }

  protected get scorer(): Scorer {
    if (this.#scorer) return this.#scorer;
    if (this.#design.usesModel || this.settings.clean_types.length > 0 || this.settings.scoring === "sclite") {
      throw contractError(`${this.constructor.name} has something to load: await its prepare() before update().`);
    }
    this.#scorer = this.#makeScorer();
    return this.#scorer;
  }

  update(batch: TextBatch, context?: UpdateContext): void {
    this.addCounts(this.#design.rates[0], this.alignRows(batch, context).table, context);
  }

  /** Aligns a batch, and sends the alignments to the run's sink. */
  protected alignRows(batch: TextBatch, context: UpdateContext | undefined, visit?: AlignmentVisitor): Scored {
    const pair = { ref: TextColumn.from(batch.ref), hyp: TextColumn.from(batch.hyp) };
    const current = context ?? recordings.get(this)?.context;
    if (current === undefined) return this.scorer.score(pair, visit);
    const { sink } = current;
    const knowsIds = current.length === pair.ref.length;
    const record: AlignmentVisitor = (row, alignment) => {
      visit?.(row, alignment);
      sink.alignment(knowsIds ? row : -1, alignment);
    };
    const scored = this.scorer.score(pair, sink.wantsAlignments ? record : visit);
    sink.tally("caseErrorRows", scored.caseErrorRows);
    if (this.settings.scoring !== "sclite") tallyDisputed(scored.text.cleaned, sink);
    this.inspect(scored, sink);
    return scored;
  }

  protected addCounts(rate: string, table: Uint32Array, context: UpdateContext | undefined): void {
    const total = totalOf(table);
    for (const [at, state] of (this.#counts.get(rate) ?? []).entries()) state.value += total[COUNT_NAMES[at]];
    (context ?? recordings.get(this)?.context)?.sink.counts(rate, table);
  }

  /** The pooled counts so far. */
  countsOf(rate: string = this.#design.rates[0]): Counts {
    const [hits, substitutions, deletions, insertions] = (this.#counts.get(rate) ?? []).map(({ value }) => value);
    return { hits, substitutions, deletions, insertions };
  }

  #rate(rate: string): number {
    const counts = this.countsOf(rate);
    if (tokensOf(counts) > 0) return roundHalfEven(rateOf(counts), 2);
    throw new NoTokensError(
      `the references hold no tokens for ${rate}, so it has no value. Check their text, and the metric's options.`,
    );
  }

  compute(): Scores {
    return Object.fromEntries(this.#design.rates.map((rate) => [rate, this.#rate(rate)]));
  }

  override writeArtifacts(testDir: string): void {
    const path = join(testDir, alignmentFile(this.artifactStem));
    const recording = recordings.get(this);
    const spool = recording ? recording.text : new Spool(path);
    for (const rate of this.#design.rates) {
      const counts = COUNT_NAMES.map((name) => `${name}=${this.countsOf(rate)[name]}`);
      spool?.write(`${rate}: ${this.#rate(rate).toFixed(2)} (${counts.join(", ")})\n`);
    }
    spool?.publish(path);
  }
}

byteReaders.add(ErrorRate.prototype.update);

import { DELETION, INSERTION, kindOf } from "../../align/edits.js";
import type { TextColumn } from "../../text/column.js";
import { overlapOf, SAME } from "../../text/overlap.js";
import { survey } from "../../text/survey.js";
import { CharacterTokeniser, WordTokeniser } from "../../text/tokens.js";
import { type Alignment, emptySpan, moveSpan } from "../alignment.js";
import { RowError } from "../errors.js";
import type { KeyedColumns } from "../table.js";
import { PairAligner } from "./pair-aligner.js";
import type { Pair } from "./preparation.js";
import type { Prepared, ScoringRules, Tokenising } from "./scoring.js";
import { startsWithCaseError } from "./signs.js";

const MAX_TOKENS = 2_000_000;

export type AlignmentVisitor = (row: number, alignment: Alignment) => void;

/** Looks at each row that has errors, while the aligner still holds it. */
export interface Explainer {
  explain(text: Prepared, row: number, refTokens: number, hypTokens: number): void;
  /** What it found since the last call. */
  take(rowCount: number): KeyedColumns;
}

export interface Scored {
  text: Prepared;
  /** Four counts a row. */
  table: Uint32Array;
  /** The rows that start with an error of case. */
  caseErrorRows: number[];
  causes?: KeyedColumns;
}

export function checkLength(tokens: number, input: string, row: number): void {
  if (tokens <= MAX_TOKENS) return;
  throw new RowError(
    input,
    row,
    "the utterance has more than the limit of 2,000,000 tokens. Split it into shorter ones.",
  );
}

function hasHugeRow({ bytes, starts, ends }: TextColumn): boolean {
  return bytes.length > MAX_TOKENS && starts.some((start, row) => ends[row] - start > MAX_TOKENS);
}

/** The counts if every token were a hit. */
function hitsTable(refLengths: Int32Array, hypLengths: Int32Array): Uint32Array {
  const table = new Uint32Array(4 * refLengths.length);
  for (let row = 0; row < refLengths.length; row++) {
    checkLength(refLengths[row], "ref", row);
    checkLength(hypLengths[row], "hyp", row);
    table[4 * row] = refLengths[row];
  }
  return table;
}

/** Turns a batch of text into counts and alignments: the one loop behind every error rate. */
export class Scorer {
  readonly aligner: PairAligner;
  private readonly alignment: Alignment;

  constructor(
    private readonly scoring: ScoringRules,
    private readonly how: Tokenising,
  ) {
    this.aligner = new PairAligner(how.unit === "word" ? new WordTokeniser() : new CharacterTokeniser(), scoring.align);
    this.alignment = { id: emptySpan(), ref: emptySpan(), hyp: emptySpan(), unit: how.unit, edits: this.aligner.edits };
  }

  prepare(pair: Pair): Prepared {
    return this.scoring.prepare(pair, this.how);
  }

  /** Refuses what `score` would for its length, without aligning. A row of fewer bytes than the limit is left to `score`. */
  checkLengths(pair: Pair): void {
    if (hasHugeRow(pair.ref) || hasHugeRow(pair.hyp)) this.allHits(this.prepare(pair));
  }

  /** `visit` sees each row that has errors. */
  score(pair: Pair, visit?: AlignmentVisitor, explainer?: Explainer): Scored {
    // First, while it is known which rows need no second scan.
    survey(pair.hyp, pair.ref);
    const text = this.prepare(pair);
    const table = this.allHits(text);
    const caseErrorRows = this.countErrors(text, table, visit, explainer);
    return { text, table, caseErrorRows, causes: explainer?.take(text.ref.length) };
  }

  private allHits({ ref, hyp }: Pair): Uint32Array {
    const { tokeniser } = this.aligner;
    return hitsTable(tokeniser.lengths(survey(ref)), tokeniser.lengths(survey(hyp, ref)));
  }

  /** Moves each row's errors out of its hits. Returns the rows that start with an error of case. */
  private countErrors(text: Prepared, table: Uint32Array, visit?: AlignmentVisitor, explainer?: Explainer): number[] {
    const { aligner, alignment } = this;
    const { ref, hyp, aligned } = text;
    const overlap = overlapOf(ref, hyp);
    const caseErrorRows: number[] = [];
    for (let row = 0; row < ref.length; row++) {
      if (overlap.prefixes[row] === SAME) continue;
      aligner.align(ref, hyp, overlap, row, aligned?.get(row));
      const refTokens = table[4 * row];
      const { list, count } = aligner.edits;
      // The kinds of edit are numbered as the counts that follow the hits.
      for (let index = 0; index < count; index++) table[4 * row + kindOf(list[index])]++;
      table[4 * row] -= count - table[4 * row + INSERTION];
      if (startsWithCaseError(ref, hyp, row, overlap.prefixes[row])) caseErrorRows.push(row);
      explainer?.explain(text, row, refTokens, refTokens - table[4 * row + DELETION] + table[4 * row + INSERTION]);
      if (visit === undefined) continue;
      aligner.locate(ref, row);
      moveSpan(alignment.ref, ref, ref.starts[row], ref.ends[row]);
      moveSpan(alignment.hyp, hyp, hyp.starts[row], hyp.ends[row]);
      visit(row, alignment);
    }
    return caseErrorRows;
  }
}

import { DELETION, INSERTION, kindOf } from "../../align/edits.js";
import { type Overlap, overlapOf, SAME } from "../../text/overlap.js";
import { survey } from "../../text/survey.js";
import { CharacterTokeniser, WordTokeniser } from "../../text/tokens.js";
import { type Alignment, emptySpan, moveSpan } from "../alignment.js";
import { RowError } from "../errors.js";
import { startsWithCaseError } from "./doubts.js";
import { PairAligner } from "./pair-aligner.js";
import type { Pair } from "./preparation.js";
import type { Prepared, Scoring, Tokenising } from "./scoring.js";

const MAX_TOKENS = 2_000_000;

export type AlignmentVisitor = (row: number, alignment: Alignment) => void;

export interface Scored {
  text: Prepared;
  /** Four counts a row. */
  table: Uint32Array;
  caseErrorRows: number;
}

export function checkLength(tokens: number, input: string, row: number): void {
  if (tokens <= MAX_TOKENS) return;
  throw new RowError(
    input,
    row,
    "the utterance has more than the limit of 2,000,000 tokens. Split it into shorter ones.",
  );
}

/** Turns a batch of text into counts and alignments: the one loop behind every error rate. */
export class Scorer {
  private readonly aligner: PairAligner;
  private readonly alignment: Alignment;

  constructor(
    private readonly scoring: Scoring,
    private readonly how: Tokenising,
  ) {
    this.aligner = new PairAligner(how.unit === "word" ? new WordTokeniser() : new CharacterTokeniser(), scoring.align);
    this.alignment = { id: emptySpan(), ref: emptySpan(), hyp: emptySpan(), unit: how.unit, edits: this.aligner.edits };
  }

  prepare(pair: Pair): Prepared {
    return this.scoring.prepare(pair, this.how);
  }

  /** `visit` sees each row that has errors. */
  score(pair: Pair, visit: AlignmentVisitor | undefined): Scored {
    // First, while it is known which rows need no second scan.
    survey(pair.hyp, pair.ref);
    const text = this.prepare(pair);
    const overlap = overlapOf(text.ref, text.hyp);
    const lengths = this.aligner.tokeniser.lengths(survey(text.ref));
    const hypLengths = this.aligner.tokeniser.lengths(survey(text.hyp, text.ref));
    const scored = { text, table: new Uint32Array(4 * lengths.length), caseErrorRows: 0 };
    for (let row = 0; row < lengths.length; row++) {
      checkLength(lengths[row], "ref", row);
      checkLength(hypLengths[row], "hyp", row);
      scored.table[4 * row] = lengths[row];
      if (overlap.prefixes[row] !== SAME) this.scoreRow(scored, overlap, row, visit);
    }
    return scored;
  }

  private scoreRow(scored: Scored, overlap: Overlap, row: number, visit: AlignmentVisitor | undefined): void {
    const { aligner, alignment } = this;
    const { table, text } = scored;
    const { ref, hyp } = text;
    const known = text.aligned?.get(row);
    if (known) aligner.adopt(known);
    else aligner.align(ref, hyp, overlap, row);
    const { list, count } = aligner.edits;
    let deletions = 0;
    let insertions = 0;
    for (let index = 0; index < count; index++) {
      deletions += +(kindOf(list[index]) === DELETION);
      insertions += +(kindOf(list[index]) === INSERTION);
    }
    table[4 * row] -= count - insertions;
    table[4 * row + 1] = count - deletions - insertions;
    table[4 * row + 2] = deletions;
    table[4 * row + 3] = insertions;
    if (startsWithCaseError(ref, hyp, row, overlap.prefixes[row])) scored.caseErrorRows++;
    if (visit === undefined) return;
    aligner.locate(ref, row);
    moveSpan(alignment.ref, ref, ref.starts[row], ref.ends[row]);
    moveSpan(alignment.hyp, hyp, hyp.starts[row], hyp.ends[row]);
    visit(row, alignment);
  }
}

import { Edits, editAt } from "../../align/edits.js";
import { alignUnitCost } from "../../align/unit-cost.js";
import type { TextColumn } from "../../text/column.js";
import type { Overlap } from "../../text/overlap.js";
import { type Tokeniser, Tokens } from "../../text/tokens.js";

export type AlignTokens = (ref: Int32Array, refLength: number, hyp: Int32Array, hypLength: number, out: Edits) => void;

/** Aligns one row of prepared text at a time, tokenising no more of it than it must. */
export class PairAligner {
  readonly edits = new Edits();
  /** The bytes that both sides share before and after the part that was aligned, and that part's tokens. */
  prefixBytes = 0;
  suffixBytes = 0;
  readonly refTokens = new Tokens();
  readonly hypTokens = new Tokens();

  /** With unit costs the tie rule drops what both sides start and end with; any other aligner sees the whole row. */
  constructor(
    readonly tokeniser: Tokeniser,
    private readonly alignWhole?: AlignTokens,
  ) {}

  get hasUnitCosts(): boolean {
    return this.alignWhole === undefined;
  }

  /**
   * Leaves the row's errors in `edits`. Their positions count from the part that was aligned until `locate`.
   * `known` are the errors, if they were found elsewhere.
   */
  align(ref: TextColumn, hyp: TextColumn, overlap: Overlap, row: number, known?: Int32Array): void {
    const { tokeniser, refTokens, hypTokens, alignWhole } = this;
    const refStart = ref.starts[row];
    const hypStart = hyp.starts[row];
    const refEnd = ref.ends[row];
    const hypEnd = hyp.ends[row];
    let prefix = 0;
    let suffix = 0;
    if (alignWhole === undefined) {
      prefix = tokeniser.wholePrefix(ref, hyp, row, overlap.prefixes[row]);
      const sharedEnd = Math.min(overlap.suffixes[row], Math.min(refEnd - refStart, hypEnd - hypStart) - prefix);
      suffix = refEnd - tokeniser.nextCut(ref.bytes, refEnd - sharedEnd, refEnd);
    }
    this.prefixBytes = prefix;
    this.suffixBytes = suffix;
    tokeniser.startPair();
    tokeniser.read(ref, refStart + prefix, refEnd - suffix, refTokens);
    tokeniser.read(hyp, hypStart + prefix, hypEnd - suffix, hypTokens);
    if (known) {
      this.edits.resize(known.length);
      this.edits.list.set(known);
    } else if (alignWhole) alignWhole(refTokens.ids, refTokens.length, hypTokens.ids, hypTokens.length, this.edits);
    else alignUnitCost(refTokens.ids, refTokens.length, hypTokens.ids, hypTokens.length, this.edits);
  }

  /** Makes the positions of the last row's errors count from its start. */
  locate(ref: TextColumn, row: number): void {
    const { list, count } = this.edits;
    const offset = editAt(this.tokeniser.count(ref, ref.starts[row], ref.starts[row] + this.prefixBytes), 0);
    for (let index = 0; index < count; index++) list[index] += offset;
  }
}

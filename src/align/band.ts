// Aligns long pairs by sweeping only the part of the bit table that an optimal path can cross: Ukkonen's cut-off, as
// in Edlib (Šošić and Šikić, 2017) and A*PA2 (Groot Koerkamp, 2024).
// Invariant: every value in the band is the cost of some real path, and every cell of every optimal path to the
// traceback's cell is in the band. Those cells are therefore exact, and they alone decide ties.
import { type BitTable, RISES, STRIPE } from "./bit-table.js";
import type { Edits } from "./edits.js";
import { scratch } from "./scratch.js";

/** The bytes of checkpoints that one level of the traceback may keep. Two million tokens need only a few levels. */
const CHECKPOINT_BYTES = 12 << 20;
const NARROWEST_BEAM = 32;
/** The part of the table that the search for a bound may sweep before it stops widening. */
const BEAM_SHARE = 1 / 16;
/** Checkpoints any closer cost more to save and prune than the stripes between them do to sweep again. */
const STRIPES_PER_PIECE = 8;

/** The part of one row that is in the band, and the values at its ends. */
interface Span {
  row: number;
  left: number;
  right: number;
  leftCost: number;
  rightCost: number;
}

export class Band {
  /** A stack of the steps of saved rows. */
  private checkpoints = new Uint8Array(0);

  constructor(
    private readonly table: BitTable,
    private readonly checkpointBytes: number = CHECKPOINT_BYTES,
  ) {}

  /** Aligns the pair that is open in the table. */
  align(out: Edits): void {
    const table = this.table;
    table.cost = Math.min(this.upperBound(), this.costWithoutHits(table.row - table.start, table.column - table.start));
    out.count = 0;
    this.traceBackTo(this.origin(), 0, out);
  }

  private costWithoutHits(rows: number, columns: number): number {
    return this.table.substitutionCost * Math.min(rows, columns) + this.table.gapCost * Math.abs(rows - columns);
  }

  private origin(): Span {
    const start = this.table.start;
    return { row: start, left: start, right: start, leftCost: 0, rightCost: 0 };
  }

  /**
   * The cost of a good path, from a beam of the cells near the least value of each row. Where that value climbs fast,
   * one side may be skipping a passage, so the beam widens until the two agree again or its allowance is spent.
   */
  private upperBound(): number {
    const table = this.table;
    const { start, row, column, gapCost, substitutionCost } = table;
    const { steps } = scratch;
    const span = this.origin();
    let allowance = (BEAM_SHARE * (row - start) * (column - start)) / STRIPE;
    let beam = NARROWEST_BEAM;
    let best = start;
    let least = 0;
    while (span.row + STRIPE <= row) {
      this.descend(span, span.right + STRIPE + (beam >> 1));
      allowance -= span.right - span.left;
      const before = least;
      best = span.left;
      least = span.leftCost;
      for (let j = span.left, cost = least; j < span.right; ) {
        cost += table.differenceOf(steps[j++]);
        if (cost <= least) {
          least = cost;
          best = j;
        }
      }
      const isLost = least - before > (substitutionCost * STRIPE) / 2 && allowance > 0;
      beam = isLost ? beam + 2 * STRIPE : Math.max(NARROWEST_BEAM, beam - (beam >> 2));
      while (Math.max(span.leftCost, span.rightCost) > least + gapCost * beam || span.right - span.left > 4 * beam) {
        if (span.leftCost >= span.rightCost) span.leftCost += table.differenceOf(steps[span.left++]);
        else span.rightCost -= table.differenceOf(steps[--span.right]);
      }
    }
    return least + this.costWithoutHits(row - span.row, column - best);
  }

  /**
   * Takes the traceback up to the span's row, whose steps are in the table. Sweeps down from there, saving rows from
   * offset `free` on, then does the same for each piece, last first. Their bands are narrow, as their goals are known.
   */
  private traceBackTo(span: Span, free: number, out: Edits): void {
    const table = this.table;
    this.prune(span);
    const stripes = Math.ceil((table.row - span.row) / STRIPE);
    if (stripes <= 1) {
      this.extend(span, table.column);
      table.cost = span.rightCost + table.record(span.row, span.left);
      // The first stripe to be traced turns the bound into the distance.
      if (out.count === 0) table.makeRoom(out);
      table.traceBack(span.row, span.left, out);
      return;
    }
    // No value in the row is less than `least`, so no band below it is wider than `widest`.
    const least = (span.leftCost + span.rightCost - table.gapCost * (span.right - span.left)) >> 1;
    const widest = Math.min(table.column - span.left, (table.cost - Math.max(0, least)) / table.gapCost) + 1;
    const wanted = stripes > 2 * STRIPES_PER_PIECE ? Math.ceil(stripes / STRIPES_PER_PIECE) : stripes;
    const pieces = Math.min(wanted, Math.max(2, Math.floor(this.checkpointBytes / widest)));
    const saved: Span[] = [];
    let end = free;
    for (let piece = 1, stripe = 0; piece < pieces; piece++) {
      saved.push({ ...span });
      end = this.save(span, end);
      for (; stripe < Math.floor((piece * stripes) / pieces); stripe++) {
        this.descend(span, this.reach(span));
        this.prune(span);
      }
    }
    this.traceBackTo(span, end, out);
    for (const checkpoint of saved.reverse()) {
      const from = end - (checkpoint.right - checkpoint.left);
      scratch.steps.set(this.checkpoints.subarray(from, end), checkpoint.left);
      end = from;
      this.traceBackTo(checkpoint, end, out);
    }
  }

  /** Drops the cells at either end whose value, plus the gaps to the goal's diagonal, is over the bound. */
  private prune(span: Span): void {
    const table = this.table;
    const { row, column, cost, gapCost } = table;
    const { steps } = scratch;
    const diagonal = column - (row - span.row);
    let { left, right, leftCost, rightCost } = span;
    while (right > column || rightCost + gapCost * Math.abs(right - diagonal) > cost)
      rightCost -= table.differenceOf(steps[--right]);
    while (leftCost + gapCost * Math.abs(left - diagonal) > cost) leftCost += table.differenceOf(steps[left++]);
    span.left = left;
    span.right = right;
    span.leftCost = leftCost;
    span.rightCost = rightCost;
  }

  /** The last column that can survive pruning a stripe further down: each diagonal gained costs an insertion. */
  private reach(span: Span): number {
    const { row, column, cost, gapCost } = this.table;
    const diagonal = column - (row - span.row);
    return STRIPE + ((Math.floor((cost - span.rightCost) / gapCost) + diagonal + span.right) >> 1);
  }

  /** Lengthens the span by insertions. */
  private extend(span: Span, right: number): void {
    scratch.steps.fill(RISES, span.right, right);
    span.rightCost += this.table.gapCost * (right - span.right);
    span.right = right;
  }

  private descend(span: Span, right: number): void {
    this.extend(span, Math.min(right, this.table.column));
    span.rightCost += this.table.sweep(span.row, span.left, span.right);
    span.leftCost += this.table.gapCost * STRIPE;
    span.row += STRIPE;
  }

  private save(span: Span, at: number): number {
    const end = at + span.right - span.left;
    if (end > this.checkpoints.length) {
      const larger = new Uint8Array(end + this.checkpointBytes);
      larger.set(this.checkpoints.subarray(0, at));
      this.checkpoints = larger;
    }
    this.checkpoints.set(scratch.steps.subarray(span.left, span.right), at);
    return end;
  }
}

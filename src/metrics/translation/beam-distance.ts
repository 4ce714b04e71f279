const BEAM = 25;
const FAR = 1 << 29;

/**
 * The edit distance as TER takes it: only cells within a beam around the table's diagonal count.
 * Row i is the first i words of the hypothesis, and column j the first j of the reference.
 */
export class BeamDistance {
  /** For each hypothesis and reference word, whether the last alignment has it wrong. */
  wrongInHyp = new Uint8Array(0);
  wrongInRef = new Uint8Array(0);
  /** For each reference word, the hypothesis word that it is paired with, or else the one before its gap. */
  partners = new Int32Array(0);

  private ref: Int32Array = new Int32Array(0);
  private refLength = 0;
  private hypLength = 0;
  /** Row i has the columns from `lows[i]` up to `highs[i]`, and its column j lies at `bases[i] + j`. */
  private lows = new Int32Array(0);
  private highs = new Int32Array(0);
  private bases = new Int32Array(0);
  /** The table of the last alignment, and one for trying other orders of the words. */
  private cells = new Int32Array(0);
  private trial = new Int32Array(0);

  /** Lays the beam out. Neither side may be empty. */
  start(ref: Int32Array, refLength: number, hypLength: number): void {
    this.ref = ref;
    this.refLength = refLength;
    this.hypLength = hypLength;
    if (this.lows.length <= Math.max(refLength, hypLength)) this.grow(2 * Math.max(refLength, hypLength));
    const { lows, highs, bases } = this;
    const slope = refLength / hypLength;
    const beam = slope / 2 > BEAM ? Math.ceil(slope / 2 + BEAM) : BEAM;
    let size = 0;
    for (let row = 0; row <= hypLength; row++) {
      const middle = Math.floor(row * slope);
      lows[row] = Math.max(0, middle - beam);
      highs[row] = row === 0 ? refLength + 1 : Math.min(refLength + 1, middle + beam);
      bases[row] = size - lows[row];
      size += highs[row] - lows[row];
    }
    if (this.cells.length < size) [this.cells, this.trial] = [new Int32Array(2 * size), new Int32Array(2 * size)];
    for (let column = 0; column <= refLength; column++) this.cells[column] = column;
  }

  /** Aligns a hypothesis whose first `same` words are those of the last one, and returns its distance. */
  align(hyp: Int32Array, same: number): number {
    const distance = this.fill(hyp, same, this.cells);
    this.trace(hyp);
    return distance;
  }

  /** The distance of a hypothesis whose first `same` words are those of the last alignment, which stays as it is. */
  distanceOf(hyp: Int32Array, same: number): number {
    const { cells, trial } = this;
    const end = this.bases[same] + this.highs[same];
    for (let at = this.bases[same] + this.lows[same]; at < end; at++) trial[at] = cells[at];
    return this.fill(hyp, same, trial);
  }

  private grow(length: number): void {
    [this.lows, this.highs, this.bases, this.partners] = Array.from({ length: 4 }, () => new Int32Array(length));
    [this.wrongInHyp, this.wrongInRef] = [new Uint8Array(length), new Uint8Array(length)];
  }

  private cellAt(cells: Int32Array, row: number, column: number): number {
    return column >= this.lows[row] && column < this.highs[row] ? cells[this.bases[row] + column] : FAR;
  }

  private fill(hyp: Int32Array, same: number, cells: Int32Array): number {
    const { ref, lows, highs, bases, hypLength } = this;
    for (let row = same + 1; row <= hypLength; row++) {
      const word = hyp[row - 1];
      const base = bases[row];
      const baseAbove = bases[row - 1];
      const highAbove = highs[row - 1];
      let column = lows[row];
      let left = FAR;
      if (column === 0) cells[base + column++] = left = row;
      let diagonal = this.cellAt(cells, row - 1, column - 1);
      for (const high = highs[row]; column < high; column++) {
        const above = column < highAbove ? cells[baseAbove + column] : FAR;
        left = Math.min(Math.min(above, left) + 1, ref[column - 1] === word ? diagonal : diagonal + 1);
        cells[base + column] = left;
        diagonal = above;
      }
    }
    return cells[bases[hypLength] + this.refLength];
  }

  /** Ties go to the diagonal, then to a word of the hypothesis, then to one of the reference. */
  private trace(hyp: Int32Array): void {
    const { ref, cells, wrongInHyp, wrongInRef, partners } = this;
    for (let row = this.hypLength, column = this.refLength; row > 0 || column > 0; ) {
      const here = this.cellAt(cells, row, column);
      const cost = row > 0 && column > 0 && hyp[row - 1] === ref[column - 1] ? 0 : 1;
      if (row > 0 && this.cellAt(cells, row - 1, column - 1) + cost === here) {
        wrongInHyp[--row] = cost;
        wrongInRef[--column] = cost;
        partners[column] = row;
      } else if (row > 0 && this.cellAt(cells, row - 1, column) + 1 === here) wrongInHyp[--row] = 1;
      else {
        wrongInRef[--column] = 1;
        partners[column] = row - 1;
      }
    }
  }
}

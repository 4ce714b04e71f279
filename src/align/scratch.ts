/** Up to this many words of bit vectors, filling them all is quicker than finding a band. */
export const SMALL_TABLE = 1 << 15;

/** Enough for the tokens of a call that lasts hours. Pages that stay unwritten cost nothing. */
const USUAL_LENGTH = 1 << 18;

/**
 * The working memory of the bit tables, which hold one pair at a time.
 * V8 compiles the arrays' addresses into the kernels for as long as none is replaced, and that saves a quarter of their time.
 */
export const scratch = {
  /** For each column, where its token's masks are. */
  columns: new Int32Array(USUAL_LENGTH),
  /** For each column, how the current row's value changes there. */
  steps: new Uint8Array(USUAL_LENGTH),
  /** Two words for each token, marking the rows that hold it. All zero between sweeps. */
  masks: new Int32Array(2 * USUAL_LENGTH),
  /** Two words for each column of each block that was recorded. */
  vectors: new Int32Array(USUAL_LENGTH),
};

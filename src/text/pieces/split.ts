/** How one normalised word, with its leading "▁", falls into pieces. */
export interface Split {
  /** Where each piece ends. A character outside the vocabulary is a piece of its own, with its end negated. */
  ends: number[];
  /** What each piece adds to the line's score; empty where the score decides nothing. */
  scores: number[];
  /** The split holds wherever the magnitude of the line's score before the word is less than this. */
  reach: number;
}

/** `before` is the score of the line up to the word. */
export type Splitter = (word: string, before: number) => Split;

import { TextColumn } from "../../text/column.js";
import { Tokens } from "../../text/tokens.js";
import { Vocabulary } from "../../text/vocabulary.js";
import { SPACE } from "../../text/whitespace.js";

/** A batch's sentences, cleaned and stripped. */
export interface Sentences {
  ref: readonly string[];
  hyp: readonly string[];
}

const OTHER_SPACE = new RegExp(`(?! )[${SPACE}]`, "g");

/** Rewrites each pair of sentences, splits them at whitespace, and hands over their words as numbers. */
export function eachWordPair(
  sentences: Sentences,
  rewrite: (text: string) => string,
  visit: (row: number, ref: Tokens, hyp: Tokens) => void,
): void {
  const vocabulary = new Vocabulary();
  const [refs, hyps] = [sentences.ref, sentences.hyp].map((texts) =>
    TextColumn.from(texts.map((text) => rewrite(text).replace(OTHER_SPACE, " "))),
  );
  const read = (column: TextColumn, row: number, into: Tokens): Tokens => {
    const start = column.starts[row];
    const end = column.ends[row];
    into.length = vocabulary.read(column, start, end, into.room(end - start));
    return into;
  };
  const [ref, hyp] = [new Tokens(), new Tokens()];
  for (let row = 0; row < refs.length; row++) visit(row, read(refs, row, ref), read(hyps, row, hyp));
}

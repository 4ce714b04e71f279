import { bpeSplitter } from "./bpe.js";
import { Charsmap } from "./charsmap.js";
import { type ModelProto, ModelType, PieceType } from "./proto.js";
import type { Split, Splitter } from "./split.js";
import { unigramSplitter } from "./unigram.js";

const WORD_START = "▁";

export interface EncodedWord extends Split {
  /** What `ends` points into. */
  text: string;
}

/** Encodes a word without its neighbours; undefined if that might differ from its pieces within the line. */
export type WordEncoder = (word: string, before: number) => EncodedWord | undefined;

/** Whether every word becomes "▁" and its own normal form, and no piece, known or not, can span two of those. */
function keepsWordsApart({ pieces, trainer, normalizer }: ModelProto): boolean {
  return (
    normalizer.addDummyPrefix &&
    normalizer.removeExtraWhitespaces &&
    normalizer.escapeWhitespaces &&
    !trainer.whitespaceAsSuffix &&
    pieces.some(({ text, type }) => text === WORD_START && type === PieceType.normal) &&
    pieces.every(({ text }) => !text.includes(WORD_START, 1) && !text.includes(" "))
  );
}

function splitterFor({ pieces, trainer }: ModelProto): Splitter | undefined {
  if (pieces.some(({ type, score }) => type === PieceType.unused || !Number.isFinite(score))) return undefined;
  const normal = pieces.filter(({ type }) => type === PieceType.normal);
  if (trainer.modelType === ModelType.unigram) return unigramSplitter(normal);
  if (trainer.modelType === ModelType.bpe) return bpeSplitter(normal);
  if (trainer.modelType === ModelType.char) return bpeSplitter(normal.filter(({ text }) => [...text].length === 1));
  return undefined;
}

/** Finds the user's symbols and the control symbols, which have rules of their own. */
function symbolPattern({ pieces }: ModelProto): RegExp {
  const symbols = pieces.filter(({ type }) => type === PieceType.userDefined || type === PieceType.control);
  return new RegExp(symbols.map(({ text }) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|") || "(?!)");
}

/** Undefined for a model that can only encode whole lines. */
export function wordEncoderFor(model: ModelProto): WordEncoder | undefined {
  const charsmap = new Charsmap(model.normalizer.charsmap);
  const split = keepsWordsApart(model) && !charsmap.rewritesSpace && splitterFor(model);
  if (!split) return undefined;
  const symbols = symbolPattern(model);

  return (word: string, before: number): EncodedWord | undefined => {
    const normal = charsmap.apply(word);
    if (!normal || normal.includes(" ") || normal.includes(WORD_START)) return undefined;
    const text = WORD_START + normal;
    if (symbols.test(text) || (normal !== word && symbols.test(word))) return undefined;
    const { ends, scores, reach } = split(text, before);
    return { text, ends, scores, reach };
  };
}

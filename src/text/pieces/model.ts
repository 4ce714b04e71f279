import { readFile } from "node:fs/promises";
import { InputError } from "../../support/errors.js";
import { loadLibrary } from "./library.js";
import { PieceType, readModelProto } from "./proto.js";

export interface PieceModel {
  /** The pieces of the text, joined by single spaces; "" when there are none. */
  encode(text: string): string;
  /** Whether a piece that encode returned is in the vocabulary. */
  knows(piece: string): boolean;
}

export async function loadPieceModel(path: string, shownAs: string): Promise<PieceModel> {
  try {
    const { pieces } = readModelProto(await readFile(path));
    const known = new Set(pieces.filter(({ type }) => type !== PieceType.unknown).map(({ text }) => text));
    const encode = await loadLibrary(path);
    if (encode("a") === "") throw new Error("the model encodes nothing");
    return { encode, knows: (piece: string): boolean => known.has(piece) };
  } catch (cause) {
    throw new InputError(`${shownAs} is not a SentencePiece model. Set bpemodel to the .model file.`, { cause });
  }
}

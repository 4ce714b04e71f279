import { readFile } from "node:fs/promises";
import { InputError } from "../../support/errors.js";
import { IS_LFS_POINTER, LFS_OPENING } from "../../support/lfs.js";
import type { ByteWriter } from "../byte-writer.js";
import type { TextColumn } from "../column.js";
import { loadLibrary } from "./library.js";
import { LineEncoder } from "./lines.js";
import { PieceType, readModelProto } from "./proto.js";
import { wordEncoderFor } from "./words.js";

export interface PieceModel {
  /** Writes the pieces of a row, joined by single spaces. */
  write(text: TextColumn, row: number, out: ByteWriter): void;
  /** Whether a piece that was written is in the vocabulary. */
  knows(piece: string): boolean;
}

/** Not "<unk>" or "<s>": text that comes back spelt like those is unknown. */
const TEXT_TYPES: number[] = [PieceType.normal, PieceType.userDefined, PieceType.byte];

const REMEDY = "Set bpemodel to the .model file that SentencePiece's trainer wrote.";

async function readModelFile(path: string, shownAs: string): Promise<Buffer> {
  try {
    return await readFile(path);
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    const fault = code === "ENOENT" ? "does not exist" : code === "EISDIR" ? "is a folder" : `cannot be read (${code})`;
    throw new InputError(`The SentencePiece model ${shownAs} ${fault}. ${REMEDY}`, { cause });
  }
}

/** What is wrong with a file that did not load, and the remedy. */
function diagnose(bytes: Buffer): string {
  const start = bytes.toString("utf8", 0, 200);
  if (bytes.length === 0) return "is empty. Copy or train it again.";
  if (start.includes(LFS_OPENING)) return IS_LFS_POINTER;
  if (/^\S+\t-?\d/.test(start.trimStart())) return `is a .vocab file, which only lists the pieces. ${REMEDY}`;
  return `is cut short, damaged or another kind of file. Copy it again. ${REMEDY}`;
}

/**
 * Loads a SentencePiece model, whose pieces equal those of Python's `EncodeAsPieces`. A line is encoded word by word
 * where the model's own settings prove that this changes nothing, and by sentencepiece-js otherwise.
 */
export async function loadPieceModel(path: string, shownAs: string): Promise<PieceModel> {
  const bytes = await readModelFile(path, shownAs);
  const proto = readModelProto(bytes);
  const encodeWhole = proto && (await loadLibrary(bytes));
  if (!proto || !encodeWhole) throw new InputError(`The SentencePiece model ${shownAs} ${diagnose(bytes)}`);

  const known = new Set(proto.pieces.filter(({ type }) => TEXT_TYPES.includes(type)).map(({ text }) => text));
  const encodeWord = wordEncoderFor(proto);
  const byWords = encodeWord && new LineEncoder(encodeWord, proto.trainer.byteFallback);
  return {
    write(text: TextColumn, row: number, out: ByteWriter): void {
      if (!byWords?.write(text, row, out)) out.text(encodeWhole(text.at(row)));
    },
    knows: (piece: string): boolean => known.has(piece),
  };
}

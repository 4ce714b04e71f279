import { PbfReader } from "pbf";

// The numbers are those of sentencepiece_model.proto.
export const PieceType = { normal: 1, unknown: 2, control: 3, userDefined: 4, unused: 5, byte: 6 } as const;
export const ModelType = { unigram: 1, bpe: 2, word: 3, char: 4 } as const;

export interface Piece {
  text: string;
  score: number;
  type: number;
}

export interface TrainerSpec {
  modelType: number;
  whitespaceAsSuffix: boolean;
  byteFallback: boolean;
}

export interface NormalizerSpec {
  /** The compiled normalisation rules; empty for the identity. */
  charsmap: Uint8Array;
  addDummyPrefix: boolean;
  removeExtraWhitespaces: boolean;
  escapeWhitespaces: boolean;
}

export interface ModelProto {
  pieces: Piece[];
  trainer: TrainerSpec;
  normalizer: NormalizerSpec;
}

// A piece may start with U+FEFF, which pbf's own decoder can drop.
const UTF8 = new TextDecoder("utf-8", { ignoreBOM: true });

function readPiece(field: number, piece: Piece, reader: PbfReader): void {
  if (field === 1) piece.text = UTF8.decode(reader.readBytes());
  else if (field === 2) piece.score = reader.readFloat();
  else if (field === 3) piece.type = reader.readVarint();
}

function readTrainer(field: number, spec: TrainerSpec, reader: PbfReader): void {
  if (field === 3) spec.modelType = reader.readVarint();
  else if (field === 24) spec.whitespaceAsSuffix = reader.readBoolean();
  else if (field === 35) spec.byteFallback = reader.readBoolean();
}

function readNormalizer(field: number, spec: NormalizerSpec, reader: PbfReader): void {
  if (field === 2) spec.charsmap = reader.readBytes();
  else if (field === 3) spec.addDummyPrefix = reader.readBoolean();
  else if (field === 4) spec.removeExtraWhitespaces = reader.readBoolean();
  else if (field === 5) spec.escapeWhitespaces = reader.readBoolean();
}

/** Reads the fields that decide how text is encoded. Undefined unless the bytes are a whole model. */
export function readModelProto(bytes: Uint8Array): ModelProto | undefined {
  const model: ModelProto = {
    pieces: [],
    trainer: { modelType: ModelType.unigram, whitespaceAsSuffix: false, byteFallback: false },
    normalizer: {
      charsmap: new Uint8Array(),
      addDummyPrefix: true,
      removeExtraWhitespaces: true,
      escapeWhitespaces: true,
    },
  };
  const reader = new PbfReader(bytes);
  const seen = new Set<number>();
  const readField = (field: number): void => {
    seen.add(field);
    if (field === 1) model.pieces.push(reader.readMessage(readPiece, { text: "", score: 0, type: PieceType.normal }));
    else if (field === 2) reader.readMessage(readTrainer, model.trainer);
    else if (field === 3) reader.readMessage(readNormalizer, model.normalizer);
  };
  try {
    reader.readFields(readField, undefined);
  } catch {
    return undefined;
  }
  // A file cut between two fields is valid protobuf, and SentencePiece would load it with default settings.
  return reader.pos === bytes.length && [1, 2, 3].every((field) => seen.has(field)) ? model : undefined;
}

import { ByteWriter } from "../byte-writer.js";
import type { TextColumn } from "../column.js";
import { Tokens, WordTokeniser } from "../tokens.js";
import type { EncodedWord, WordEncoder } from "./words.js";

/** Past this many bytes of records, all are dropped. */
const CACHE_BYTES = 8 << 20;

// A record is these 32-bit fields, then the scores, then the pieces, each after a space.
const PIECES_LENGTH = 0;
const SCORE_COUNT = 4;
const REACH = 8;
const SCORES = 12;

/** Encodes a line word by word, and remembers each word's pieces. */
export class LineEncoder {
  private tokeniser = new WordTokeniser();
  private readonly tokens = new Tokens();
  private readonly records = new ByteWriter(1 << 20);
  /** By a word's id: where its record starts, or -1. */
  private recordOf: number[] = [];

  constructor(
    private readonly encodeWord: WordEncoder,
    private readonly byteFallback: boolean,
  ) {}

  /** Returns false, with nothing written, if the line has a word that cannot be encoded alone. */
  write(text: TextColumn, row: number, out: ByteWriter): boolean {
    if (this.records.length > CACHE_BYTES) this.forget();
    const { tokens, records, recordOf, tokeniser } = this;
    tokeniser.read(text, text.starts[row], text.ends[row], tokens);
    while (recordOf.length < tokeniser.vocabulary.words.size) recordOf.push(-1);
    const start = out.length;
    let score = 0;
    for (let index = 0; index < tokens.length; index++) {
      const id = tokens.ids[index];
      const holds = recordOf[id] >= 0 && Math.abs(score) < records.view.getFloat32(recordOf[id] + REACH, true);
      if (!holds && !this.learn(id, score)) {
        out.length = start;
        return false;
      }
      const record = recordOf[id];
      const { view } = records;
      const pieces = record + SCORES + 4 * view.getInt32(record + SCORE_COUNT, true);
      for (let at = record + SCORES; at < pieces; at += 4) score = Math.fround(score + view.getFloat32(at, true));
      out.copy(view, index === 0 ? pieces + 1 : pieces, pieces + view.getInt32(record + PIECES_LENGTH, true));
    }
    return true;
  }

  private forget(): void {
    this.tokeniser = new WordTokeniser();
    this.records.length = 0;
    this.recordOf = [];
  }

  private learn(id: number, before: number): boolean {
    const encoded = this.encodeWord(this.tokeniser.vocabulary.words.at(id), before);
    if (!encoded) return false;
    const { records } = this;
    const { scores, reach } = encoded;
    const record = records.length;
    const pieces = record + SCORES + 4 * scores.length;
    records.reserve(pieces - record);
    records.length = pieces;
    records.text(this.spelled(encoded));
    const { view } = records;
    view.setInt32(record + PIECES_LENGTH, records.length - pieces, true);
    view.setInt32(record + SCORE_COUNT, scores.length, true);
    view.setFloat32(record + REACH, reach, true);
    for (let at = 0; at < scores.length; at++) view.setFloat32(record + SCORES + 4 * at, scores[at], true);
    this.recordOf[id] = record;
    return true;
  }

  /** Unknown characters in a row are one piece, or else a piece for each of their bytes. */
  private spelled({ text, ends }: EncodedWord): string {
    let pieces = "";
    for (let index = 0, from = 0; index < ends.length; from = Math.abs(ends[index++])) {
      const piece = text.slice(from, Math.abs(ends[index]));
      if (ends[index] > 0) pieces += ` ${piece}`;
      else if (this.byteFallback) pieces += Buffer.from(piece).toString("hex").toUpperCase().replace(/../g, " <0x$&>");
      else pieces += index > 0 && ends[index - 1] < 0 ? piece : ` ${piece}`;
    }
    return pieces;
  }
}

import {
  codePointIn,
  continuationsIn,
  countHigh,
  firstBytes,
  HIGH_BITS,
  sequenceLength,
  spacesIn,
  startsWithThreeBytes,
  threeBytePoint,
} from "./bytes.js";
import type { TextColumn } from "./column.js";
import type { Survey } from "./survey.js";
import { Vocabulary } from "./vocabulary.js";

const SPACE = 32;
/** Past this many distinct words the vocabulary starts afresh, so that memory does not grow with the corpus. */
const VOCABULARY_SIZE = 200_000;

export type TokenUnit = "word" | "character";

/** Token ids, in a buffer that is reused from row to row. */
export class Tokens {
  ids = new Int32Array(1024);
  length = 0;

  /** Returns the buffer, with room for `count` ids. */
  room(count: number): Int32Array {
    if (count > this.ids.length) this.ids = new Int32Array(count + (count >> 2));
    return this.ids;
  }
}

/** Cuts prepared text into integer tokens. */
export interface Tokeniser {
  readonly unit: TokenUnit;
  /** The number of tokens in each row. */
  lengths(text: Survey): Int32Array;
  /** Shortens the bytes that two rows share at their start to the whole tokens among them. */
  wholePrefix(ref: TextColumn, hyp: TextColumn, row: number, shared: number): number;
  /** The first place from `at` on where a token can be cut off. */
  nextCut(bytes: Uint8Array, at: number, end: number): number;
  count(text: TextColumn, start: number, end: number): number;
  /** Ids are comparable from one call of this to the next. */
  startPair(): void;
  read(text: TextColumn, start: number, end: number, into: Tokens): void;
}

/** Four bytes, with zeros for those past the end. */
const wordWithin = (view: DataView, at: number, end: number): number =>
  view.getInt32(at, true) & (end - at < 4 ? firstBytes(end - at) : -1);

export class WordTokeniser implements Tokeniser {
  readonly unit = "word";
  /** Replaced by a new one when it has grown too large. */
  vocabulary = new Vocabulary();

  lengths(text: Survey): Int32Array {
    return text.words;
  }

  wholePrefix(ref: TextColumn, hyp: TextColumn, row: number, shared: number): number {
    const { bytes } = ref;
    const start = ref.starts[row];
    const inHyp = hyp.starts[row] + shared;
    let at = start + shared;
    const endsInRef = at === ref.ends[row] || bytes[at] === SPACE;
    if (endsInRef && (inHyp === hyp.ends[row] || hyp.bytes[inHyp] === SPACE)) return shared;
    while (at > start && bytes[at - 1] !== SPACE) at--;
    return at - start;
  }

  nextCut(bytes: Uint8Array, from: number, end: number): number {
    let at = from;
    while (at < end && bytes[at] !== SPACE) at++;
    return at;
  }

  count({ bytes, view }: TextColumn, start: number, end: number): number {
    let words = end > start && bytes[end - 1] !== SPACE ? 1 : 0;
    for (let at = start; at < end; at += 4) words += countHigh(spacesIn(wordWithin(view, at, end)));
    return words;
  }

  startPair(): void {
    if (this.vocabulary.words.size > VOCABULARY_SIZE) this.vocabulary = new Vocabulary();
  }

  read(text: TextColumn, start: number, end: number, into: Tokens): void {
    into.length = this.vocabulary.read(text, start, end, into.room((end - start + 1) >> 1));
  }
}

const continuesCharacter = (byte: number): boolean => (byte & 0xc0) === 0x80;

export class CharacterTokeniser implements Tokeniser {
  readonly unit = "character";

  lengths(text: Survey): Int32Array {
    return text.characters;
  }

  wholePrefix(ref: TextColumn, _hyp: TextColumn, row: number, shared: number): number {
    const start = ref.starts[row];
    let at = start + shared;
    while (at < ref.ends[row] && continuesCharacter(ref.bytes[at])) at--;
    return at - start;
  }

  nextCut(bytes: Uint8Array, from: number, end: number): number {
    let at = from;
    while (at < end && continuesCharacter(bytes[at])) at++;
    return at;
  }

  count({ view }: TextColumn, start: number, end: number): number {
    let characters = end - start;
    for (let at = start; at < end; at += 4) characters -= countHigh(continuationsIn(wordWithin(view, at, end)));
    return characters;
  }

  startPair(): void {}

  read({ view }: TextColumn, start: number, end: number, into: Tokens): void {
    const ids = into.room(end - start + 3);
    let length = 0;
    let at = start | 0;
    // ASCII characters that are read past the end are taken back below.
    while (at < end) {
      const word = view.getInt32(at, true);
      if ((word & HIGH_BITS) === 0) {
        ids[length] = word & 0xff;
        ids[(length + 1) | 0] = (word >> 8) & 0xff;
        ids[(length + 2) | 0] = (word >> 16) & 0xff;
        ids[(length + 3) | 0] = word >> 24;
        length = (length + 4) | 0;
        at = (at + 4) | 0;
      } else if (startsWithThreeBytes(word)) {
        // An ASCII character that follows is taken in the same step, since a branch at each space would be a guess.
        ids[length] = threeBytePoint(word);
        ids[(length + 1) | 0] = word >> 24;
        length = (length + 2 + (word >> 31)) | 0;
        at = (at + 4 + (word >> 31)) | 0;
      } else {
        ids[length++] = codePointIn(word);
        at = (at + sequenceLength(word & 0xff)) | 0;
      }
    }
    into.length = length - (at - end);
  }
}

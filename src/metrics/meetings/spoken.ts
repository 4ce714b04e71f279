import type { MarkedSegment } from "../../inputs/segments/session.js";
import { TextColumn } from "../../text/column.js";
import { tidy } from "../../text/tidy.js";
import { CharacterTokeniser, Tokens, type TokenUnit } from "../../text/tokens.js";
import { Vocabulary } from "../../text/vocabulary.js";
import type { Cleaning } from "./options.js";

/** Past this many distinct words the vocabulary starts afresh, so that memory does not grow with the corpus. */
const MOST_WORDS = 200_000;
const SPACE = 32;

/** A segment, and where its tokens lie among those of its side. */
export interface Spoken {
  segment: MarkedSegment;
  ids: Int32Array;
  from: number;
  to: number;
}

export function countTokens(spoken: readonly Spoken[]): number {
  let count = 0;
  for (let at = 0; at < spoken.length; at++) count += spoken[at].to - spoken[at].from;
  return count;
}

export function joinTokens(spoken: readonly Spoken[]): Int32Array {
  const tokens = new Int32Array(countTokens(spoken));
  for (let part = 0, at = 0; part < spoken.length; part++) {
    const { ids, from, to } = spoken[part];
    for (let token = from; token < to; token++) tokens[at++] = ids[token];
  }
  return tokens;
}

/** Cuts segments into words, or into characters without the spaces: cleaned, and in NFC. */
export class SegmentTokeniser {
  private vocabulary = new Vocabulary();
  /** For each word, its number of code points. */
  private lengths: number[] = [];
  private readonly characters = new CharacterTokeniser();
  private readonly buffer = new Tokens();

  constructor(
    private readonly unit: TokenUnit,
    private readonly cleaning: Cleaning,
  ) {}

  /** Ids are comparable from one call of this to the next. */
  startSession(): void {
    if (this.vocabulary.words.size > MOST_WORDS) [this.vocabulary, this.lengths] = [new Vocabulary(), []];
  }

  read(segments: readonly MarkedSegment[], textOf: (segment: MarkedSegment) => string): Spoken[] {
    const texts = segments.map(textOf);
    const { column } = tidy(
      TextColumn.from(this.cleaning.isNone ? texts : texts.map((text) => this.cleaning.apply(text))),
    );
    const ids = new Int32Array(column.ends.at(-1) ?? 0);
    let to = 0;
    return segments.map((segment, row) => {
      const from = to;
      to = this.readRow(column, row, ids, from);
      return { segment, ids, from, to };
    });
  }

  spelling(id: number): string {
    return this.unit === "word" ? this.vocabulary.words.at(id) : String.fromCodePoint(id);
  }

  /** The code points of each word so far, by id. Undefined for characters, which have one each. */
  wordLengths(): readonly number[] | undefined {
    if (this.unit !== "word") return undefined;
    const { lengths, vocabulary } = this;
    while (lengths.length < vocabulary.words.size) lengths.push([...vocabulary.words.at(lengths.length)].length);
    return lengths;
  }

  /** Writes a row's ids from `at` on, and returns where they end. */
  private readRow(column: TextColumn, row: number, ids: Int32Array, at: number): number {
    const start = column.starts[row];
    const end = column.ends[row];
    if (this.unit === "word") return at + this.vocabulary.read(column, start, end, ids.subarray(at));
    this.characters.read(column, start, end, this.buffer);
    let next = at;
    for (const point of this.buffer.ids.subarray(0, this.buffer.length)) if (point !== SPACE) ids[next++] = point;
    return next;
  }
}

import type { EncodedWord, WordEncoder } from "./words.js";

const SPACE = 0x20;
const SLOT_BITS = 18;
const CACHE_BYTES = 8 << 20;
const LONGEST_CACHED = 40;
/** A longer word that is a whole line is a sentence of unspaced text, which seldom comes again. */
const LONGEST_CACHED_ALONE = 8;
/** The most units that one unit can take in a line: three bytes, each " <0xNN>". */
const LONGEST_SPELLING = 21;

// A record is these 32-bit fields, then the scores, then in 16-bit units the word and its pieces.
const WORD_LENGTH = 0;
const PIECES_LENGTH = 1;
const SCORE_COUNT = 2;
const REACH = 3;
const SCORES = 4;

/** Room for UTF-16 text, seen both as units and as bytes. */
class Scratch {
  units = new Uint16Array(1024);
  bytes = Buffer.from(this.units.buffer);

  ofAtLeast(length: number): Uint16Array {
    if (this.units.length < length) {
      const longer = new Uint16Array(Math.max(length, 2 * this.units.length));
      longer.set(this.units);
      this.units = longer;
      this.bytes = Buffer.from(longer.buffer);
    }
    return this.units;
  }
}

/**
 * Encodes a line word by word, and remembers the words. The cache has a fixed size: a word replaces the one that had
 * its slot, and all are dropped when the records are full. A hit compares the whole word and allocates nothing.
 */
export class LineEncoder {
  /** By hash: where a record starts. Record 0 is that of no word. */
  private readonly slots = new Int32Array(1 << SLOT_BITS);
  private readonly fields = new Int32Array(CACHE_BYTES / 4);
  private readonly floats = new Float32Array(this.fields.buffer);
  private readonly units = new Uint16Array(this.fields.buffer);
  private nextRecord = SCORES;

  /** A typed array is read much faster than a string that is a slice of another. */
  private readonly input = new Scratch();
  // The line so far: its pieces, each after a space, and its score.
  private readonly line = new Scratch();
  private length = 0;
  private readonly score = new Float32Array(1);

  constructor(
    private readonly encodeWord: WordEncoder,
    private readonly byteFallback: boolean,
  ) {}

  /** Undefined if the line has a word that cannot be encoded alone. */
  encode(text: string): string | undefined {
    this.length = 0;
    this.score[0] = 0;
    const { length } = text;
    const input = this.input.ofAtLeast(length + 1);
    this.input.bytes.write(text, "utf16le");
    input[length] = SPACE;
    for (let start = 0, end = 0; start < length; start = ++end) {
      let hash = 0;
      for (let unit = input[end]; unit !== SPACE; unit = input[++end]) hash = ((hash << 5) - hash + unit) | 0;
      const slot = Math.imul(hash, 0x9e3779b1) >>> (32 - SLOT_BITS);
      if (end === start || this.recall(this.slots[slot], input, start, end)) continue;
      const encodedFrom = this.length;
      const word = text.slice(start, end);
      const encoded = this.encodeWord(word, this.score[0]);
      if (!encoded) return undefined;
      this.append(encoded);
      if (word.length <= (word.length === length ? LONGEST_CACHED_ALONE : LONGEST_CACHED)) {
        this.remember(slot, word, encoded, encodedFrom);
      }
    }
    return this.line.bytes.toString("utf16le", 2, 2 * this.length);
  }

  /** Appends the record's pieces, if it is this word's and holds at this point of the line. */
  private recall(record: number, input: Uint16Array, start: number, end: number): boolean {
    const { fields, floats, units } = this;
    let score = this.score[0];
    if (fields[record + WORD_LENGTH] !== end - start || Math.abs(score) >= floats[record + REACH]) return false;
    const scoresEnd = record + SCORES + fields[record + SCORE_COUNT];
    let from = 2 * scoresEnd;
    for (let at = start; at < end; at++) if (units[from++] !== input[at]) return false;

    for (let at = record + SCORES; at < scoresEnd; at++) score = Math.fround(score + floats[at]);
    this.score[0] = score;
    const length = this.length + fields[record + PIECES_LENGTH];
    const line = this.line.ofAtLeast(length);
    for (let to = this.length; to < length; to++) line[to] = units[from++];
    this.length = length;
    return true;
  }

  /** Unknown characters in a row are one piece, or else a piece for each of their bytes. */
  private append({ text, ends, scores }: EncodedWord): void {
    for (const score of scores) this.score[0] += score;
    const line = this.line.ofAtLeast(this.length + text.length * (this.byteFallback ? LONGEST_SPELLING : 2));
    let to = this.length;
    for (let index = 0, from = 0; index < ends.length; index++) {
      const unknown = ends[index] < 0;
      const end = Math.abs(ends[index]);
      if (unknown && this.byteFallback) {
        const bytes = Buffer.from(text.slice(from, end)).toString("hex").toUpperCase();
        to += this.line.bytes.write(bytes.replace(/../g, " <0x$&>"), 2 * to, "utf16le") / 2;
        from = end;
      } else {
        if (!(unknown && ends[index - 1] < 0)) line[to++] = SPACE;
        while (from < end) line[to++] = text.charCodeAt(from++);
      }
    }
    this.length = to;
  }

  /** Records the pieces from `start` to the end of the line. */
  private remember(slot: number, word: string, { scores, reach }: EncodedWord, start: number): void {
    const { fields, floats, units } = this;
    const size = SCORES + scores.length + ((word.length + this.length - start + 1) >> 1);
    if (this.nextRecord + size > fields.length) {
      this.slots.fill(0);
      this.nextRecord = SCORES;
    }
    const record = this.nextRecord;
    this.nextRecord += size;
    this.slots[slot] = record;
    fields[record + WORD_LENGTH] = word.length;
    fields[record + PIECES_LENGTH] = this.length - start;
    fields[record + SCORE_COUNT] = scores.length;
    floats[record + REACH] = reach;
    for (let at = 0; at < scores.length; at++) floats[record + SCORES + at] = scores[at];
    let to = 2 * (record + SCORES + scores.length);
    for (let at = 0; at < word.length; at++) units[to++] = word.charCodeAt(at);
    for (let at = start; at < this.length; at++) units[to++] = this.line.units[at];
  }
}

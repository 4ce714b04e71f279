import { unicodePattern } from "../../../support/pattern.js";
import { codePointIn, sequenceLength } from "../../../text/bytes.js";
import { clean as basic } from "../../../text/cleaners/basic.js";
import type { StringTable } from "../../../text/string-table.js";
import type { Tokens } from "../../../text/tokens.js";

/** A word's traits: `basic` changes it, or it has a digit. Its first byte lies above them. */
export const FORMATTED = 1;
export const HAS_DIGIT = 2;
export const FIRST_BYTE = 0xff00;

const [UNKNOWN, LETTER, DIGIT, OTHER] = [0, 1, 2, 3];
const APOSTROPHE = 39;
const FOLDED_LETTER = unicodePattern(String.raw`(?!\p{Changes_When_Casefolded}|\u0307)[\p{Ll}\p{Lo}\p{M}]`);
const ANY_DIGIT = unicodePattern(String.raw`\p{Nd}`);

/** For each code point that has been met. `basic` leaves a word of letters and digits alone, so it need not be asked. */
const classes = new Uint8Array(0x10000).fill(OTHER, 0, 0x80).fill(LETTER, 97, 123).fill(DIGIT, 48, 58);

function classOf(point: number): number {
  if (point > 0xffff) return OTHER;
  if (classes[point] === UNKNOWN) {
    const character = String.fromCharCode(point);
    classes[point] = FOLDED_LETTER().test(character) ? LETTER : ANY_DIGIT().test(character) ? DIGIT : OTHER;
  }
  return classes[point];
}

const isAsciiLetter = (byte: number): boolean => byte >= 97 && byte <= 122;

/** What causes need to know of each word of a vocabulary. It is worked out once a word, not once a use. */
export class WordForms {
  traits = new Int32Array(1024);
  private known = 0;
  /** For each formatted word, the words that `basic` makes of it. */
  private readonly plainWords = new Map<number, number[]>();
  /** For each word with a digit, the most words that it can take to say it. */
  private readonly spoken = new Map<number, number>();

  constructor(readonly words: StringTable) {}

  /** The traits that any of these words has. */
  traitsOf({ ids, length }: Tokens): number {
    if (this.known < this.words.size) this.learnNew();
    const { traits } = this;
    let all = 0;
    for (let at = 0; at < length; at++) all |= traits[ids[at]];
    return all;
  }

  /** Writes the first `count` words without their case and punctuation. */
  unformat(ids: Int32Array, count: number, into: Tokens): Tokens {
    let length = 0;
    for (let at = 0; at < count; at++) length += this.plainOf(ids[at])?.length ?? 1;
    const written = into.room(length);
    into.length = 0;
    for (let at = 0; at < count; at++) {
      const plain = this.plainOf(ids[at]);
      if (plain) for (let part = 0; part < plain.length; part++) written[into.length++] = plain[part];
      else written[into.length++] = ids[at];
    }
    return into;
  }

  spokenLength(id: number): number {
    return this.traits[id] & HAS_DIGIT ? (this.spoken.get(id) ?? 0) : 0;
  }

  private plainOf(id: number): number[] | undefined {
    return this.traits[id] & FORMATTED ? this.plainWords.get(id) : undefined;
  }

  private learnNew(): void {
    while (this.known < this.words.size) this.learn(this.known++);
  }

  private learn(id: number): void {
    const { view } = this.words;
    const start = this.words.startOf(id);
    const end = this.words.startOf(id + 1) - 1;
    let digits = 0;
    let mayChange = false;
    for (let at = start; at < end; ) {
      const bytes = view.getInt32(at, true);
      const point = codePointIn(bytes);
      const kind = classOf(point);
      if (kind === DIGIT) digits++;
      else if (kind === OTHER)
        mayChange ||= !(point === APOSTROPHE && at > start && isAsciiLetter((bytes >> 8) & 0xff));
      at += sequenceLength(bytes & 0xff);
    }
    if (id === this.traits.length) {
      const larger = new Int32Array(2 * id);
      larger.set(this.traits);
      this.traits = larger;
    }
    this.traits[id] = (view.getUint8(start) << 8) | (digits > 0 ? HAS_DIGIT : 0);
    // "one hundred and five" has under two words a digit, and a sign such as $ is one more.
    if (digits > 0) this.spoken.set(id, 2 * digits - (end - start > digits ? 0 : 1));
    if (mayChange) this.learnPlain(id);
  }

  private learnPlain(id: number): void {
    const word = this.words.at(id);
    const plain = basic(word);
    if (plain === word) return;
    this.traits[id] |= FORMATTED;
    this.plainWords.set(id, plain === "" ? [] : plain.split(" ").map((part) => this.words.addText(part)));
  }
}

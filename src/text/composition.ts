import { codePointIn, HIGH_BITS, sequenceLength, startsWithThreeBytes, threeBytePoint } from "./bytes.js";
import { hasMark } from "./normalize.js";
import { StringTable } from "./string-table.js";
import { isSpace } from "./whitespace.js";

// A quick check for NFC on bytes, after Unicode's UAX #15, 9. Text can only change where a character would by itself,
// with the one before it, or in a run of marks that have a combining class. The tables fill as characters are met,
// from what `normalize` says of them.

const PAIR_BITS = 14;

/** 1 for a character that is known to be safe whatever precedes it. */
const inert = new Uint8Array(0x10000).fill(1, 0, 0x80);
/** A cache of the other characters, each with one that it is known to be safe after. */
const safePairs = new Int32Array(1 << PAIR_BITS);

/** The pairs of marks that are in order, and safe or not by what they follow. */
const stackedPairs = new Set<number>();

const slotOf = (pair: number): number => Math.imul(pair, 0x9e3779b1) >>> (32 - PAIR_BITS);
const staysIn = (form: string, text: string): boolean => text.normalize(form) === text;

/** A combining class shows in reordering against the highest class or the lowest. */
function hasCombiningClass(character: string): boolean {
  const parts = character.normalize("NFD");
  return hasMark(character) && !(staysIn("NFD", `\u0345${parts}`) && staysIn("NFD", `${parts}\u0334`));
}

/** Whether a letter with two such marks stays as it is, by their bytes. Thai, Arabic and Hindi have many. */
const stacks = new StringTable();
const stackStays: boolean[] = [];

/** For the second of two marks that have a combining class, at `at`. With a third it gives false. */
function isSafeStack(view: DataView, start: number, at: number): boolean {
  let from = at;
  for (let characters = 0; characters < 2; characters += +((view.getUint8(from) & 0xc0) !== 0x80))
    if (--from < start) return false;
  const stack = stacks.add(view, from, at + sequenceLength(view.getUint8(at)));
  if (stack === stackStays.length) {
    const text = stacks.at(stack);
    stackStays.push(!hasCombiningClass([...text][0]) && staysIn("NFC", text));
  }
  return stackStays[stack];
}

function learn(previous: number, codePoint: number, pair: number): boolean {
  const [before, character] = [String.fromCharCode(previous), String.fromCharCode(codePoint)];
  if (codePoint >= 0x80 && (isSpace(codePoint) || !staysIn("NFC", before + character))) return false;
  if (hasCombiningClass(character) && hasCombiningClass(before)) {
    stackedPairs.add(pair);
    return false;
  }
  // Besides marks, only Hangul vowels and finals compose with what precedes them.
  if (!hasMark(character) && !/[\u1160-\u11ff]/.test(character)) inert[codePoint] = 1;
  safePairs[slotOf(pair)] = pair;
  return true;
}

/** True only for text that is in NFC and has no whitespace beyond ASCII. Rare text gets false although it is. */
export function isSurelyComposed(view: DataView, start: number, end: number): boolean {
  let previous = 0;
  for (let at = start | 0; at < end; ) {
    const word = view.getInt32(at, true);
    const here = at;
    const before = previous;
    let codePoint = word >>> 24;
    if (startsWithThreeBytes(word)) {
      // An ASCII character that follows is passed in the same step, since a branch at each space would be a guess.
      const isLast = word >> 31;
      previous = (codePoint & ~isLast) | (threeBytePoint(word) & isLast);
      codePoint = threeBytePoint(word);
      at = (at + 4 + isLast) | 0;
    } else if ((word & HIGH_BITS) === 0) {
      previous = codePoint;
      at = (at + 4) | 0;
    } else {
      previous = codePoint = codePointIn(word);
      if (codePoint > 0xffff) return false;
      at = (at + sequenceLength(word & 0xff)) | 0;
    }
    // Every inert character makes the pair 0. In Indic text a branch on that would be a coin toss.
    const pair = ((before << 16) | codePoint) & (inert[codePoint] - 1);
    if (safePairs[slotOf(pair)] === pair || (!stackedPairs.has(pair) && learn(before, codePoint, pair))) continue;
    if (!stackedPairs.has(pair) || !isSafeStack(view, start, here)) return false;
  }
  return true;
}

import { codePointIn, sequenceLength } from "./bytes.js";
import { isSpace } from "./whitespace.js";

// A quick check for NFC on bytes, after Unicode's UAX #15, 9. Text can only change where a character would by itself,
// with the one before it, or in a run of marks that have a combining class. The tables fill as characters are met,
// from what `normalize` says of them.

const PAIR_BITS = 14;

/** 1 for a character that is known to be safe whatever precedes it. */
const inert = new Uint8Array(0x10000).fill(1, 0, 0x80);
/** A cache of the other characters, each with one that it is known to be safe after. */
const safePairs = new Int32Array(1 << PAIR_BITS);

const slotOf = (pair: number): number => Math.imul(pair, 0x9e3779b1) >>> (32 - PAIR_BITS);
const staysIn = (form: string, text: string): boolean => text.normalize(form) === text;

/** A combining class shows in reordering against the highest class or the lowest. */
function hasCombiningClass(character: string): boolean {
  const parts = character.normalize("NFD");
  return /\p{M}/u.test(character) && !(staysIn("NFD", `\u0345${parts}`) && staysIn("NFD", `${parts}\u0334`));
}

function learn(previous: number, codePoint: number, pair: number): boolean {
  const [before, character] = [String.fromCharCode(previous), String.fromCharCode(codePoint)];
  if (codePoint >= 0x80 && (isSpace(codePoint) || !staysIn("NFC", before + character))) return false;
  if (hasCombiningClass(character) && hasCombiningClass(before)) return false;
  // Besides marks, only Hangul vowels and finals compose with what precedes them.
  if (!/\p{M}|[\u1160-\u11ff]/u.test(character)) inert[codePoint] = 1;
  safePairs[slotOf(pair)] = pair;
  return true;
}

/** True only for text that is in NFC and has no whitespace beyond ASCII. Rare text gets false although it is. */
export function isSurelyComposed(view: DataView, start: number, end: number): boolean {
  let previous = 0;
  for (let at = start; at < end; ) {
    const word = view.getInt32(at, true);
    const codePoint = codePointIn(word);
    if (codePoint > 0xffff) return false;
    // Every inert character makes the pair 0. In Indic text a branch on that would be a coin toss.
    const pair = ((previous << 16) | codePoint) & (inert[codePoint] - 1);
    if (safePairs[slotOf(pair)] !== pair && !learn(previous, codePoint, pair)) return false;
    previous = codePoint;
    at += sequenceLength(word & 0xff);
  }
  return true;
}

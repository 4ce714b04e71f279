import { codePointAt, sequenceLength } from "./bytes.js";
import { isSpace } from "./whitespace.js";

// A quick check for NFC on bytes, after Unicode's UAX #15, 9. Its tables fill as characters are met, from what
// `normalize` says of them. Text can only change where a character would by itself, with the one before it, or in a
// run of marks that have a combining class.

const UNKNOWN = 0;
/** Never the second half of a composition. */
const INERT = 1;
const MAY_COMPOSE = 2;
const HAS_COMBINING_CLASS = 3;
const SUSPECT = 4;
const PAIR_BITS = 14;

const kinds = new Uint8Array(0x10000);
/** A cache of pairs that stay as they are. */
const stablePairs = new Int32Array(1 << PAIR_BITS);

const staysIn = (form: string, text: string): boolean => text.normalize(form) === text;

function classify(codePoint: number): number {
  const character = String.fromCharCode(codePoint);
  if (isSpace(codePoint) || !staysIn("NFC", character)) return SUSPECT;
  // Hangul vowels and finals are the only letters that compose with what precedes them.
  if (!/\p{M}|[\u1160-\u11ff]/u.test(character)) return INERT;
  // A combining class shows in reordering against the highest class or the lowest.
  const parts = character.normalize("NFD");
  return staysIn("NFD", `\u0345${parts}`) && staysIn("NFD", `${parts}\u0334`) ? MAY_COMPOSE : HAS_COMBINING_CLASS;
}

function isStablePair(first: number, second: number): boolean {
  const pair = (first << 16) | second;
  const slot = Math.imul(pair, 0x9e3779b1) >>> (32 - PAIR_BITS);
  if (stablePairs[slot] === pair) return true;
  const isStable = staysIn("NFC", String.fromCharCode(first, second));
  if (isStable) stablePairs[slot] = pair;
  return isStable;
}

/** True only for text that is in NFC and has no whitespace beyond ASCII. Rare text gets false although it is. */
export function isSurelyComposed(bytes: Uint8Array, start: number, end: number): boolean {
  let previous = 0;
  let previousKind = INERT;
  for (let at = start; at < end; ) {
    const codePoint = codePointAt(bytes, at);
    if (codePoint > 0xffff) return false;
    let kind = codePoint < 0x80 ? INERT : kinds[codePoint];
    if (kind !== INERT) {
      if (kind === UNKNOWN) kind = kinds[codePoint] = classify(codePoint);
      if (kind === SUSPECT || (kind === HAS_COMBINING_CLASS && previousKind === kind)) return false;
      if (kind !== INERT && !isStablePair(previous, codePoint)) return false;
    }
    previous = codePoint;
    previousKind = kind;
    at += sequenceLength(bytes[at]);
  }
  return true;
}

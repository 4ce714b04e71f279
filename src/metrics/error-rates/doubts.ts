import { codePointAt } from "../../text/bytes.js";
import type { TextColumn } from "../../text/column.js";
import { BEYOND_ASCII, type Survey } from "../../text/survey.js";
import { tidy } from "../../text/tidy.js";
import type { Doubt } from "../metric.js";
import type { Sink } from "../sink.js";
import type { Pair } from "./preparation.js";

// Signs that a score is meaningless. Each is a sum over rows, so that shards and threads agree on it.

const FULL_STOP = 46;
/** The main blocks of Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han. */
const isUnspacedScript = (point: number): boolean =>
  (point >= 0xe00 && point < 0x10a0) || (point >= 0x1780 && point < 0x1800) || (point >= 0x3040 && point < 0xa000);

/** Whether the first characters in which a row's sides differ are one letter in two cases. */
export function startsWithCaseError(ref: TextColumn, hyp: TextColumn, row: number, sharedBytes: number): boolean {
  let inRef = ref.starts[row] + sharedBytes;
  let inHyp = hyp.starts[row] + sharedBytes;
  if (inRef >= ref.ends[row] || inHyp >= hyp.ends[row]) return false;
  const byte = ref.bytes[inRef];
  if (byte < 0x80) return (byte ^ hyp.bytes[inHyp]) === 32 && (byte | 32) >= 97 && (byte | 32) <= 122;
  for (; (ref.bytes[inRef] & 0xc0) === 0x80; inRef--) inHyp--;
  // The alphabets with cases take two bytes a letter.
  if (ref.bytes[inRef] >= 0xe0) return false;
  const [left, right] = [codePointAt(ref.bytes, inRef), codePointAt(hyp.bytes, inHyp)];
  return left !== right && String.fromCodePoint(left).toLowerCase() === String.fromCodePoint(right).toLowerCase();
}

export function tallyUnspaced({ column, anyFlags, words, characters }: Survey, sink: Sink): void {
  let unspaced = 0;
  for (let row = 0; anyFlags & BEYOND_ASCII && row < column.length; row++) {
    const hasLongWords = words[row] > 0 && characters[row] >= 5 * words[row];
    if (hasLongWords && isUnspacedScript(codePointAt(column.bytes, column.starts[row]))) unspaced++;
  }
  sink.tally("unspacedRows", unspaced);
}

/** Counts the rows on which `standard` and `espnet` scoring can part. */
export function tallyDisputed({ ref, hyp }: Pair, sink: Sink): void {
  const [refChanges, hypChanges] = [tidy(ref).changed, tidy(hyp).changed];
  const hasChanges = refChanges.size + hypChanges.size > 0;
  let disputed = 0;
  for (let row = 0; row < ref.length; row++) {
    const start = ref.starts[row];
    const end = ref.ends[row];
    const stopWouldMatch = hyp.starts[row] === hyp.ends[row] && ref.bytes.subarray(start, end).includes(FULL_STOP);
    if (start === end || stopWouldMatch || (hasChanges && (refChanges.has(row) || hypChanges.has(row)))) disputed++;
  }
  sink.tally("disputedRows", disputed);
}

/** The doubts that an error rate's tallies call for. */
export function doubtsFrom(tallies: Readonly<Record<string, number>>, rowCount: number): Doubt[] {
  const { caseErrorRows = 0, unspacedRows = 0, disputedRows = 0, unknownPieces = 0, pieces = 0 } = tallies;
  const doubts: [applies: boolean, message: string, tooGood?: Doubt["tooGood"]][] = [
    [
      caseErrorRows >= 0.3 * rowCount && caseErrorRows > 0,
      "references and hypotheses seem to be in different case, which counts as errors. Add `clean_types: [basic]` to fold it.",
    ],
    [
      2 * unspacedRows > rowCount,
      "the text has few or no spaces, so whole phrases count as single words. Use CER or MixedErrorRate.",
    ],
    [
      unknownPieces > 0.05 * pieces,
      `${Math.round((100 * unknownPieces) / pieces)}% of the reference pieces are unknown to the SentencePiece model, so the score is probably meaningless. Use a model of the text's case and language.`,
      "always",
    ],
    [
      disputedRows > 0,
      "some text is empty, oddly spaced or not in NFC, so `scoring: standard` and `scoring: espnet` can give different figures.",
    ],
  ];
  return doubts.filter(([applies]) => applies).map(([, message, tooGood]) => ({ message, tooGood }));
}

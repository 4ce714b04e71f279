import { Edits } from "../../align/edits.js";
import { alignUnitCost } from "../../align/unit-cost.js";
import { SLACK } from "../../text/bytes.js";
import { TextColumn } from "../../text/column.js";
import { tidyText } from "../../text/tidy.js";
import { type Tokeniser, Tokens } from "../../text/tokens.js";
import { isIgnored } from "../error-rates/ignored.js";

// For one short pair, making a batch of it takes longer than aligning it. So it is written into one lasting buffer.

export const SHORT_LENGTH = 2048;

/** A UTF-16 unit takes three bytes at most, and NFC can make three units of one. */
const bytes = Buffer.alloc(9 * SHORT_LENGTH + SLACK);
const column = new TextColumn({ bytes, starts: new Int32Array(0), ends: new Int32Array(0) });
const [refTokens, hypTokens] = [new Tokens(), new Tokens()];
const edits = new Edits();

/** Nothing below U+0300 changes in NFC. */
const MAY_BE_UNTIDY = /[^ -~\xa1-\u02ff]| {2}|^ | $/;
const tidied = (text: string): string => (MAY_BE_UNTIDY.test(text) ? tidyText(text) : text);

/** The errors and the size of one pair under the standard rules. */
export function countShortPair(ref: string, hyp: string, tokeniser: Tokeniser): { errors: number; size: number } {
  const reference = tidied(ref);
  if (isIgnored(reference)) return { errors: 0, size: 0 };
  tokeniser.startPair();
  tokeniser.read(column, 0, bytes.write(reference), refTokens);
  tokeniser.read(column, 0, bytes.write(tidied(hyp)), hypTokens);
  alignUnitCost(refTokens.ids, refTokens.length, hypTokens.ids, hypTokens.length, edits);
  return { errors: edits.count, size: refTokens.length };
}

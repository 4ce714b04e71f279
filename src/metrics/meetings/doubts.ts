import type { Doubt } from "../metric.js";
import type { Both, SessionRow } from "./session-row.js";
import { joinTokens, type SegmentTokeniser, type Spoken } from "./spoken.js";

// Signs that the error rate of some recordings is meaningless.

/** Five characters in a row of Thai, Lao, Tibetan, Myanmar, Khmer, kana or Han. */
const UNSPACED = /^[\u0e00-\u109f\u1780-\u17ff\u3040-\u9fff]{5}/;
const MARKUP = /\{|ignore_time_segment_in_scoring/i;
/** How many of a side's first segments and tokens are looked at for their case and spacing. */
const SAMPLE = 40;

export function tallyText(session: SessionRow, spoken: Both<Spoken[]>, tokeniser: SegmentTokeniser): void {
  const [ref, hyp] = [spoken.ref, spoken.hyp].map((side) =>
    Array.from(joinTokens(side.slice(0, SAMPLE)).subarray(0, SAMPLE), (id) => tokeniser.spelling(id)),
  );
  const [refText, hypText] = [ref.join(""), hyp.join("")];
  const hasCapitals = (text: string): boolean => text !== text.toLowerCase();
  const hasSmallLetters = (text: string): boolean => text !== text.toUpperCase();
  const isShouted = (text: string): boolean => hasCapitals(text) && !hasSmallLetters(text);
  session.tally(
    "caseErrorRows",
    (isShouted(refText) && hasSmallLetters(hypText)) || (isShouted(hypText) && hasSmallLetters(refText)),
  );
  session.tally("unspacedRows", 2 * ref.filter((token) => UNSPACED.test(token)).length > ref.length);
  session.tally(
    "markupRows",
    spoken.ref.some(({ segment }) => MARKUP.test(segment.words ?? "")),
  );
}

export function doubtsOfText(tallies: Readonly<Record<string, number>>, rowCount: number): Doubt[] {
  const { caseErrorRows = 0, unspacedRows = 0, markupRows = 0 } = tallies;
  const messages = [
    2 * caseErrorRows > rowCount &&
      "one side is in capitals, which counts as errors. Add `clean_types: [basic]` to fold it.",
    2 * unspacedRows > rowCount &&
      "the text has few or no spaces, so whole phrases count as single words. Use cpCER or tcpCER.",
    markupRows > 0 && "the reference has sclite's markup, which counts as words here. Only the WER of a CTM reads it.",
  ];
  return messages.flatMap((message) => (message ? { message } : []));
}

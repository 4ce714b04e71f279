import * as z from "zod/mini";
import { addCounts, countEdits, type EditCounts, errorsIn, lengthOf, noCounts } from "../../align/counts.js";
import { Edits } from "../../align/edits.js";
import { alignSclite } from "../../align/sclite.js";
import { countNetworks } from "../../align/sclite-networks.js";
import { oneOf } from "../../support/choice.js";
import { cleanTypesSchema } from "../error-rates/clean-types.js";
import type { Field } from "../field.js";
import type { Doubt, OneSided } from "../metric.js";
import { switchOption } from "../options.js";
import type { Totals } from "../table.js";
import { REFERENCE_WORDS } from "../too-good.js";
import { channelsOf, doubtsOfChannels } from "./channels.js";
import { type CleanerOptions, Cleaning, settingsFrom } from "./options.js";
import { errorRate } from "./outputs.js";
import { isIgnored, type Markup, ScliteWords } from "./sclite-markup.js";
import { SessionMetric } from "./session-metric.js";
import { type Both, bothSides, type SessionRow, type Timed } from "./session-row.js";
import { checkTokens } from "./tokens.js";

export interface CtmWEROptions extends CleanerOptions {
  scoring?: "sclite" | null;
  /** sclite's -D: a word in parentheses is right whether or not it is there. */
  optional_words?: boolean | null;
  /** sclite's -F: `th-` matches any word that starts so, and `-ing` any that ends so. */
  fragments?: boolean | null;
}

/** With markup, a segment's whole table is filled. This many cells take some seconds. */
const MOST_CELLS = 900_000_000;

/** A reference segment, and the hypothesis words that fall to it. */
interface Share {
  segment: Timed;
  words: Timed[];
}

/**
 * Each segment takes words until one has its middle at or past the segment's end, and the last takes the rest.
 * sclite holds that end in single precision, which decides a word that is just on it.
 */
function shareOut({ ref, hyp }: Both<Timed[]>): Share[] {
  const middleOf = ({ midpoint, start, end }: Timed): number => midpoint ?? (start + end) / 2;
  let next = 0;
  return ref.map((segment, at) => {
    const end = at === ref.length - 1 ? Infinity : Math.fround(segment.end);
    const first = next;
    while (next < hyp.length && middleOf(hyp[next]) < end) next++;
    return { segment, words: hyp.slice(first, next) };
  });
}

/** Words that follow each other are cleaned together, since a cleaner may join them. */
function hypTokensOf(words: readonly Timed[], lexicon: ScliteWords): number[] {
  const tokens: number[] = [];
  const run: string[] = [];
  for (const { words: word = "", alternatives } of words) {
    if (alternatives === undefined) run.push(word);
    else {
      lexicon.addWords(run.splice(0).join(" "), tokens);
      lexicon.addAlternatives(alternatives, tokens);
    }
  }
  lexicon.addWords(run.join(" "), tokens);
  return tokens;
}

const edits = new Edits();

function countShare({ segment, words }: Share, lexicon: ScliteWords, session: SessionRow): EditCounts {
  const place = `in this recording, the segment that starts at ${segment.start} s`;
  const malformed = (reason: string): Error =>
    session.refusal("ref", `${place} has a malformed alternation: ${reason}. Write it as { a / b / @ }.`);
  if (segment.alternatives) throw malformed("it is in a CTM's form");
  const tokens = { ref: lexicon.reference(segment.words ?? "", malformed), hyp: hypTokensOf(words, lexicon) };
  const { ref, hyp } = bothSides((side) => {
    checkTokens(tokens[side].length, side, (...fault) => session.refusal(...fault));
    return Int32Array.from(tokens[side]);
  });
  const isOrdinary = (token: number): boolean => lexicon.isOrdinary(token);
  if (hyp.every(isOrdinary) && ref.every((token) => token < 0 || isOrdinary(token))) {
    return countEdits(edits, alignSclite(ref, ref.length, hyp, hyp.length, edits));
  }
  if (ref.length * hyp.length <= MOST_CELLS) return countNetworks(ref, hyp, lexicon);
  throw session.refusal("ref", `${place} has markup, and is over the limit of 30,000 words a side for that. Split it.`);
}

const shown = ({ words, alternatives }: Timed): string =>
  alternatives ? `{ ${alternatives.join(" / ")} }` : `${words}`;

/** The WER of time-marked words against reference segments, as NIST's sclite scores a CTM against an STM. */
export class CtmWER extends SessionMetric {
  static override outputs: readonly Field[] = errorRate("WER");
  static override runsOnThreads = true;

  override readonly settings: Pick<Markup, keyof Markup> & { clean_types: string[]; scoring: string };
  override readonly oneSided: OneSided = { onlyInRef: "empty", onlyInHyp: "fail" };
  override foldsIds = true;
  readonly #cleaning: Cleaning;

  constructor(options: CtmWEROptions = {}) {
    super();
    const shape = {
      clean_types: cleanTypesSchema,
      scoring: z._default(oneOf(["sclite"]), "sclite"),
      optional_words: switchOption(false),
      fragments: switchOption(false),
    };
    const settings = settingsFrom(new.target.name, shape, options);
    this.settings = settings;
    this.#cleaning = new Cleaning(new.target.name, settings.clean_types);
  }

  override prepare(): Promise<void> {
    return this.#cleaning.load();
  }

  /** @internal */
  protected measureSession(session: SessionRow): Totals {
    const segments = bothSides((side): Timed[] => session.speech(side, "times", "words"));
    if (segments.ref.length === 0 && segments.hyp.length > 0) {
      throw session.refusal("hyp", "the reference has no segment of this recording. Remove its words.");
    }
    const lexicon = new ScliteWords(this.settings, this.#cleaning);
    const scored = channelsOf(session, segments, "fail")
      .flatMap(shareOut)
      .filter(({ segment }) => !isIgnored(segment))
      .map((share) => ({ ...share, counts: countShare(share, lexicon, session) }));
    const total = scored.reduce((sum, { counts }) => addCounts(sum, counts), noCounts());
    const wrong = scored.filter(({ counts }) => errorsIn(counts) > 0);
    session.tally(REFERENCE_WORDS, lengthOf(total));
    session.detail(() => ({
      ref: wrong.map(({ segment }) => shown(segment)).join(" | "),
      hyp: wrong.map(({ words }) => words.map(shown).join(" ")).join(" | "),
    }));
    return { ...total, segments: scored.length, wrong_segments: wrong.length };
  }

  override doubts(tallies: Readonly<Record<string, number>>): Doubt[] {
    return doubtsOfChannels(tallies);
  }
}

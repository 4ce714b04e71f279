import * as z from "zod/mini";
import { addCounts, countEdits, lengthOf, noCounts } from "../../align/counts.js";
import { Edits } from "../../align/edits.js";
import { alignUnitCost } from "../../align/unit-cost.js";
import type { MarkedSegment } from "../../inputs/segments/session.js";
import { oneOf } from "../../support/choice.js";
import { cleanTypesSchema } from "../error-rates/clean-types.js";
import type { Field } from "../field.js";
import type { Doubt } from "../metric.js";
import type { Totals } from "../table.js";
import { REFERENCE_WORDS } from "../too-good.js";
import { channelsOf, doubtsOfChannels } from "./channels.js";
import { doubtsOfText, tallyText } from "./doubts.js";
import { type CleanerOptions, Cleaning, settingsFrom } from "./options.js";
import { errorRate } from "./outputs.js";
import { isIgnored } from "./sclite-markup.js";
import { SessionMetric } from "./session-metric.js";
import { type Both, bothSides, type SessionRow } from "./session-row.js";
import { joinTokens, SegmentTokeniser } from "./spoken.js";
import { checkTokens } from "./tokens.js";

export interface SegmentWEROptions extends CleanerOptions {
  scoring?: "standard" | null;
}

const edits = new Edits();

/** Drops the reference's ignored segments, and the hypothesis segments whose middle lies in one. */
function withoutIgnored({ ref, hyp }: Both<MarkedSegment[]>): Both<MarkedSegment[]> {
  const ignored = ref.filter(isIgnored);
  let [next, ignoredUntil] = [0, -Infinity];
  const middleOf = ({ start = Number.NaN, end = Number.NaN }: MarkedSegment): number => (start + end) / 2;
  const dropped = new Set<MarkedSegment>();
  for (const segment of ignored.length > 0 ? hyp.toSorted((a, b) => middleOf(a) - middleOf(b)) : []) {
    for (; next < ignored.length && Number(ignored[next].start) <= middleOf(segment); next++) {
      ignoredUntil = Math.max(ignoredUntil, Number(ignored[next].end));
    }
    if (middleOf(segment) < ignoredUntil) dropped.add(segment);
  }
  return {
    ref: ref.filter((segment) => !isIgnored(segment)),
    hyp: hyp.filter((segment) => !isIgnored(segment) && !dropped.has(segment)),
  };
}

/** Plain WER of two lists of segments: each channel's words in time order, whoever spoke them. */
export class SegmentWER extends SessionMetric {
  static override outputs: readonly Field[] = errorRate("WER");
  static override runsOnThreads = true;

  override readonly settings: { clean_types: string[]; scoring: string };
  readonly #cleaning: Cleaning;
  readonly #tokeniser: SegmentTokeniser;

  constructor(options: SegmentWEROptions = {}) {
    super();
    const shape = { clean_types: cleanTypesSchema, scoring: z._default(oneOf(["standard"]), "standard") };
    const settings = settingsFrom(new.target.name, shape, options);
    this.settings = settings;
    this.#cleaning = new Cleaning(new.target.name, settings.clean_types);
    this.#tokeniser = new SegmentTokeniser("word", this.#cleaning);
  }

  override prepare(): Promise<void> {
    return this.#cleaning.load();
  }

  /** @internal */
  protected measureSession(session: SessionRow): Totals {
    const segments = bothSides((side): MarkedSegment[] => session.speech(side, "words"));
    const tokeniser = this.#tokeniser;
    tokeniser.startSession();
    for (const side of ["ref", "hyp"] as const) {
      if (segments[side].some(({ alternatives }) => alternatives)) {
        throw session.refusal(
          side,
          "this recording has alternatives, which only the WER of a CTM against an STM reads.",
        );
      }
    }
    // An empty reference has no channel to lack.
    const channels = (segments.ref.length > 0 ? channelsOf(session, segments, "fail") : [segments])
      .map(withoutIgnored)
      .map((channel) => bothSides((side) => tokeniser.read(channel[side], ({ words = "" }) => words)));
    const counts = noCounts();
    for (const channel of channels) {
      const { ref, hyp } = bothSides((side) => {
        const tokens = joinTokens(channel[side]);
        checkTokens(tokens.length, side, (...fault) => session.refusal(...fault));
        return tokens;
      });
      alignUnitCost(ref, ref.length, hyp, hyp.length, edits);
      addCounts(counts, countEdits(edits, ref.length));
    }
    const all = bothSides((side) => channels.flatMap((channel) => channel[side]));
    session.tally(REFERENCE_WORDS, lengthOf(counts));
    tallyText(session, all, tokeniser);
    session.detail(() =>
      bothSides((side) => Array.from(joinTokens(all[side]), (id) => tokeniser.spelling(id)).join(" ")),
    );
    return counts;
  }

  override doubts(tallies: Readonly<Record<string, number>>, rowCount: number): Doubt[] {
    return [...doubtsOfChannels(tallies), ...doubtsOfText(tallies, rowCount)];
  }
}

import { errorsIn, lengthOf } from "../../align/counts.js";
import type { MarkedSegment } from "../../inputs/segments/session.js";
import { groupBy } from "../../support/arrays.js";
import { plural } from "../../support/numbers.js";
import type { TokenUnit } from "../../text/tokens.js";
import { cleanTypesSchema } from "../error-rates/clean-types.js";
import type { Field } from "../field.js";
import type { Doubt } from "../metric.js";
import type { Totals } from "../table.js";
import { REFERENCE_WORDS } from "../too-good.js";
import { speakerDetail, speakerOf } from "./detail.js";
import { doubtsOfText, tallyText } from "./doubts.js";
import { type CleanerOptions, Cleaning, collarOption, settingsFrom } from "./options.js";
import { errorRate } from "./outputs.js";
import { type Comparer, type Paired, pairSpeakers, type Refuse, TIMED, UNTIMED } from "./pairing.js";
import { SessionMetric } from "./session-metric.js";
import { type Both, bothSides, type SessionRow, type Side } from "./session-row.js";
import { countTokens, joinTokens, SegmentTokeniser, type Spoken } from "./spoken.js";
import { checkTokens } from "./tokens.js";
import { WordTimings } from "./word-timings.js";

export interface TcpOptions extends CleanerOptions {
  /** How many seconds a hypothesis word may lie before or after its reference word. The default is 5. */
  collar?: number | null;
}

/** The errors under the best pairing, and those that remain if nobody asks who spoke. */
type Errors = Paired & { whoeverSpoke: number };

function errorsOf<Stream>(
  all: Both<Spoken[]>,
  speakers: Both<Spoken[][]>,
  streamOf: (spoken: Spoken[], side: Side) => Stream,
  comparer: Comparer<Stream>,
  refuse: Refuse,
): Errors {
  const streams = bothSides((side) => speakers[side].map((spoken) => streamOf(spoken, side)));
  const paired = pairSpeakers(streams, comparer, refuse);
  const isAlone = streams.ref.length <= 1 && streams.hyp.length <= 1;
  const together = isAlone ? paired.counts : comparer.count(streamOf(all.ref, "ref"), streamOf(all.hyp, "hyp"));
  return { ...paired, whoeverSpoke: errorsIn(together) };
}

/** meeteval reads no markup, so an STM line's label is its first word. */
const textOf = ({ label, words = "" }: MarkedSegment): string => (label === undefined ? words : `${label} ${words}`);

/** The concatenated minimum-permutation error rate, as meeteval defines it. With a collar it is time-constrained. */
abstract class PairedErrorRate extends SessionMetric {
  override readonly settings: { clean_types: string[]; collar?: number };
  readonly #tokeniser: SegmentTokeniser;
  readonly #cleaning: Cleaning;

  constructor(options: object | undefined, unit: TokenUnit, isTimed: boolean) {
    super();
    const shape = { clean_types: cleanTypesSchema };
    const settings = settingsFrom(new.target.name, isTimed ? { ...shape, collar: collarOption(5) } : shape, options);
    this.settings = settings;
    this.#cleaning = new Cleaning(new.target.name, settings.clean_types);
    this.#tokeniser = new SegmentTokeniser(unit, this.#cleaning);
    if (unit === "character") this.cost *= 10;
  }

  override prepare(): Promise<void> {
    return this.#cleaning.load();
  }

  /** @internal */
  protected measureSession(session: SessionRow): Totals {
    const { collar } = this.settings;
    const refuse: Refuse = (side, reason) => session.refusal(side, reason);
    const tokeniser = this.#tokeniser;
    tokeniser.startSession();
    const segments = bothSides((side): MarkedSegment[] =>
      collar === undefined
        ? session.speech(side, "speaker", "words")
        : session.speech(side, "times", "speaker", "words"),
    );
    const all = bothSides((side) => {
      const spoken = tokeniser.read(segments[side], textOf);
      checkTokens(countTokens(spoken), side, refuse);
      return spoken;
    });
    const bySpeaker = bothSides((side) => groupBy(all[side], ({ segment }) => speakerOf(segment)));
    const speakers = bothSides((side) => [...bySpeaker[side].values()]);
    const timings = collar === undefined ? undefined : new WordTimings(tokeniser.wordLengths(), collar);
    const { pairs, counts, whoeverSpoke } = timings
      ? errorsOf(all, speakers, (spoken, side) => timings.streamOf(spoken, side), TIMED, refuse)
      : errorsOf(all, speakers, joinTokens, UNTIMED, refuse);

    session.tally(REFERENCE_WORDS, lengthOf(counts));
    session.tally(
      "labelledSegments",
      segments.ref.filter(({ label }) => label !== undefined && String(label).includes(",")).length,
    );
    tallyText(session, all, tokeniser);
    session.detail(() => {
      const names = bothSides((side) => [...bySpeaker[side].keys()]);
      const named = pairs.map((pair) => ({
        ...bothSides((side: Side) => names[side][pair[side]] ?? null),
        errors: errorsIn(pair.counts),
        size: lengthOf(pair.counts),
      }));
      return speakerDetail(named, segments);
    });
    const surplus = speakers.hyp.length - speakers.ref.length;
    return {
      ...counts,
      speaker_errors: Math.max(0, errorsIn(counts) - whoeverSpoke),
      speakers: speakers.ref.length,
      missed_speakers: Math.max(0, -surplus),
      extra_speakers: Math.max(0, surplus),
    };
  }

  override doubts(tallies: Readonly<Record<string, number>>, rowCount: number): Doubt[] {
    const { labelledSegments: labelled } = tallies;
    const message = `the reference has ${plural(labelled ?? 0, "label")} such as <o,f0,male>, which count as words here, as in meeteval. Remove them.`;
    return [...(labelled ? [{ message }] : []), ...doubtsOfText(tallies, rowCount)];
  }
}

/** Word errors under the best pairing of each recording's speakers. */
export class CpWER extends PairedErrorRate {
  static override outputs: readonly Field[] = errorRate("cpWER");
  static override runsOnThreads = true;

  constructor(options: CleanerOptions = {}) {
    super(options, "word", false);
  }
}

/** cpWER in which only words that are near in time can match. */
export class TcpWER extends PairedErrorRate {
  static override outputs: readonly Field[] = errorRate("tcpWER");
  static override runsOnThreads = true;

  constructor(options: TcpOptions = {}) {
    super(options, "word", true);
  }
}

/** cpWER on code points, without the spaces. */
export class CpCER extends PairedErrorRate {
  static override outputs: readonly Field[] = errorRate("cpCER");
  static override runsOnThreads = true;

  constructor(options: CleanerOptions = {}) {
    super(options, "character", false);
  }
}

/** tcpWER on code points, without the spaces. */
export class TcpCER extends PairedErrorRate {
  static override outputs: readonly Field[] = errorRate("tcpCER");
  static override runsOnThreads = true;

  constructor(options: TcpOptions = {}) {
    super(options, "character", true);
  }
}

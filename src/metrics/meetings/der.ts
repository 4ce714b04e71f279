import * as z from "zod/mini";
import { LineReader } from "../../inputs/lines.js";
import { parseUem } from "../../inputs/segments/uem.js";
import { oneOf } from "../../support/choice.js";
import { formatCount } from "../../support/numbers.js";
import type { Field } from "../field.js";
import type { Doubt, OneSided } from "../metric.js";
import { switchOption } from "../options.js";
import { amountOf } from "../rate.js";
import { addTotals, type Totals } from "../table.js";
import { type Channel, channelOf, channelsOf, doubtsOfChannels } from "./channels.js";
import { speakerDetail } from "./detail.js";
import { mdEvalZones } from "./md-eval-zones.js";
import { collarOption, notPrepared, settingsFrom } from "./options.js";
import { errorRate, SPEAKER_TIME } from "./outputs.js";
import { SessionMetric } from "./session-metric.js";
import { bothSides, type SessionRow, type Timed, type Turn } from "./session-row.js";
import { extentOf, type Scope, scoreTurns } from "./speaker-time.js";

export interface DEROptions {
  scoring?: Scope["rules"] | null;
  /** The seconds on each side of a reference boundary that are not scored. pyannote's own `collar` is twice this. */
  collar?: number | null;
  /** The path of a UEM file, which lists the parts of each recording that are scored. */
  uem?: string | null;
  /** Whether to leave out the time in which reference turns overlap. */
  skip_overlap?: boolean | null;
}

/** No system finds every boundary in this many seconds of real speech. */
const TOO_LONG_TO_BE_FLAWLESS = 1800;
const NO_TIME = { scored: 0, missed: 0, false_alarm: 0, confusion: 0 };

function readUem(path: string): Map<string, Timed[]> {
  const file = new LineReader(path, path);
  try {
    return new Map(parseUem(file).map(({ id, segments }) => [id, segments as Timed[]]));
  } finally {
    file.close();
  }
}

const onChannel = (segments: Timed[], name: string | undefined): Timed[] =>
  name === undefined ? segments : segments.filter((segment) => channelOf(segment) === name);

/** Diarization error rate: missed, false and confused speaker time over the reference's, by pyannote's or md-eval's rules. */
export class DER extends SessionMetric {
  static override outputs: readonly Field[] = errorRate("DER", SPEAKER_TIME);
  static override runsOnThreads = true;

  override readonly settings: { scoring: Scope["rules"]; collar: number; uem?: string; skip_overlap: boolean };
  override readonly oneSided: OneSided | undefined;
  #uem: Map<string, Timed[]> | undefined;

  constructor(options: DEROptions = {}) {
    super();
    const shape = {
      scoring: z._default(oneOf(["pyannote", "md-eval"]), "pyannote"),
      collar: collarOption(0),
      uem: z.optional(z.string("must be the path of a UEM file.")),
      skip_overlap: switchOption(false),
    };
    this.settings = settingsFrom(new.target.name, shape, options);
    this.oneSided = this.settings.scoring === "md-eval" ? { onlyInRef: "empty", onlyInHyp: "skip" } : undefined;
  }

  override async prepare(): Promise<void> {
    if (this.settings.uem !== undefined) this.#uem ??= readUem(this.settings.uem);
  }

  /** @internal */
  protected measureSession(session: SessionRow): Totals {
    const turns = bothSides((side): Turn[] => session.speech(side, "times", "speaker"));
    const channels =
      this.settings.scoring === "md-eval" ? channelsOf(session, turns, "skip") : [{ name: undefined, ...turns }];
    const results = channels.map((channel) =>
      scoreTurns(channel, this.#scopeOf(channel, session), (...fault) => session.refusal(...fault)),
    );
    session.detail(() =>
      speakerDetail(
        results.flatMap(({ pairs }) => pairs),
        turns,
      ),
    );
    return addTotals([NO_TIME, ...results.map(({ time }) => time)]);
  }

  #scopeOf({ name, ref, hyp }: Channel<Turn>, session: SessionRow): Scope {
    const { scoring: rules, collar, skip_overlap: skipsOverlap, uem } = this.settings;
    const zones =
      rules === "md-eval"
        ? mdEvalZones(ref, onChannel(session.marks(), name))
        : { regions: extentOf([...ref, ...hyp]) };
    const regions = uem === undefined ? zones.regions : this.#regionsOf(session, name);
    return { ...zones, regions, collar, skipsOverlap, rules };
  }

  #regionsOf(session: SessionRow, channel: string | undefined): Timed[] {
    if (!this.#uem) throw notPrepared(this.constructor.name);
    if (session.id === undefined) {
      throw session.refusal(
        "ref",
        "a UEM needs each recording's id, which update() is not given. Use call() or measure().",
      );
    }
    const regions = onChannel(this.#uem.get(session.id) ?? [], channel);
    if (regions.length > 0) return regions;
    const what = channel === undefined ? "this recording" : "this recording, or for one of its channels";
    throw session.refusal("ref", `the UEM has no line for ${what}. Add one, with the same names.`);
  }

  override doubts(tallies: Readonly<Record<string, number>>): Doubt[] {
    const doubts = doubtsOfChannels(tallies);
    const [errors, seconds] = (["errors", "size"] as const).map((part) =>
      amountOf(SPEAKER_TIME, part, this.columnTotals()),
    );
    if (errors === 0 && seconds >= TOO_LONG_TO_BE_FLAWLESS) {
      const message = `there is no error at all in ${formatCount(seconds)} seconds, so the hypotheses may be a copy of the references.`;
      doubts.push({ message, tooGood: "unless the baseline was as good" });
    }
    return doubts;
  }
}

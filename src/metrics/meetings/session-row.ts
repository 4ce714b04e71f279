import { isTime } from "../../inputs/segments/records.js";
import { byStart, type MarkedSegment, TIMED_TYPES } from "../../inputs/segments/session.js";
import type { RowDetail } from "../details-file.js";
import { RowError } from "../errors.js";
import type { Sink } from "../sink.js";

export type Side = "ref" | "hyp";
export type Both<T> = Record<Side, T>;
export type Need = "times" | "speaker" | "words";

type Having<N extends Need> = MarkedSegment &
  ("times" extends N ? { start: number; end: number } : unknown) &
  ("speaker" extends N ? { speaker: string } : unknown);

/** A segment with its times. */
export type Timed = Having<"times">;
/** A stretch in which one speaker talks. */
export type Turn = Having<"times" | "speaker">;

export const bothSides = <T>(make: (side: Side) => T): Both<T> => ({ ref: make("ref"), hyp: make("hyp") });

/** Times are compared as whole microseconds, since which of two nearly equal times is later changes the score. */
export const TICKS = 1e6;
export const ticksOf = (seconds: number): number => Math.round(seconds * TICKS);

const isMark = ({ type }: MarkedSegment): boolean => type !== undefined && TIMED_TYPES.includes(type);
const isText = (value: unknown): boolean => typeof value === "string";

const HAS: Record<Need, (segment: MarkedSegment) => boolean> = {
  times: ({ start, end }) => isTime(start) && isTime(end) && start <= end,
  speaker: ({ speaker }) => isText(speaker) || typeof speaker === "number",
  words: ({ words, alternatives }) =>
    alternatives === undefined ? isText(words) : Array.isArray(alternatives) && alternatives.every(isText),
};

const NEEDS: Record<Need, string> = {
  times: "a start and an end in seconds, the end not before the start",
  speaker: "a speaker, as STM, RTTM and SegLST have and CTM has not",
  words: "words, as STM, CTM and SegLST have and RTTM has not",
};

/** One recording on its way through a metric. Its segments may come from any JSON, so they are checked when taken. */
export class SessionRow {
  readonly segments: Both<MarkedSegment[]>;

  constructor(
    private readonly output: string,
    segments: Both<unknown[]>,
    private readonly row: number,
    readonly id: string | undefined,
    private readonly sink: Sink | undefined,
  ) {
    this.segments = segments as Both<MarkedSegment[]>;
  }

  /** A side's segments in time order, without RTTM's records of other types. */
  speech<N extends Need>(side: Side, ...needs: N[]): Having<N>[] {
    const segments = this.segments[side].filter((segment) => !isMark(segment));
    const isTimed = segments.some(({ start }) => start !== undefined);
    for (const need of new Set<Need>(isTimed ? ["times", ...needs] : needs)) this.check(side, segments, need);
    return segments.sort(byStart) as Having<N>[];
  }

  /** The reference's RTTM records that are no speaker's turn. */
  marks(): Timed[] {
    const marks = this.segments.ref.filter(isMark);
    this.check("ref", marks, "times");
    return marks as Timed[];
  }

  private check(side: Side, segments: MarkedSegment[], need: Need): void {
    if (segments.every(HAS[need])) return;
    throw this.refusal(side, `for ${this.output}, every segment of this recording needs ${NEEDS[need]}.`);
  }

  refusal(side: Side, reason: string): RowError {
    return new RowError(side, this.row, reason);
  }

  tally(name: string, amount: number | boolean): void {
    this.sink?.tally(name, Number(amount));
  }

  detail(make: () => RowDetail): void {
    if (this.sink?.wantsDetails) this.sink.detail(this.row, make());
  }
}

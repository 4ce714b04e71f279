import type { MarkedSegment } from "../../inputs/segments/session.js";
import { groupBy } from "../../support/arrays.js";
import type { RowDetail } from "../details-file.js";
import type { Both } from "./session-row.js";

/** Two speakers who were taken for one person. One who has no partner has null for it. */
export type SpeakerPair = Both<string | null> & {
  /** The pair's errors and its reference's size, in words or characters. DER's errors belong to no one pair. */
  errors?: number;
  size?: number;
  /** For DER: the scored seconds in which both talk. */
  shared?: number;
};

/** When one speaker talks: a start, an end, the next start and so on, in seconds. */
export type Lane = { speaker: string; times: number[] };

/** What cpWER and DER tell of a recording. `ref` and `hyp` list the speakers, each in the place of its partner. */
export type SpeakerDetail = Both<string> & {
  pairs: SpeakerPair[];
  /** A side without times has no lanes. */
  timeline: Both<Lane[]>;
};

/** Finer than any timeline is drawn. */
const hundredths = (seconds: number): number => Math.round(100 * seconds) / 100;

export const speakerOf = ({ speaker }: MarkedSegment): string => String(speaker);

/** The segments are in time order. Those of one speaker that touch are joined. */
function lanesOf(segments: readonly MarkedSegment[]): Lane[] {
  const timed = segments.filter(({ start }) => start !== undefined);
  return Array.from(groupBy(timed, speakerOf), ([speaker, turns]) => {
    const times: number[] = [];
    for (const { start = 0, end = 0 } of turns) {
      const last = times.length - 1;
      if (last > 0 && hundredths(start) <= times[last]) times[last] = Math.max(times[last], hundredths(end));
      else times.push(hundredths(start), hundredths(end));
    }
    return { speaker, times };
  });
}

export function speakerDetail(pairs: SpeakerPair[], { ref, hyp }: Both<readonly MarkedSegment[]>): RowDetail {
  return {
    ref: pairs.map((pair) => pair.ref ?? "(none)").join(" | "),
    hyp: pairs.map((pair) => pair.hyp ?? "(none)").join(" | "),
    pairs,
    timeline: { ref: lanesOf(ref), hyp: lanesOf(hyp) },
  } satisfies SpeakerDetail;
}

import type { MarkedSegment } from "../../inputs/segments/session.js";
import { groupBy } from "../../support/arrays.js";
import { plural } from "../../support/numbers.js";
import type { Doubt } from "../metric.js";
import type { Both, SessionRow } from "./session-row.js";

/** NIST's tools read channels in any case. */
export const channelOf = ({ channel = "" }: MarkedSegment): string => String(channel).toLowerCase();

export interface Channel<S> extends Both<S[]> {
  /** Undefined where the recording is taken whole. */
  name: string | undefined;
}

/**
 * The reference's channels, each with both sides' segments. If a side names none, as SegLST need not, there is one.
 * A channel that only the hypothesis has is refused, or else counted and left out.
 */
export function channelsOf<S extends MarkedSegment>(
  session: SessionRow,
  { ref, hyp }: Both<S[]>,
  onlyInHyp: "skip" | "fail",
): Channel<S>[] {
  const [refs, hyps] = [groupBy(ref, channelOf), groupBy(hyp, channelOf)];
  if (refs.has("") || hyps.has("")) {
    return [{ name: undefined, ref, hyp }];
  }
  const extra = [...hyps.keys()].filter((name) => !refs.has(name)).length;
  if (extra > 0 && onlyInHyp === "fail") {
    throw session.refusal(
      "hyp",
      "this recording has a channel that the reference lacks. Give its channels the same names in both files.",
    );
  }
  session.tally("channelsOnlyInHyp", extra);
  // A recording that is missing whole is counted as that.
  if (hyp.length > 0) session.tally("channelsOnlyInRef", [...refs.keys()].filter((name) => !hyps.has(name)).length);
  return [...refs].map(([name, segments]) => ({ name, ref: segments, hyp: hyps.get(name) ?? [] }));
}

export function doubtsOfChannels(tallies: Readonly<Record<string, number>>): Doubt[] {
  const { channelsOnlyInRef: missing, channelsOnlyInHyp: extra } = tallies;
  const messages = [
    missing &&
      `the hypothesis lacks ${plural(missing, "channel")} of the reference, whose speech all counts as errors.`,
    extra && `the reference lacks ${plural(extra, "channel")} of the hypothesis, whose speech is not scored.`,
  ];
  return messages.flatMap((message) => (message ? { message } : []));
}

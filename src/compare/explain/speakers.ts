import * as z from "zod/mini";
import type { RowDetail } from "../../metrics/details-file.js";
import type { SpeakerPair } from "../../run/stored/detail.js";
import { speakerPairSchema } from "../../run/stored/speaker-pair.js";

// What a row's detail may tell of speakers. It is read from a file, and any metric may have written it.

export type Lanes = { speaker: string; times: number[] }[];

export const pairsIn = (detail: RowDetail | undefined): SpeakerPair[] | undefined =>
  detail?.pairs === undefined ? undefined : z.safeParse(z.array(speakerPairSchema()), detail.pairs).data;

export function timelineIn(detail: RowDetail | undefined): { ref: Lanes; hyp: Lanes } | undefined {
  if (detail?.timeline === undefined) return undefined;
  const lanes = z.array(z.object({ speaker: z.string(), times: z.array(z.number()) }));
  return z.safeParse(z.object({ ref: lanes, hyp: lanes }), detail.timeline).data;
}

export const pairText = ({ ref, hyp }: SpeakerPair): string => `${ref ?? "(none)"} → ${hyp ?? "(none)"}`;

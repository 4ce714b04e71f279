import * as z from "zod/mini";
import type { RowDetail } from "../../metrics/details-file.js";
import type { SpeakerPair } from "../../run/stored/detail.js";
import { speakerPairSchema } from "../../run/stored/speaker-pair.js";

// What a row's detail may tell of speakers. It is read from a file, and any metric may have written it.

export type Lanes = { speaker: string; times: number[] }[];

// Built on first use, since few runs have speakers.
const pairs = z.lazy(() => z.array(speakerPairSchema()));
const timeline = z.lazy(() => {
  const lanes = z.array(z.object({ speaker: z.string(), times: z.array(z.number()) }));
  return z.object({ ref: lanes, hyp: lanes });
});

export const pairsIn = (detail: RowDetail | undefined): SpeakerPair[] | undefined =>
  detail?.pairs === undefined ? undefined : z.safeParse(pairs, detail.pairs).data;

export const timelineIn = (detail: RowDetail | undefined): { ref: Lanes; hyp: Lanes } | undefined =>
  detail?.timeline === undefined ? undefined : z.safeParse(timeline, detail.timeline).data;

export const pairText = ({ ref, hyp }: SpeakerPair): string => `${ref ?? "(none)"} → ${hyp ?? "(none)"}`;

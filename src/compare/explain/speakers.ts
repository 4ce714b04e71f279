import * as z from "zod/mini";
import type { RowDetail } from "../../metrics/details-file.js";
import { type SpeakerPair, speakerPair } from "../../run/stored/detail.js";

// What a row's detail may tell of speakers. It is read from a file, and any metric may have written it.

const lanes = z.array(z.object({ speaker: z.string(), times: z.array(z.number()) }));
const timeline = z.object({ ref: lanes, hyp: lanes });

export type Lanes = z.infer<typeof lanes>;

export const pairsIn = (detail: RowDetail | undefined): SpeakerPair[] | undefined =>
  detail?.pairs === undefined ? undefined : z.safeParse(z.array(speakerPair), detail.pairs).data;

export const timelineIn = (detail: RowDetail | undefined): z.infer<typeof timeline> | undefined =>
  detail?.timeline === undefined ? undefined : z.safeParse(timeline, detail.timeline).data;

export const pairText = ({ ref, hyp }: SpeakerPair): string => `${ref ?? "(none)"} → ${hyp ?? "(none)"}`;

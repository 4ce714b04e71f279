import { type BuiltIn, withDetails } from "../built-in.js";

export const SPEED_METRICS: readonly BuiltIn[] = [
  {
    id: "RTFx",
    key: "speech_measure.RTFx",
    stem: "rtfx",
    flag: "rtfx",
    summary: "inverse real-time factor: seconds of audio for each second of processing",
    options: [],
    inputs: ["duration", "time"],
    writes: withDetails,
    load: async () => (await import("./rtfx.js")).RTFx,
  },
];

import type { BuiltIn } from "../registry.js";
import { detailsFile } from "../side-files.js";

export interface MeetingEntry extends BuiltIn {
  summary: string;
  options: readonly string[];
  inputs: readonly string[];
  /** It takes the place of the built-in metric with this id where the hypotheses are in one of these formats. */
  standsIn?: { for: string; hypFormats: readonly string[] };
}

const INPUTS = ["ref", "hyp"];

const ofSessions = (id: string, stem: string): Pick<MeetingEntry, "id" | "key" | "stem" | "inputs" | "writes"> => ({
  id,
  key: `speech_measure.${id}`,
  stem,
  inputs: INPUTS,
  writes: (stem) => [detailsFile(stem)],
});

/** The stems are those of ESPnet3's side files. */
const ofGroups = (
  id: string,
  module: string,
  stem: string,
  endings: string[],
): Omit<MeetingEntry, "load" | "summary"> => ({
  id,
  key: `espnet3.systems.esp2_s2t.metrics.${module}.${id}`,
  spellings: [`${module}.${id}`],
  stem,
  inputs: INPUTS,
  options: ["speaker_change_symbol", "clean_types"],
  writes: (stem) => [detailsFile(stem), ...endings.map((ending) => stem + ending)],
});

/** The built-in metrics for meetings and time-marked transcripts. */
export const MEETING_ENTRIES: readonly MeetingEntry[] = [
  {
    ...ofSessions("CpWER", "cp_wer"),
    name: "cpWER",
    spellings: ["cpWER"],
    flag: "cpwer",
    summary: "Word errors under the best pairing of speakers",
    options: ["clean_types"],
    load: async () => (await import("./cpwer.js")).CpWER,
  },
  {
    ...ofSessions("TcpWER", "tcp_wer"),
    name: "tcpWER",
    spellings: ["tcpWER"],
    flag: "tcpwer",
    summary: "cpWER in which only words that are near in time can match",
    options: ["clean_types", "collar"],
    load: async () => (await import("./cpwer.js")).TcpWER,
  },
  {
    ...ofSessions("CpCER", "cp_cer"),
    name: "cpCER",
    spellings: ["cpCER"],
    flag: "cpcer",
    summary: "cpWER on characters, for Chinese and Japanese",
    options: ["clean_types"],
    load: async () => (await import("./cpwer.js")).CpCER,
  },
  {
    ...ofSessions("TcpCER", "tcp_cer"),
    name: "tcpCER",
    spellings: ["tcpCER"],
    flag: "tcpcer",
    summary: "tcpWER on characters, for Chinese and Japanese",
    options: ["clean_types", "collar"],
    load: async () => (await import("./cpwer.js")).TcpCER,
  },
  {
    ...ofSessions("DER", "diarization"),
    flag: "der",
    summary: "Diarization error rate: missed, false and confused speaker time",
    options: ["scoring", "collar", "uem", "skip_overlap"],
    fileOptions: ["uem"],
    load: async () => (await import("./der.js")).DER,
  },
  {
    ...ofSessions("CtmWER", "ctm_wer"),
    standsIn: { for: "WER", hypFormats: ["ctm"] },
    summary: "WER of a CTM against an STM, by sclite's rules",
    options: ["clean_types", "scoring", "optional_words", "fragments"],
    load: async () => (await import("./ctm-wer.js")).CtmWER,
  },
  {
    ...ofSessions("SegmentWER", "segment_wer"),
    standsIn: { for: "WER", hypFormats: ["stm", "seglst"] },
    summary: "WER of each recording and channel in time order, whoever spoke",
    options: ["clean_types", "scoring"],
    load: async () => (await import("./segment-wer.js")).SegmentWER,
  },
  {
    ...ofGroups("UtteranceGroupCpWER", "cpwer", "cpwer", ["_per_utt.json", "_by_num_speakers.json"]),
    summary: "ESPnet3's cpWER within each utterance group",
    load: async () => (await import("./groups/cpwer.js")).UtteranceGroupCpWER,
  },
  {
    ...ofGroups("UtteranceGroupDER", "der", "der", ["_by_num_speakers.json"]),
    summary: "ESPnet3's DER within each utterance group",
    options: ["speaker_change_symbol", "clean_types", "collar"],
    load: async () => (await import("./groups/der.js")).UtteranceGroupDER,
  },
  {
    ...ofGroups("UtteranceGroupSpeakerCountAccuracy", "speaker_count", "speaker_count", [".json"]),
    summary: "ESPnet3's share of utterance groups with the right number of speakers",
    load: async () => (await import("./groups/speaker-count.js")).UtteranceGroupSpeakerCountAccuracy,
  },
  {
    ...ofGroups("UtteranceGroupWER", "wer", "ug_wer", []),
    summary: "ESPnet3's WER within each utterance group, whoever spoke",
    load: async () => (await import("./groups/wer.js")).UtteranceGroupWER,
  },
];

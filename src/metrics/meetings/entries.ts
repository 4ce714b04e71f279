import { type BuiltIn, withDetails } from "../built-in.js";

const INPUTS = ["ref", "hyp"];
const WRONG_SPEAKERS = { speaker_errors: "wrong speakers" };

const ofSessions = (
  id: string,
  stem: string,
): Pick<BuiltIn, "id" | "key" | "stem" | "inputs" | "readsSegments" | "writes"> => ({
  id,
  key: `speech_measure.${id}`,
  stem,
  inputs: INPUTS,
  readsSegments: true,
  writes: withDetails,
});

/** The stems are those of ESPnet3's side files. */
const ofGroups = (id: string, module: string, stem: string, endings: string[]): Omit<BuiltIn, "load" | "summary"> => ({
  id,
  key: `espnet3.systems.esp2_s2t.metrics.${module}.${id}`,
  spellings: [`${module}.${id}`],
  stem,
  inputs: INPUTS,
  options: ["speaker_change_symbol", "clean_types"],
  writes: (stem) => [...withDetails(stem), ...endings.map((ending) => stem + ending)],
});

/** The built-in metrics for meetings and time-marked transcripts. */
export const MEETING_METRICS: readonly BuiltIn[] = [
  {
    ...ofSessions("CpWER", "cp_wer"),
    name: "cpWER",
    spellings: ["cpWER"],
    flag: "cpwer",
    summary: "word errors under the best pairing of speakers",
    options: ["clean_types"],
    errorsDueTo: WRONG_SPEAKERS,
    load: async () => (await import("./cpwer.js")).CpWER,
  },
  {
    ...ofSessions("TcpWER", "tcp_wer"),
    name: "tcpWER",
    spellings: ["tcpWER"],
    flag: "tcpwer",
    summary: "cpWER in which only words that are near in time can match",
    options: ["clean_types", "collar"],
    errorsDueTo: WRONG_SPEAKERS,
    load: async () => (await import("./cpwer.js")).TcpWER,
  },
  {
    ...ofSessions("CpCER", "cp_cer"),
    name: "cpCER",
    spellings: ["cpCER"],
    flag: "cpcer",
    summary: "cpWER on characters, for Chinese and Japanese",
    options: ["clean_types"],
    errorsDueTo: WRONG_SPEAKERS,
    load: async () => (await import("./cpwer.js")).CpCER,
  },
  {
    ...ofSessions("TcpCER", "tcp_cer"),
    name: "tcpCER",
    spellings: ["tcpCER"],
    flag: "tcpcer",
    summary: "tcpWER on characters, for Chinese and Japanese",
    options: ["clean_types", "collar"],
    errorsDueTo: WRONG_SPEAKERS,
    load: async () => (await import("./cpwer.js")).TcpCER,
  },
  {
    ...ofSessions("DER", "diarization"),
    flag: "der",
    summary: "diarization error rate: missed, false and confused speaker time",
    options: ["scoring", "collar", "uem", "skip_overlap"],
    fileOptions: ["uem"],
    defaultFor: ["rttm"],
    remark: ({ collar }) =>
      typeof collar === "number" && collar > 0
        ? `The collar is ${collar} s on each side: md-eval's -c ${collar}, and pyannote's collar=${2 * collar}.`
        : undefined,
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

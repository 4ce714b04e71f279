import { own } from "../../support/records.js";

// What meeteval and sclite offer and this package does not. Each is refused by name, with what to do instead.

const ORC = "ORC-WER and its variants are not offered. Use cpwer or tcpwer, or run meeteval itself.";
const TIMINGS =
  "Only meeteval's default word timings are offered: character_based for the reference, and character_based_points for the hypothesis. Remove the option.";
const CHARACTERS =
  "sclite's character mode (-c) is not offered for a CTM. Put spaces between the characters of the STM, with one on each line of the CTM.";

/** By name in `--metrics`, without its `-` and `_`. */
const LEFT_OUT_METRICS: Readonly<Record<string, string>> = {
  orcwer: ORC,
  tcorcwer: ORC,
  greedyorcwer: ORC,
  greedytcorcwer: ORC,
};

export const LEFT_OUT_OPTIONS: Readonly<Record<string, string>> = {
  glm: "GLM files are not read. Filter both sides with SCTK's csrfilt.sh, and score what it writes.",
  ref_pseudo_word_timing: TIMINGS,
  hyp_pseudo_word_timing: TIMINGS,
  normalizer: "meeteval's normalisers are not offered. Use clean_types.",
  characters: CHARACTERS,
};

export const whyMetricIsLeftOut = (name: string): string | undefined =>
  own(LEFT_OUT_METRICS, name.toLowerCase().replace(/[-_]/g, ""));

export const whyOptionIsLeftOut = (name: string): string | undefined => own(LEFT_OUT_OPTIONS, name);

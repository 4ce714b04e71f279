// Inputs for translation, classification, verification and meetings. `times` repeats the real rows under new ids.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { SHARED, seeded, writtenOnce } from "./data.js";

const valuesIn = (...files: string[]): string[] =>
  files.flatMap((file) =>
    readFileSync(join(SHARED, "tasks", file), "utf8")
      .trimEnd()
      .split("\n")
      .map((line) => line.replace(/^\S+ ?/, "")),
  );

const scp = (values: readonly string[], times = 1): string =>
  Array.from({ length: times }, () => values)
    .flat()
    .map((value, row) => `${row} ${value}\n`)
    .join("");

/** 6,058 sentences of WMT22. */
export const translations = (times: number): string =>
  writtenOnce(`translations-${times}`, () => {
    const systems = ["wmt22-en-de/wmt-best/test", "wmt22-en-de/ms-translator/test"];
    const third = "wmt22-de-en/gpt-4/test";
    return {
      "test/ref.scp": scp(valuesIn(...systems.map((each) => `${each}/dataset/text.scp`), `${third}/ref.scp`), times),
      "test/hyp.scp": scp(valuesIn(...systems.map((each) => `${each}/text.scp`), `${third}/hyp.scp`), times),
    };
  });

export const TRANSLATION_METRICS = [{ metric: { _target_: "BLEU", also_lowercase: false }, inputs: ["ref", "hyp"] }];

export const CLASSES = join(SHARED, "tasks", "iemocap", "token_list");

/** 5,473 utterances of IEMOCAP. */
export const emotions = (times: number): string =>
  writtenOnce(`emotions-${times}`, () => {
    const file = (name: string): string => scp(valuesIn(`iemocap/wav2vec2/test/${name}.scp`), times);
    return { "test/ref.scp": file("dataset/label"), "test/hyp.scp": file("hyp"), "test/score.scp": file("score") };
  });

export const CLASS_METRICS = [
  { metric: { _target_: "WA" }, inputs: ["ref", "hyp"] },
  ...["UA", "MacroF1"].map((_target_) => ({ metric: { _target_, token_list: CLASSES }, inputs: ["ref", "hyp"] })),
  ...["MAP", "AUC"].map((_target_) => ({ metric: { _target_, token_list: CLASSES }, inputs: ["ref", "score"] })),
];

/** 76,048 trials of a forensic voice comparison. */
export const realTrials = (): string =>
  writtenOnce("trials-real", () => ({
    "test/label.scp": scp(valuesIn("fvc-aus/plda/test/dataset/spk_labels.scp")),
    "test/score.scp": scp(valuesIn("fvc-aus/plda/test/score.scp")),
  }));

export const madeUpTrials = (count: number): string =>
  writtenOnce(`trials-${count}`, () => {
    const below = seeded(1);
    const labels = Array.from({ length: count }, () => Number(below(2) === 0));
    const scores = labels.map((label) => (label + (below(1e6) + below(1e6) + below(1e6)) / 2e6).toFixed(7));
    return { "test/label.scp": scp(labels.map(String)), "test/score.scp": scp(scores) };
  });

export const TRIAL_METRICS = ["EER", "MinDCF"].map((_target_) => ({
  metric: { _target_ },
  inputs: ["label", "score"],
}));

/** AMI's 16 test meetings, as words in STM and as turns in RTTM. */
export const meetings = (times: number): string =>
  writtenOnce(`meetings-${times}`, () => {
    const files = ["ami-test/ref.stm", "ami-test/hyp.stm", "ami-der/ref.rttm", "ami-der/hyp.rttm"].map((file) => {
      const text = readFileSync(join(SHARED, "meetings", file), "utf8");
      const copies = Array.from({ length: times }, (_, copy) => text.replace(/^(SPEAKER )?(?=.)/gm, `$1${copy}-`));
      return [file.replace(/.*\//, "test/"), copies.join("")];
    });
    return Object.fromEntries(files);
  });

export function meetingMetric(_target_: string): object {
  const ending = _target_ === "DER" ? "rttm" : "stm";
  return { metric: { _target_ }, inputs: { ref: `ref.${ending}`, hyp: `hyp.${ending}` } };
}

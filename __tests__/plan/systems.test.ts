import { expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { ABC_MODEL, recipe, reportIn, scp, valuesOf } from "../support/scoring.js";

const LABELS = { "ref.scp": scp(..."ab".repeat(10)), "hyp.scp": scp(..."aaab".repeat(5)) };
const SCORES = { "score.scp": scp(...Array.from({ length: 20 }, (_, at) => (at % 2 ? "0 1" : "1 0"))) };
const TOKENS = { "data/token_list": "a\nb\n<unk>\n" };
const script = (system: string) => ({ "./run.py": `from espnet3.systems.${system}.system import System\n` });

function measure(config: string, files: Record<string, string>) {
  const root = folderWith(recipe(config, files));
  const { status, stderr } = cli(root, []);
  return status === 2 ? stderr : valuesOf(reportIn(root, "exp"));
}

it("runs the metrics of the system's template, with the headline outputs first", () => {
  const text = { "exp/test/dataset/text.scp": scp("a b c d"), "text.scp": scp("a b c d") };
  expect(Object.keys(measure("", { ...script("esp2_st"), ...text })).slice(0, 3)).toEqual(["BLEU", "chrF2", "TER"]);
  expect(measure("", { ...script("esp2_cls"), ...LABELS, ...SCORES, ...TOKENS })).toMatchObject({ UA: 75, AUC: 100 });
  expect(measure("", { ...script("esp2_lid"), ...LABELS })).toMatchObject({ "Macro Accuracy": 75 });
  expect(measure("", { ...script("esp2_s2t"), ...LABELS })).toContain("no default metrics for esp2_s2t");
});

it("gives labels no WER, unless the system is ASR", () => {
  expect(measure("", LABELS)).toContain("look like class labels");
  expect(measure("", { ...script("esp2_asr"), ...LABELS })).toMatchObject({ WER: 25 });
});

it("reads the older bindings", () => {
  const entry = "_target_: espnet3.systems.cls.metrics.auc.AUC, token_list: data/token_list, score_key: p";
  const files = { ...LABELS, ...TOKENS, "p.scp": SCORES["score.scp"] };
  expect(measure(`metrics: [{metric: {${entry}}}]`, files)).toEqual({ AUC: 100 });
  const intents = { "ref_intent.scp": scp("a"), "hyp_intent.scp": scp("a") };
  expect(measure("metrics: [{metric: {_target_: IntentAccuracy}}]", intents)).toEqual({ IntentAccuracy: 100 });
});

it("refuses a gate on TER where that names two things", () => {
  const config = `metrics:
  - {metric: {_target_: BLEU}}
  - {metric: {_target_: TER, bpemodel: ${JSON.stringify(ABC_MODEL)}}, inputs: [ref, hyp]}
gates: [{metric: TER, max: 50}]`;
  expect(measure(config, LABELS)).toContain("Write one of: BLEU.TER, TER.TER");
});

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { folderWith } from "../../support/files.js";
import { hasShared, PROJECT, peer, shared } from "../../support/shared.js";
import { loadEncoder } from "./encoder.js";
import { FUZZED } from "./models.js";

const python = peer("python");
const SCRIPT = `
import json, sys
from sentencepiece import SentencePieceProcessor, SentencePieceTrainer
job = json.load(sys.stdin.buffer)
pieces = []
for path, settings in job["models"]:
    if settings:
        with open(path, "wb") as file:
            SentencePieceTrainer.train(model_writer=file, vocab_size=400 if "byte_fallback" in settings else 150,
                                       hard_vocab_limit=False, minloglevel=2, num_threads=1, **settings)
    model = SentencePieceProcessor(path)
    pieces.append([" ".join(model.EncodeAsPieces(line)) for line in job["lines"]])
print(json.dumps(pieces))
`;

/** Each model is a path, and the settings with which to train it if it is not there yet. */
async function expectPythonsPieces(models: [string, object?][], lines: string[]) {
  const input = JSON.stringify({ models: models.map(([path, settings]) => [path, settings ?? null]), lines });
  const expected = JSON.parse(execFileSync(`${python}`, ["-c", SCRIPT], { input, maxBuffer: 1 << 28 }).toString());
  for (const [index, [path, settings]] of models.entries()) {
    const model = await loadEncoder(path);
    const wrong = lines.filter((line, row) => model.encode(line) !== expected[index][row]);
    expect(wrong, JSON.stringify(settings ?? path)).toEqual([]);
  }
}

describe.skipIf(!python)("the pieces equal those of Python's sentencepiece", () => {
  const input = join(PROJECT, "examples", "recipe", "data", "train.txt");
  const SETTINGS = [
    { normalization_rule_name: "nmt_nfkc_cf", user_defined_symbols: ["<sc>", "ｆ", "ll"] },
    { normalization_rule_name: "nmt_nfkc", byte_fallback: true },
    {},
    { add_dummy_prefix: false },
    { treat_whitespace_as_suffix: true },
    { remove_extra_whitespaces: false },
    { split_by_whitespace: false },
  ];

  it.each(["unigram", "bpe", "char", "word"])("for %s models of every setting", async (type) => {
    const folder = folderWith();
    const common = { input, model_type: type, normalization_rule_name: "identity" };
    const models = SETTINGS.map((own, index): [string, object] => [join(folder, `${index}`), { ...common, ...own }]);
    await expectPythonsPieces(models, [...FUZZED.slice(0, 400), ...FUZZED.slice(-2)]);
  });

  it.skipIf(!hasShared)("for public models on real text", async () => {
    const textOf = (testSet: string, count: number) =>
      readFileSync(shared("corpora", testSet, "hyp.scp"), "utf8")
        .split("\n", count)
        .map((row) => row.replace(/^\S+ ?/, ""));
    const english = [...textOf("librispeech/b1-rnnt/test-other", 300), ...textOf("earnings21/rev-kaldi/calls", 2)];
    const others = ["aishell1/fastcorrect-valid", "indic/saaras-v3", "voxpopuli/whisper-tiny.en"];
    const models = ["spm-test-ja", "tfasr-librispeech-bpe1000", "wenet-librispeech-unigram5000"];
    await expectPythonsPieces(
      models.map((name) => [shared("spm", `${name}.model`)]),
      [
        ...english,
        ...english.map((line) => line.toUpperCase()),
        ...others.flatMap((set) => textOf(`${set}/test`, 150)),
      ],
    );
  });
});

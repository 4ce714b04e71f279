import fc from "fast-check";
import type { AlignedPair, Explanation, Report, Result } from "../../src/run/stored/report.js";

/** "a b>x c> >y" is a hit, a substitution, a deletion and an insertion. */
export const pairs = (text: string): AlignedPair[] =>
  text.split(" ").map((column) => {
    const [ref, hyp = ref] = column.split(">");
    return [ref || null, hyp || null];
  });

export const explanation = (changes: Partial<Explanation> = {}): Explanation => ({
  unit: "word",
  change: { substitutions: 1200, deletions: -3, insertions: 0 },
  worse: 435,
  better: 107,
  worst: [
    {
      id: "utt-1",
      tokens: 5,
      errorsBefore: 1,
      errorsAfter: 3,
      before: pairs("the >uh cat sat down here"),
      after: pairs("the cat>kitten sat down> here >now"),
    },
  ],
  confusions: [{ pair: ["cat", "kitten"], before: 1, after: 9 }],
  speakers: [{ name: "alpha", tokens: 100, before: 2, after: 7.5 }],
  ...changes,
});

export const result = (changes: Partial<Result> = {}): Result => ({
  metric: "WER",
  output: "WER",
  label: "WER",
  testSet: "test-clean",
  value: 3.65,
  higherIsBetter: false,
  utterances: 2620,
  counts: { hits: 50849, substitutions: 1503, deletions: 224, insertions: 194 },
  rate: { errors: ["substitutions", "deletions", "insertions"], size: 52576, unit: "token" },
  interval: [3.4, 3.9],
  ...changes,
});

export const compared = (changes: Partial<Result> = {}, explained: Partial<Explanation> = {}): Result =>
  result({
    baseline: {
      value: 2.79,
      delta: 0.864,
      interval: [0.677, 1.046],
      by: "speaker",
      explanation: explanation(explained),
    },
    ...changes,
  });

export const ungated = (results: Result[]): Report => ({
  format: 1,
  passed: true,
  verdict: "not gated",
  reason: "no gate is set",
  transcripts: "shown",
  results,
  checks: [],
  warnings: [],
});

export const failing = (changes: Partial<Report> = {}): Report => ({
  ...ungated([compared()]),
  passed: false,
  verdict: "failed",
  reason: "WER rose on test-clean",
  baseline: { label: "main", settingsKnown: true, sameHypotheses: false },
  checks: [
    { kind: "limit", status: "passed", label: "WER", testSet: "test-clean", message: "It is within its limit." },
    { kind: "regression", status: "failed", label: "WER", testSet: "test-clean", message: "It rose too far." },
  ],
  ...changes,
});

/** A report with this text wherever a user or a stranger can put some. */
export function reportFullOf(text: string): Report {
  const alignment: AlignedPair[] = [
    [text, text],
    [text, null],
    [null, text],
  ];
  const named = { label: text, testSet: text };
  const explained = {
    worst: [{ id: text, tokens: 2, errorsBefore: 0, errorsAfter: 2, before: alignment, after: alignment }],
    confusions: [{ pair: alignment[1], after: 2 }],
    speakers: [{ name: text, tokens: 1, before: 0, after: 1 }],
  };
  return failing({
    reason: text,
    baseline: { label: text, settingsKnown: true, sameHypotheses: false },
    results: [compared({ ...named, metric: text, output: text }, explained)],
    checks: (["failed", "accepted", "passed"] as const).map((status) => ({
      kind: "regression",
      status,
      ...named,
      message: text,
    })),
    warnings: [text],
  });
}

const FRAGMENTS = [
  ...[..."`|\\*_~[]()<>#@:$&!-+=.,;'\" \n\r\t\0\x1b\x85\x9b\u2028\u202e\u200b\u00ad\ud800"],
  ...["@octocat", "#12", "GH-12", "a/b#1", "deadbeef", "1234567", ":smile:", "$x$", "$$", "1.", "2)", "---", "    "],
  ...["https://example.com", "www.example.com", "a@example.com", "[a](b)", "![a](b)", "[^1]", "[a]: b", "[ ]"],
  ...["<unk>", "</details>", "<!--", "-->", "<img src=x>", "&#64;a", "```", "~~~", "`".repeat(300), "\\|"],
  ...["::error::", "##[error]", "\x1b[31m", "word", "語", "שלום", "😀"],
];

export const awkwardText = fc.array(fc.constantFrom(...FRAGMENTS), { maxLength: 8 }).map((parts) => parts.join(""));

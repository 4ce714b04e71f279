import { describe, expect, it } from "vitest";
import { cli } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { scp, valuesOf } from "../support/scoring.js";
import { hasShared, sharedLines } from "../support/shared.js";

const REF = scp("open the door", "lights off");
const HYP = scp("open the drawer", "lights off");
const CLEAN = { WER: 20, CER: 17.39 };
const words = (wrong: number, right: number) => scp("b ".repeat(wrong) + "a ".repeat(right));
const pointer = (digit: string) =>
  `version https://git-lfs.github.com/spec/v1\noid sha256:${digit.repeat(64)}\nsize 9\n`;

const CASES = [
  { name: "a clean pair", ref: REF, hyp: HYP, expect: CLEAN },
  { name: "another order", ref: REF, hyp: "u2 lights off\nu1 open the drawer\n", expect: CLEAN },
  {
    name: "as Windows saves it",
    ref: "\ufeffu1 open the door\r\n\r\nu2 lights off\r\n",
    hyp: HYP.trim(),
    expect: CLEAN,
  },
  { name: "tabs and runs of spaces", ref: "u1\topen\tthe  door \n u2   lights off\n", hyp: HYP, expect: CLEAN },
  { name: "a no-break space", ref: scp("lights\u00a0off"), hyp: scp("lights off"), expect: { WER: 0, CER: 0 } },
  { name: "two forms of an accent", ref: scp("ni\u00f1o"), hyp: scp("nin\u0303o"), expect: { WER: 0, CER: 0 } },
  { name: "speech over silence", ref: scp("lights off", ""), hyp: scp("lights off", "bye now"), expect: { WER: 100 } },
  { name: "an empty hypothesis", ref: REF, hyp: scp("", "lights off"), expect: { WER: 60 } },
  { name: "pooling", ref: scp("no", "a b c"), hyp: scp("go", "a b c"), expect: { WER: 25 } },
  { name: "a rate above 100", ref: scp("ok"), hyp: scp("see you next time"), expect: { WER: 400 } },
  { name: "a word that moves between rows", ref: scp("a b", "c d"), hyp: scp("a", "b c d"), expect: { WER: 50 } },
  {
    name: "sclite's signs as text",
    ref: scp("{a} b / c d x;y @ *"),
    hyp: scp("{a} b / c e x;z @ *"),
    expect: { WER: 25 },
  },
  { name: "a character beyond the BMP", ref: scp("𠮷野家"), hyp: scp("吉野家"), expect: { CER: 33.33 } },
  { name: "a tie rounds to even", ref: words(0, 32), hyp: words(1, 31), expect: { WER: 3.12 } },
  { name: "multiplying first", ref: words(0, 160), hyp: words(23, 137), expect: { WER: 14.38 } },
  {
    name: "names that objects have",
    ref: "__proto__ valueOf\ntoString a\n",
    hyp: "toString a\n__proto__ constructor\n",
    expect: { WER: 50 },
  },
  { name: "a missing hypothesis", ref: REF, hyp: scp("open the door"), refused: ["ref.scp:2", "u2", "hyp.scp"] },
  { name: "an extra hypothesis", ref: REF, hyp: `${HYP}u7 what\n`, refused: ["hyp.scp:3", "u7"] },
  { name: "a repeated id", ref: `${REF}u1 more\n`, hyp: `${HYP}u1 more\n`, refused: ["ref.scp:3", "u1", "repeated"] },
  { name: "empty files", ref: "", hyp: "", refused: ["ref.scp is empty"] },
  { name: "references without words", ref: scp(""), hyp: scp("hm"), refused: ["ref.scp", "no tokens"] },
  { name: "LFS pointers", ref: pointer("1"), hyp: pointer("2"), refused: ["ref.scp:1", "LFS", "git lfs pull"] },
  {
    name: "a conflict in both",
    ref: `<<<<<<< HEAD\n${REF}`,
    hyp: `<<<<<<< HEAD\n${HYP}`,
    refused: ["ref.scp:1", "conflict"],
  },
];

function check({ ref, hyp, expect: values, refused }) {
  const { status, stdout, stderr } = cli(folderWith({ "ref.scp": ref, "hyp.scp": hyp }), [
    "score",
    "ref.scp",
    "hyp.scp",
    "--json",
  ]);
  if (values) {
    expect(status).toBe(0);
    expect(valuesOf(JSON.parse(stdout))).toMatchObject(values);
    return;
  }
  expect([status, stdout]).toEqual([2, ""]);
  for (const text of refused) expect(stderr).toContain(text);
  expect(stderr).not.toMatch(/^\s+at /m);
}

describe("inputs that scorers get wrong", () => {
  it.each(CASES)("$name", (given) => check(given as any));
});

describe.skipIf(!hasShared)("the shared list of such inputs", () => {
  it.each(hasShared ? sharedLines("cases.jsonl") : [{ name: "every case" }])("$name", check);
});

import { expect, it } from "vitest";
import { isIn, lineOf, patternOf, searchable } from "../../src/report/page/client/search.js";

it.each([
  ["art", "the Art.", true],
  ["art", "start the party", false],
  ["art*", "artist", true],
  ["art*", "party", false],
  ["*art", "heart", true],
  ["cafe", "café", false],
  ["cafe\u0301", "CAFÉ", true],
  ["\u0958", "\u0915\u093c", true],
  ["कम", "कमी", false],
  ["天气", "今天天气很好", true],
  ["天气", "今 天 天 气 很 好", true],
  ["gpu", "我的GPU很好", true],
  ["か", "が", false],
  ["1089", "1089-134686-0001", true],
  ["spk1", "spk12", false],
  ["(a+b)? [c]\\", "x (a+b)? [c]\\ y", true],
  ["a.c", "abc", false],
  ["*", "a b", false],
  ["*", "a * b", true],
])("a search for %s in %s gives %s", (search, text, isFound) => {
  expect(isIn(searchable(text), patternOf(search) as RegExp)).toBe(isFound);
});

it("finds words in the pieces of a SentencePiece model", () => {
  const columns = ["▁the", "▁ar", null, "t", "▁art", "ist"].map((piece) => ({ pair: [piece, null] as any }));
  expect(lineOf(columns, 0, "word").find(patternOf("the art") as RegExp)).toEqual([[0, 3]]);
});

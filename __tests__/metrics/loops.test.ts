import { expect, it } from "vitest";
import { loopsIn, mayLoopAcross } from "../../src/metrics/error-rates/causes/loops.js";
import { clean as basic } from "../../src/text/cleaners/basic.js";
import { TextColumn } from "../../src/text/column.js";
import { Tokens } from "../../src/text/tokens.js";
import { interner, randomFrom } from "../align/pairs.js";

const WORDS = "a an and andes i it it's no not so the then to up we well-known you".split(" ");

it("never rules out a loop that reaches across an end of a stretch, and does rule out other rows", () => {
  const random = randomFrom(1);
  const idOf = interner();
  const some = (count: number) => Array.from({ length: count }, () => WORDS[random(WORDS.length)]);
  const dress = (word: string) => [word.toUpperCase(), `${word},`, `"${word}"`, `${word} -`][random(30)] ?? word;
  const plain = (words: string[]) => {
    const tokens = new Tokens();
    tokens.ids = Int32Array.from(basic(words.join(" ")).split(" ").filter(Boolean), idOf);
    tokens.length = tokens.ids.length;
    return tokens;
  };
  const seen = { across: 0, ruledOut: 0 };
  for (let round = 0; round < 10_000; round++) {
    const repeated = Array(2 + random(5)).fill(some(1 + random(8)));
    const words = [...some(random(12)), ...repeated.flat(), ...some(random(12))].map(dress).join(" ").split(" ");
    const from = random(words.length);
    const to = from + 1 + random(Math.min(14, words.length - from));
    const start = words.slice(0, from).join(" ").length + Math.min(from, 1);
    const end = words.slice(0, to).join(" ").length;
    const edges = [from, to].map((count) => plain(words.slice(0, count)).length);
    const isAcross = loopsIn(plain(words))?.some((loop) => edges.some((edge) => loop.start < edge && edge < loop.end));
    const may = mayLoopAcross(TextColumn.from([words.join(" ")]), 0, start, end, plain(words.slice(from, to)));
    if (isAcross) expect(may, `${words.join(" ")}: ${from} to ${to}`).toBe(true);
    seen.across += Number(isAcross === true);
    seen.ruledOut += Number(!may);
  }
  expect(Math.min(seen.across, seen.ruledOut)).toBeGreaterThan(2000);
});

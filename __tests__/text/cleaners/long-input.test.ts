import { describe, expect, it } from "vitest";
import { type CleanerName, loadCleaner } from "../../../src/text/cleaners/index.js";

// At this length, a cleaner that took quadratic time would not finish within the test's time limit.
const N = 1_000_000;
const times = (piece: string, count = N) => piece.repeat(count);
const spaced = (piece: string, count = N) => Array(count).fill(piece).join(" ");

// Marks of two classes in alternation are the worst case of Unicode's reordering.
// Runs of as many marks as are allowed.
const MARKS = times(`x${times("\u0301\u0323", 500)}`, N / 1000);
const SORTED_MARKS = times(`x${times("\u0323", 500)}${times("\u0301", 500)}`, N / 1000);

type Case = [label: string, input: string, output: string];
const unchanged = (label: string, text: string): Case => [label, text, text];

const CASES: Record<CleanerName, Case[]> = {
  whisper_en: [
    ["unclosed brackets", `${times("(")}a${times("<[")}b`, "a b"],
    ["spaces", `it's${times(" ")}and${times(" ")}1${times(" ")}x`, "it is and one x"],
    unchanged("digits", times("7")),
    ["digits and a scale", `${times("7")} ${times("hundred ", 2)}`, `${times("7")} 10000`],
    ["dictated tens", times("twenty one ", N / 10), times("21", N / 10)],
    ["decimal points", times("5 point ", N / 8), `${spaced("5", N / 8).replaceAll(" ", ".")} point`],
    ["scales", times("thousand ", N / 10), "1000"],
    ["halves", times("x and a half ", N / 20), spaced("x and a half", N / 20)],
    ["marks", MARKS, times("x", N / 1000)],
  ],
  whisper_basic: [
    ["unclosed brackets", `${times("(")}a${times("<[")}b`, " a b"],
    ["spaces", `a${times(" \t")}b`, "a b"],
    ["marks", MARKS, times("x ", N / 1000)],
  ],
  tacotron: [
    ["digits", times("7"), spaced("SEVEN")],
    ["zeros", `$${times("0")}1`, "ONE DOLLAR"],
    ["commas", `1${times(",")}`, `ONE${times(",")}`],
    unchanged("dollar signs", times("$.")),
    ["brackets and spaces", `a${times("( ")}b`, "A B"],
    ["marks", MARKS, times("X", N / 1000)],
  ],
  jaconv: [
    ["marks", MARKS, SORTED_MARKS],
    [
      "half-width voicing signs",
      times(`x${times("\u0323ﾞ", 500)}`, N / 1000),
      times(`x${times("\u3099", 500)}${times("\u0323", 500)}`, N / 1000),
    ],
  ],
  korean_cleaner: [["spaces", `${times(" ")}1${times(" ")}a${times(" ")}`, `일${times(" ")}에이`]],
  vietnamese: [
    ["a domain with no end", times("a.", N / 2), spaced("a .", N / 2)],
    ["an address with no host", `${times("a+", N / 2)}.b`, `${spaced("a +", N / 2)} . b`],
    ["a URL of punctuation", `http:${times("!")}`, `http : ${spaced("!")}`],
    ["a URL of open parentheses", `http://${times("(")}`, `http : / / ${spaced("(")}`],
    unchanged("a number", `1${times(",1", N / 2)}`),
    ["marks", MARKS, [...SORTED_MARKS].join(" ")],
  ],
  basic: [
    ["punctuation", `a${times("(")}b${times("'")}`, "a b"],
    ["spaces", `a${times(" ")}b`, "a b"],
    ["sigmas", times("Σ."), spaced("σ")],
    ["marks", MARKS, SORTED_MARKS],
  ],
  basic_ar: [["tatweels", `ب${times("ـ")}`, "ب"]],
  basic_fa: [["digits", times("۷"), times("7")]],
  basic_th: [["vowels", times("เ"), times("แ", N / 2)]],
  basic_tr: [["capitals", times("I"), times("ı")]],
  basic_uz: [["apostrophes", `a${times("‘")}`, "a"]],
  basic_zh: [["spaced characters", spaced("這", N / 4), times("这", N / 4)]],
  tags: [unchanged("unclosed brackets", times("<[")), ["tags", `a${times("<b>", N / 4)}c`, "a c"]],
};

describe.each(Object.entries(CASES))("%s on a megabyte of", (name, cases) => {
  it.each(cases)("%s", async (_, input, output) => {
    const cleaned = (await loadCleaner([name as CleanerName]))(input);
    // A failure must not print the whole text.
    expect(cleaned.slice(0, 60)).toBe(output.slice(0, 60));
    expect(cleaned === output).toBe(true);
  });
});

it("takes runs longer than the pattern matcher's stack", async () => {
  const run = (character: string) => times(character, 9 * N);
  const clean = async (name: CleanerName, text: string) => (await loadCleaner([name]))(text);
  expect((await clean("whisper_en", `ā ${run("1")}`)).length).toBe(9 * N + 2);
  expect(await clean("whisper_basic", `ā${run(" ")}`)).toBe("ā ");
  expect(await clean("basic", `ā${run("!")}`)).toBe("ā");
  expect((await clean("vietnamese", run("ā"))).replaceAll(" ", "").length).toBe(9 * N);
});

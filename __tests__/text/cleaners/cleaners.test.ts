import { readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { CLEANER_NAMES, type CleanerName, loadCleaner } from "../../../src/text/cleaners/index.js";
import { PROJECT } from "../../support/shared.js";
import { phrases } from "./phrases.js";

const EXAMPLES: Record<CleanerName, [input: string, output: string][]> = {
  whisper_en: [
    ["Um, Dr. Núñez won't [cough] analyse it (sadly).", "doctor nunez will not analyze it"],
    ["She's been told it 's Bo's, isn't it?", "she has been told it is bo is is not it"],
    ["two hundred and five thousand and twelve", "205012"],
    ["nineteen oh five, the twenty-first of the sixties", "1905 the 21st of the 60s"],
    ["minus two point five per cent", "-2.5%"],
    ["three dollars and seven cents or $0.05", "$3.07 or ¢5"],
    ["two and a half million", "2500000"],
    ["double oh seven has 1 mp3", "007 has one mp 3"],
    ["nine decillion one", "9000000000000000000000000000000001"],
    ["1,234 or ٤٢", "1234 or 42"],
    ["the ninth archaeology", "the ninth archeology</span>"],
    ["umé constructor", "ume constructor"],
    ["Hmm.", ""],
  ],
  whisper_basic: [
    ["Don't <noise> shout (please), Zoë!", "don t shout zoë "],
    ["ＡＢＣ™ ()", "abctm "],
    ["किताब", "क त ब"],
  ],
  tacotron: [
    ["Mrs. Brontë & Co. (est. 1905): well-known", "MISESS BRONTE AND COMPANY EST. NINETEEN OH FIVE, WELL KNOWN"],
    ["2000 2007 2010 1900 3000", "TWO THOUSAND TWO THOUSAND SEVEN TWENTY TEN NINETEEN HUNDRED THREE THOUSAND"],
    ["1,002,021 and 4,100", "ONE MILLION, TWO THOUSAND TWENTY ONE AND FOUR THOUSAND, ONE HUNDRED"],
    ["the 112th, 1020th", "THE ONE HUNDRED AND TWELFTH, ONE THOUSAND AND TWENTIETH"],
    ["$2.01 $0.00 0.25", "TWO DOLLARS, ONE CENT ZERO DOLLARS ZERO POINT TWENTY FIVE"],
    ["“1½ €” — ẞ it’s 北京", "ONE ONE/TWO EUR SS IT'S BEI JING "],
    ["mr.dr. dr.mr.", "MISTERDR. DOCTORMISTER"],
  ],
  jaconv: [
    ["ｺｰﾋｰ　２杯～", "コーヒー 2杯ー"],
    ["“Ｂ’ｓ”−①", `"B's"-1`],
  ],
  korean_cleaner: [[" Kbs 24시 ", "케이비에스 이사시"]],
  vietnamese: [
    ["Thúy KHỎE, Òa!", "thuý khoẻ , oà !"],
    ["ho\u0300a aó", "hoà áo"],
    ["2/9/1945... 1.000,5đ->", "2/9/1945 ... 1.000,5 đ ->"],
    ["(xem https://example.com/a_(b)), an@example.com", "( xem https://example.com/a_(b) ) , an@example.com"],
    ["example.com/ab. example.com!", "example.com/ab . example.com !"],
  ],
  basic: [
    ["“Well-known,” she said—twice…", "well known she said twice"],
    ["'Don’t', the dogs' 1990's donʼt", "don't the dogs 1990's don't"],
    ["3.5, 1,000 at 10:30; -5 or .5 (10-20).", "3.5 1,000 at 10:30 -5 or .5 10 20"],
    ["50% of $5 + R&D", "50% of $5 + r&d"],
    ["STRASSE Straße ΟΔΟΣ οδος İzmir kır", "strasse strasse οδοσ οδοσ izmir kır"],
    ["किताब, कातिब।", "किताब कातिब"],
    ["می\u200cروم، क्\u200dष! \u200d", "می\u200cروم क्\u200dष"],
    ["\u200fco\u00adop\ufeff", "coop"],
    ["他说：‘好’，OK。コーヒー、です", "他说好okコーヒーです"],
    ["น้ำ\u200bดื่ม", "น้ำดื่ม"],
    ["‘네’라고,했다", "네라고 했다"],
    ["Col·legi ինչո՞ւ", "col·legi ինչու"],
    ["¿¡…!?", ""],
  ],
  basic_ar: [
    ["كَتَبَ الوَلَدُ، الدَّرْسَ", "كتب الولد الدرس"],
    ["أحمد إلى آخر ٱلله جمـــيل", "احمد الى اخر الله جميل"],
    ["سؤال رئيس أب".normalize("NFD"), "سؤال رئيس اب"],
  ],
  basic_fa: [
    ["يك كتاب، موسى", "یک کتاب موسی"],
    ["۱۲۳ ٤٥ ۳٫۵ رئيس", "123 45 3.5 رئیس"],
  ],
  basic_th: [
    ["น\u0e4d\u0e49\u0e32 น\u0e49\u0e4d\u0e32 ท\u0e4d\u0e32", "น้ำ น้ำ ทำ"],
    ["\u0e40\u0e40มว!", "\u0e41มว"],
  ],
  basic_tr: [
    ["Işık ILIK İstanbul'da", "ışık ılık istanbul'da"],
    ["I\u0307ZMI\u0307R MİLLÎ", "izmir millî"],
  ],
  basic_uz: [
    ["O'zbek tog‘lari bog` oʼn", "oʻzbek togʻlari bogʻ oʻn"],
    ["maʼno ma’no maʻno ‘kino’", "ma'no ma'no ma'no kino"],
  ],
  basic_zh: [
    ["這個 問題，很難。", "这个问题很难"],
    ["什麼 什么 這裡 這裏 頭髮 著名 New York 了", "什么什么这里这里头发著名 new york 了"],
  ],
  tags: [
    ["<|zh|><|NEUTRAL|>今天[噪音]下雨", "今天下雨"],
    ["Go<unk>left [background noise] now[laughs].", "Go left now."],
    ["किताब <unk> (है)", "किताब (है)"],
    ["a < b [c", "a < b [c"],
  ],
};

describe.each(CLEANER_NAMES)("%s", (name) => {
  it.each(EXAMPLES[name])("cleans %j", async (input, output) => {
    expect((await loadCleaner([name]))(input)).toBe(output);
  });

  it("gives well-formed text for any text", async () => {
    const clean = await loadCleaner([name]);
    const texts = fc.oneof(phrases, fc.string({ unit: "binary" }));
    fc.assert(
      fc.property(texts, (text) => clean(text).isWellFormed()),
      { seed: 1, numRuns: 300 },
    );
  });
});

it("basic does not tell case or Unicode's equivalent forms apart", async () => {
  const clean = await loadCleaner(["basic"]);
  fc.assert(
    fc.property(fc.oneof(phrases, fc.string({ unit: "grapheme" })), (text) => {
      for (const variant of [text.normalize("NFC"), text.normalize("NFD"), text.toLowerCase()]) {
        expect(clean(variant)).toBe(clean(text));
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});

describe("loadCleaner", () => {
  it("leaves text alone with no names", async () => {
    expect((await loadCleaner([]))(" A, b ")).toBe(" A, b ");
  });

  it("applies the cleaners in order", async () => {
    expect((await loadCleaner(["tacotron", "basic"]))("Room 2.")).toBe("room two");
    expect((await loadCleaner(["basic", "tacotron"]))("Room 2.")).toBe("ROOM TWO");
  });

  it("runs the last Whisper cleaner in the place of both", async () => {
    expect((await loadCleaner(["whisper_en", "whisper_basic"]))("won't")).toBe("won t");
    expect((await loadCleaner(["whisper_basic", "whisper_en"]))("won't")).toBe("will not");
  });
});

it("bundles each cleaner apart, and the spelling pairs with their notice", async () => {
  const { outputFiles } = await build({
    entryPoints: [join(PROJECT, "src/text/cleaners/index.ts")],
    outdir: "unwritten",
    write: false,
    bundle: true,
    splitting: true,
    minify: true,
    format: "esm",
    platform: "node",
  });
  expect(outputFiles.find((file) => file.path.endsWith("index.js"))?.text.length).toBeLessThan(1500);
  const spellings = outputFiles.find((file) => file.text.includes("neighbourhood"));
  expect(spellings?.text).toMatch(/tysto\.com[\s\S]*Copyright \(c\) 2022 OpenAI/);
});

it("gives the results that the manual shows", async () => {
  const manual = readFileSync(join(PROJECT, "docs/cleaners.md"), "utf8");
  const rows = [...manual.matchAll(/^\| `(\w+)` \|.*\| `(.+)` \| `(.+)` \|$/gm)];
  expect(rows.map((row) => row[1]).sort()).toEqual([...CLEANER_NAMES].sort());
  for (const [, name, input, output] of rows) {
    expect((await loadCleaner([name as CleanerName]))(input)).toBe(output);
  }
});

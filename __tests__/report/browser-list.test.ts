import { expect, it } from "vitest";
import {
  choose,
  DESKTOP,
  ids,
  inBrowsers,
  isInView,
  PHONE,
  pick,
  press,
  search,
  text,
  texts,
  without,
} from "./browsers.js";
import { filesOf, longText, pageFrom, ROWS } from "./pages.js";

const CALL = longText(600);
const wrongAt = (from: number, count: number, sign: string) => (text: string) =>
  text
    .split(" ")
    .map((word, at) => (at >= from && at < from + count ? sign + word : word))
    .join(" ");
const said = (...faults) => faults.reduce((text, fault) => fault(text), CALL);

inBrowsers("the page's list of utterances", (open) => {
  it("matches whole words, marks them, and says why it is empty", async () => {
    const page = await open(
      pageFrom(
        filesOf({
          word: ["The Art, they said", "The Art, they said", "The Art, they sad"],
          heard: ["a heart", "a heart", "a art"],
          "part-1": ["start the party", "start the party", "start a party"],
        }),
      ),
    );
    await search(page, "art");
    expect((await ids(page)).sort()).toEqual(["heard", "word"]);
    expect((await texts(page, "mark")).sort()).toEqual(["Art,", "Art,", "art"]);
    await search(page, "par*");
    expect(await texts(page, "mark")).toEqual(["par", "party", "party"]);
    await search(page, "tar");
    expect(await text(page, ".empty")).toMatch(/3 utterances with errors matches “tar”\. A search matches whole words/);
    await press(page, "Search inside words (1)");
    expect(await ids(page)).toEqual(["part-1"]);
    await pick(page, "Show", "better");
    await press(page, "Without those that got better (1)");
    expect(await ids(page)).toEqual(["part-1"]);
  });

  it("marks the chosen confusion", async () => {
    const page = await open(pageFrom(filesOf({ ...ROWS, c: ["cat the cat", "cat the cat", "cat a kitten", "beta"] })));
    await press(page, "cat → kitten");
    expect(await texts(page, "mark")).toEqual(Array(3).fill(["cat", "kitten"]).flat());
  });

  it.each([DESKTOP, PHONE])("has the top of the list in view after a sort, at $width pixels", async (viewport) => {
    const rows = Array.from({ length: 40 }, (_, row) => [`u${row}`, ["a b", "a b", row % 2 ? "a x" : "x x"]]);
    const page = await open(pageFrom(filesOf(Object.fromEntries(rows))), viewport);
    await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
    await pick(page, "Sort", "better");
    expect([(await ids(page))[0], await isInView(page, ".utterance h4")]).toEqual(["u1", true]);
  });

  it("ranks passages by errors added, not by errors that changed, and gives both counts", async () => {
    const stays = (sign: string) => [30, 90, 150].map((from) => wrongAt(from, 9, sign));
    const old = said(...stays("x"), wrongAt(510, 4, "x"));
    const now = said(...stays("y"), wrongAt(300, 2, "y"), wrongAt(420, 5, "y"));
    const page = await open(pageFrom(filesOf({ call: [CALL, old, now] })));
    expect(await texts(page, ".place")).toEqual([
      "from token 421: 0 → 5 errors",
      "from token 301: 0 → 2 errors",
      "from token 31: 9 → 9 errors",
    ]);
    await pick(page, "Sort", "better");
    expect(await text(page, ".place")).toBe("from token 511: 4 → 0 errors");
    await press(page, "Show all 20 passages");
    expect((await without(page, "del")).filter((_, index) => index % 2 === 1).join(" ")).toBe(now);
  });

  it("shows the passages that match and their number, also across the end of one", async () => {
    const page = await open(pageFrom(filesOf({ call: [CALL, CALL, `${CALL} more`] })));
    await search(page, "w59 w60");
    expect(await texts(page, ".caption, mark")).toEqual(["1 match in 1 passage", "w59 w60", "w59 w60"]);
    await search(page, "w*00");
    expect([await text(page, ".caption"), (await texts(page, ".place")).length]).toEqual([
      "5 matches in 5 passages",
      5,
    ]);
    await search(page, "w*50 w*51");
    expect(await text(page, ".caption")).toBe("6 matches in 6 passages");
    await search(page, "w*5");
    expect(await texts(page, ".place")).toHaveLength(10);
    await press(page, "Show all 20 that match");
    expect([await text(page, ".caption"), (await texts(page, "mark")).length]).toEqual([
      "60 matches in 20 passages",
      120,
    ]);
  });

  it.each([DESKTOP, PHONE])("closes an opened utterance from its middle, at $width pixels", async (viewport) => {
    const long = longText(3000);
    const page = await open(
      pageFrom(filesOf({ a: [long, long, `${long} x`], b: [long, long, `${long} x`] })),
      viewport,
    );
    for (const close of [
      () => page.click(".close"),
      () => page.mouse.click(100, 300).then(() => page.keyboard.press("Escape")),
    ]) {
      await press(page, "Show all 100 passages");
      await page.$eval(".opened .passage:nth-of-type(50)", (middle) => middle.scrollIntoView());
      expect(await isInView(page, ".close")).toBe(true);
      await close();
      expect([await page.$(".opened"), await isInView(page, ".utterance h4")]).toEqual([null, true]);
    }
  });

  it("boxes no word that is wrong in both runs", async () => {
    const rows = {
      a: ["one two three four", "one too three four", "one to three for"],
      b: ["one two three", "one three", "one to three"],
      c: ["one notebook here", "one note book here", "one no took here"],
    };
    const page = await open(pageFrom(filesOf(rows)));
    expect(await texts(page, ".speech .stands-out")).toEqual(["four for"]);
  });

  it("marks whole syllables, and names an invisible character", async () => {
    const rows = { a: ["क्षमा की बात", "क्षमा की बात", "कमा कि बात"], b: ["ab\u200ccd", "ab\u200ccd", "abcd"] };
    const page = await open(pageFrom(filesOf(rows)));
    await choose(page, "CER on test");
    expect(await texts(page, ".speech :is(del, ins)")).toEqual(["क्ष", "क", "की", "कि", "bU+200C", "b"]);
    expect(await texts(page, ".pair .link")).toContain("U+200C deleted");
  });
});

import { expect, it } from "vitest";
import {
  boxes,
  choose,
  ids,
  inBrowsers,
  isInView,
  PHONE,
  pick,
  press,
  search,
  status,
  text,
  texts,
  without,
} from "./browsers.js";
import { COMPARE, editedPage, filesOf, pageFrom, pageWithMetric, ROWS } from "./pages.js";

inBrowsers("report.html", (open, browser) => {
  it("shows the verdict, the intervals, the charts, and old beside new", async () => {
    const page = await open(pageFrom(filesOf(ROWS), [...COMPARE, "--max_regression", "WER=1"]));
    expect(await text(page, "h1")).toMatch(/Failed WER on test rose/);
    expect(await text(page, ".results tbody tr")).toMatch(/25\.00.*31\.25.*\+6\.25.*Failed/);
    expect(await texts(page, ".chart h3")).toEqual([
      "History",
      "By cause",
      "By speaker",
      "By utterance length",
      "Top confusions",
    ]);
    expect(await text(page, ".pair .link")).toBe("cat → kitten");
    expect(await ids(page)).toEqual(["a-1", "b-1", "a-2"]);
    const listed = ["a-1", "b-1", "a-2"].map((id) => ROWS[id]);
    expect(await without(page, "ins")).toEqual(listed.flatMap(([ref]) => [ref, ref]));
    expect(await without(page, "del")).toEqual(listed.flatMap(([, old, now]) => [old, now]));
    expect(await texts(page, ".speech .error:not(.stands-out)")).toEqual(["in inn", "in inn"]);
    const [old, now] = await boxes(page, ".speech");
    expect(now.y).toBe(old.y);
  });

  it("searches, filters, sorts and changes metric by keyboard alone", async () => {
    const page = await open(pageFrom(filesOf(ROWS)));
    const keys = async (...names) => {
      for (const name of names) await page.keyboard.press(name);
    };
    const tabTo = async (selector: string) => {
      for (let step = 0; step < 30 && !(await page.$(`${selector}:focus`)); step++) await keys("Tab");
    };
    await tabTo("[type=radio]");
    await keys("ArrowDown");
    expect(await text(page, "h2")).toBe("CER on test");
    await keys("ArrowUp");
    await tabTo(".label .link");
    await keys("Enter");
    expect(await ids(page)).toEqual(["b-1"]);
    await tabTo(".chip");
    await keys("Enter");
    await page.keyboard.type("Kitten  came");
    expect(await ids(page)).toEqual(["b-1"]);
    await search(page, "");
    await keys("Tab", "ArrowDown");
    expect(await ids(page)).toEqual(["a-1", "b-1"]);
    await keys("Tab", "ArrowDown");
    expect(await ids(page)).toEqual(["b-1", "a-1"]);
  });

  it("keeps markup in text, ids, speakers and the address as text", async () => {
    const markup = "</script><img/src=x><!--<script>";
    const page = await open(pageFrom(filesOf({ [markup]: [`a ${markup}`, "a", `${markup} &amp;`, markup] })));
    await page.click(".label .link");
    await search(page, markup);
    await page.reload();
    expect(await ids(page)).toEqual([markup]);
    expect(await without(page, "del")).toEqual(["a", `${markup} &amp;`]);
    expect(await page.$("img")).toBeNull();
  });

  it("sets right-to-left text from the right, even after a Latin name, in a narrow window", async () => {
    const rows = { ar: ["iPhone وصل إلى المتجر", "iPhone وصل إلى المتجر", "iPhone نزل إلى المتاجر"] };
    const page = await open(pageFrom(filesOf(rows)), PHONE);
    const [first, second] = await boxes(page, ".speech del");
    expect(first.x).toBeGreaterThan(second.x);
    expect(await page.$eval(".speech", ({ dir }) => dir)).toBe("rtl");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(PHONE.width);
  });

  // Puppeteer can set the colour scheme only in Chromium.
  it.skipIf(browser !== "Chromium")("follows the dark setting", async () => {
    const page = await open(pageFrom(filesOf(ROWS)));
    await page.emulateMediaFeatures([{ name: "prefers-color-scheme", value: "dark" }]);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(15, 18, 23)");
  });

  it.each([360, 680, 1200])(
    "keeps the verdict in view at %i pixels, whatever the test set is called",
    async (width) => {
      const name = "librispeech_test_clean_far_field_reverberant_2026_v3";
      const files = Object.entries(filesOf(ROWS)).map(([path, content]) => [path.replace("test", name), content]);
      const page = await open(pageFrom(Object.fromEntries(files), [...COMPARE, "--max_regression", "WER=1"]), {
        width,
        height: 700,
      });
      for (const part of ["h1 .badge", ".results .badge", ".results .change", ".results tbody .name bdi"])
        expect(await isInView(page, part), part).toBe(true);
    },
  );

  it.each([
    (n) => `call-centre-recordings-agent-${n}`,
    (n) => `call-centre-recordings-agent-${n}-headset-microphone-far-field`,
    (n) => `${n % 2 ? "north" : "south"}-call-centre-recordings-agent-${n}-headset-microphone-far-field`,
  ])("tells long speaker names apart (%#)", async (nameOf) => {
    const rows = [1, 2, 3].map((n) => [`u${n}`, ["a", "a", "b", nameOf(n)]]);
    const page = await open(pageFrom(filesOf(Object.fromEntries(rows))), PHONE);
    expect((await texts(page, ".label .link")).map((name) => name.match(/\d/)?.[0]).sort()).toEqual(["1", "2", "3"]);
    expect(await page.$$eval(".label .link", (all) => all.some((each) => each.scrollWidth > each.clientWidth))).toBe(
      false,
    );
  });

  it("says how to show hidden text", async () => {
    const page = await open(pageFrom(filesOf(ROWS), [...COMPARE, "--transcripts", "hide"]));
    expect(await text(page, ".list .remark")).toContain("--transcripts show");
    expect(await ids(page)).toHaveLength(3);
  });

  it("charts every attribute, and narrows the list by several at once", async () => {
    const path = editedPage({ ...ROWS, "a-3": ["one two", "one two", "one too", "alpha"] }, (_, run) => {
      const sector = { names: ["Basic Materials", "a&b=c"], ofRow: Uint32Array.of(0, 0, 1, 0, 1) };
      for (const { measurements } of run.metrics) measurements[0].rows.utterances.attributes.set("sector", sector);
    });
    const page = await open(path);
    expect((await texts(page, ".chart h3")).slice(0, 2)).toEqual(["By speaker", "By sector"]);
    expect(await texts(page, ".chart:nth-child(2) tbody tr")).toEqual(["a&b=c250.00", "Basic Materials325.00"]);
    await press(page, "a&b=c");
    expect(await ids(page)).toEqual(["b-1", "a-3"]);
    await press(page, "alpha");
    await page.reload();
    expect([await ids(page), await texts(page, ".chip")]).toEqual([["a-3"], ["sector a&b=c ✕", "speaker alpha ✕"]]);
    await press(page, "sector a&b=c");
    await search(page, "materials");
    expect(await ids(page)).toEqual(["a-1"]);
  });

  it("draws the history with its intervals, ending in this run", async () => {
    const commit = "0123456789abcdef0123456789abcdef01234567";
    const path = editedPage(ROWS, (report) => {
      report.revision = "<b>v3";
      Object.assign(report.results[0], {
        interval: [25, 35],
        history: [
          { revision: commit, value: 10, interval: [5, 20] },
          { value: 20, accepted: true },
        ],
      });
    });
    const page = await open(path);
    expect(await texts(page, ".run title")).toEqual([
      `${commit}: 10.00 [5.00, 20.00]`,
      "1 run ago: 20.00 accepted",
      "<b>v3: 31.25 [25.00, 35.00]",
    ]);
    expect(await texts(page, ".revisions span")).toEqual(["0123456", "1 run ago", "<b>v3"]);
    expect(await texts(page, ".scale span")).toEqual(["40.00", "30.00", "20.00", "10.00", "0.00"]);
    const [area] = await boxes(page, ".history svg");
    const valueAt = (y: number) => (40 * (area.bottom - y)) / area.height;
    const near = (...values: number[]) => values.map((value) => expect.closeTo(value, -0.3));
    expect((await boxes(page, ".run circle")).map(({ y, height }) => valueAt(y + height / 2))).toEqual(
      near(10, 20, 31.25),
    );
    expect((await boxes(page, ".spread")).flatMap(({ bottom, top }) => [bottom, top].map(valueAt))).toEqual(
      near(5, 20, 25, 35),
    );
    await press(page, "Show the figures");
    expect(await text(page, ".runs tbody tr")).toBe("<b>v331.25[25.00, 35.00]");
    await choose(page, "CER on test");
    expect(await page.$(".history")).toBeNull();
  });

  it("draws the flat history of a result that has nothing else", async () => {
    const path = editedPage(ROWS, (report, run) => {
      for (const { measurements } of run.metrics) measurements[0].rows = undefined;
      Object.assign(report.results[1], { value: 0, interval: undefined, history: [{ value: 0 }] });
    });
    const page = await open(path);
    expect([await text(page, "h2"), await texts(page, ".chart h3")]).toEqual(["CER on test", ["History"]]);
    const [first, second] = await boxes(page, ".run circle");
    expect([second.y, second.x > first.x]).toEqual([first.y, true]);
  });

  it("speaks of no errors for an accuracy", async () => {
    const accuracy = `static outputs = [new Field("accuracy", "number", { higherIsBetter: true })];
      row({ ref, hyp }) { return { same: Number(ref === hyp), all: 1 }; }
      score({ same, all }) { return { accuracy: (100 * same) / all }; }`;
    const page = await open(pageWithMetric(ROWS, accuracy));
    expect(await text(page, "main")).not.toMatch(/error|rate|longest/i);
    expect(await status(page)).toBe("3 worse than average or changed");
    await pick(page, "Show", "better");
    await search(page, "reigns");
    expect(await texts(page, ".counts, .utterance .better, mark")).toEqual(["0 → 100", "▲better", "reigns"]);
    await search(page, "dog");
    expect(await text(page, "main")).not.toMatch(/error/i);
  });

  it("calls nothing worse where a metric has no direction, and draws small and negative values", async () => {
    const growth = `static outputs = [new Field("growth", "number")];
      row({ ref, hyp }) { return { more: hyp.length - ref.length - (ref[0] === "a" ? 0 : 9), all: 1 }; }
      score({ more, all }) { return { growth: more / all / 1000 }; }`;
    const page = await open(pageWithMetric(ROWS, growth));
    expect(await text(page, ".charts, .list")).not.toMatch(/0\.00(?!\d)/);
    expect(await text(page, ".list")).not.toMatch(/worse|better/i);
    expect(await page.$(".worse, .better")).toBeNull();
    const [below, above] = (await boxes(page, ".bar")).sort((a, b) => a.x - b.x);
    expect([below.right, below.width > above.width, above.width > 0]).toEqual([
      expect.closeTo(above.left, 0),
      true,
      true,
    ]);
  });

  it("lists a metric that has no numbers for each utterance", async () => {
    const count = `static outputs = [new Field("letters", "number")];
      total = this.addState("total", 0, "sum");
      update({ hyp }) { this.total.value += hyp.join("").length; }
      compute() { return { letters: this.total.value / 1000 }; }`;
    const page = await open(pageWithMetric(ROWS, count, "BaseMetric"));
    expect(await text(page, ".results tbody")).toMatch(/^testletters40\.063.*0\.069.*\+0\.006/);
    expect(await page.$(".utterance, input[type=search], .remark:not(:empty)")).toBeNull();
  });

  it("starts on the finer tokens where words are whole utterances, unless only the words fail a gate", async () => {
    const files = filesOf({ u: ["今天天气很好", "今天天气很好", "今天天汽很好"] });
    const opening = async (...gates: string[]) => text(await open(pageFrom(files, [...COMPARE, ...gates])), "h2");
    expect(await opening()).toBe("CER on test");
    expect(await opening("--max", "WER=1", "--max", "CER=1")).toBe("CER on test");
    expect(await opening("--max", "WER=1")).toBe("WER on test");
  });
});

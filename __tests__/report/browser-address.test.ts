import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "puppeteer-core";
import { expect, it } from "vitest";
import { folderWith } from "../support/files.js";
import { choose, ids, inBrowsers, isInView, pick, press, search, text, texts } from "./browsers.js";
import { filesOf, longText, pageFrom, ROWS } from "./pages.js";

const MANY = Object.fromEntries(
  Array.from({ length: 120 }, (_, row) => [
    `u${row}`,
    [`the cat ate ${row}`, `the cat ate ${row}`, `the kitten ate x${row}`, `s${row < 60 ? 0 : row % 15}`],
  ]),
);
const CALL = [longText(900), longText(900), `${longText(900)} more`, "s0"];

/** What the controls say, and what is shown. */
const viewOf = (page: Page) =>
  page.evaluate(() => ({
    chosen: document.querySelector("[type=radio]:checked")?.ariaLabel,
    controls: Array.from(document.querySelectorAll<HTMLInputElement>("[type=search], select"), ({ value }) => value),
    heading: document.querySelector("h2")?.textContent,
    detail: document.querySelector(".detail")?.textContent,
  }));

const travel = (page: Page, steps: number) => page.evaluate((delta) => history.go(delta), steps);
const settled = { timeout: 20_000 };

inBrowsers("the page's address", (open) => {
  async function chosenView() {
    const page = await open(pageFrom(filesOf({ ...ROWS, ...MANY })));
    await choose(page, "CER on test");
    await pick(page, "Order", "frequent");
    await press(page, "Show 7 more");
    await press(page, "s0");
    await press(page, "x inserted");
    await search(page, "the kitten");
    await pick(page, "Show", "worse");
    await pick(page, "Sort", "id");
    await press(page, "Show more");
    const view = await viewOf(page);
    expect(view).toMatchObject({ chosen: "CER on test", controls: ["frequent", "the kitten", "worse", "id"] });
    expect(await ids(page)).toHaveLength(64);
    return { page, view };
  }

  it("keeps the view over a reload, and in a link", async () => {
    const { page, view } = await chosenView();
    await page.reload();
    expect(await viewOf(page)).toEqual(view);
    expect(await viewOf(await open(page.url()))).toEqual(view);
  });

  it("has the same view after Back from another page", async () => {
    const { page, view } = await chosenView();
    await page.goto(`file://${pageFrom(filesOf(ROWS))}`);
    await travel(page, -1).catch(() => "The page may be gone before it answers.");
    await expect.poll(() => viewOf(page), settled).toEqual(view);
  });

  it("goes Back and Forward a choice at a time, with a typed search as one", async () => {
    const page = await open(pageFrom(filesOf(ROWS)));
    const views = [await viewOf(page)];
    for (const step of [
      () => search(page, "kitten"),
      () => choose(page, "CER on test"),
      () => pick(page, "Sort", "better"),
      () => press(page, "beta"),
    ]) {
      await step();
      views.push(await viewOf(page));
    }
    expect(new Set(views.map(({ detail }) => detail)).size).toBe(5);
    for (const view of views.toReversed().slice(1)) {
      await travel(page, -1);
      await expect.poll(() => viewOf(page), settled).toEqual(view);
    }
    await travel(page, 4);
    await expect.poll(() => viewOf(page), settled).toEqual(views[4]);
  });

  it("keeps the search and the filters when the metric changes", async () => {
    const page = await open(pageFrom(filesOf(ROWS)));
    await press(page, "alpha");
    await search(page, "cat");
    await pick(page, "Show", "worse");
    await choose(page, "CER on test");
    expect(await viewOf(page)).toMatchObject({ heading: "CER on test", controls: ["grew", "cat", "worse", "worse"] });
    expect([await ids(page), await texts(page, ".chip")]).toEqual([["a-1"], ["speaker alpha ✕"]]);
  });

  it("leads a link to the utterance that was opened", async () => {
    const page = await open(pageFrom(filesOf({ ...MANY, call: CALL })));
    await pick(page, "Sort", "better");
    await press(page, "Show all 30 passages");
    const linked = await open(page.url());
    expect(await texts(linked, ".opened .place")).toHaveLength(30);
    expect(await isInView(linked, ".opened h4")).toBe(true);
  });

  it("works in a sandboxed frame, as experiment trackers show a page", async () => {
    const html = readFileSync(pageFrom(filesOf(ROWS)), "utf8")
      .replaceAll("&", "&amp;")
      .replaceAll('"', "&quot;");
    const outer = `<!doctype html><meta charset="utf-8"><iframe sandbox="allow-scripts" srcdoc="${html}"></iframe>`;
    const page = await open(join(folderWith({ "outer.html": outer }), "outer.html"));
    const frame = await (await page.$("iframe"))?.contentFrame();
    await frame?.waitForSelector("h2");
    await frame?.$eval(`input[aria-label="CER on test"]`, (radio) => radio.click());
    expect(await frame?.$eval("h2", ({ textContent }) => textContent)).toBe("CER on test");
  });

  it("says so when an address names another result, and passes over what it cannot read", async () => {
    const path = pageFrom(filesOf(ROWS));
    const page = await open(`file://${path}#metric=BLEU&show=constructor&sort=%&more=-1e99&whole=gone`);
    expect(await text(page, ".remark:not(:empty)")).toMatch(/no details of\. This is WER on test/);
    expect(await ids(page)).toHaveLength(3);
    await page.evaluate(() => location.assign("#metric=CER&by.accent=x&more=99999999999"));
    await expect.poll(() => text(page, ".empty"), settled).toMatch(/matches accent x\. Without accent x \(3\)/);
    expect([await text(page, "h2"), await page.$(".remark:not(:empty)")]).toEqual(["CER on test", null]);
  });
});

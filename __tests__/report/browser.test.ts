import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, Page } from "playwright-core";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { hasShared, shared } from "../support/shared.js";
import { COMPARE, filesOf, pageFrom, ROWS } from "./pages.js";

function findChromium(): string {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const paths = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const path = process.env.CHROMIUM || paths.find(existsSync);
  if (!path) throw new Error("Put Chromium on PATH, or name it in CHROMIUM.");
  return path;
}

describe.skipIf(process.env.BROWSER_TESTS !== "1")("report.html in Chromium", () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await (await import("playwright-core")).chromium.launch({ executablePath: findChromium() });
  });
  afterAll(() => browser?.close());

  /** The test fails if the page asks for anything, throws, or runs into its own policy. */
  async function open(path: string, options = {}): Promise<Page> {
    const page = await browser.newPage(options);
    const url = pathToFileURL(path).href;
    const faults: string[] = [];
    page.on("request", (request) => request.url() !== url && faults.push(request.url()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(url);
    return page;
  }
  const texts = (page: Page, selector: string) => page.locator(selector).allTextContents();
  const ids = (page: Page) => texts(page, ".utterance h4");
  /** The reference or the hypothesis of each side shown, read back from the marks. */
  const without = (page: Page, tag: "ins" | "del") =>
    page.locator(".speech").evaluateAll(
      (all, dropped) =>
        all.map((speech) => {
          const copy = speech.cloneNode(true) as Element;
          for (const mark of copy.querySelectorAll(dropped)) mark.remove();
          return copy.textContent?.replace(/ +/g, " ").trim();
        }),
      tag,
    );

  it("shows the verdict, the intervals, the charts, and old beside new", async () => {
    const page = await open(pageFrom(filesOf(ROWS), [...COMPARE, "--max_regression", "WER=1"]));
    expect(await page.textContent("h1")).toMatch(/Failed WER on test rose/);
    expect(await page.textContent(".results tbody tr")).toMatch(/25\.00.*31\.25.*\+6\.25.*Failed/);
    expect(await texts(page, ".chart h3")).toEqual(["By speaker", "By utterance length", "Top confusions"]);
    expect(await page.textContent(".pair .link")).toBe("cat → kitten");
    expect(await ids(page)).toEqual(["a-1", "b-1", "a-2"]);
    const listed = ["a-1", "b-1", "a-2"].map((id) => ROWS[id]);
    expect(await without(page, "ins")).toEqual(listed.flatMap(([ref]) => [ref, ref]));
    expect(await without(page, "del")).toEqual(listed.flatMap(([, old, now]) => [old, now]));
    expect(await texts(page, ".speech .error:not(.stands-out)")).toEqual(["in inn", "in inn"]);
    const [old, now] = await Promise.all([0, 1].map((side) => page.locator(".speech").nth(side).boundingBox()));
    expect(now?.y).toBe(old?.y);
  });

  it("searches, filters, sorts and changes metric by keyboard alone", async () => {
    const page = await open(pageFrom(filesOf(ROWS)));
    const tabTo = async (selector: string) => {
      for (let step = 0; step < 30 && !(await page.$(`${selector}:focus`)); step++) await page.keyboard.press("Tab");
    };
    await tabTo("[type=radio]");
    await page.keyboard.press("ArrowDown");
    expect(await page.textContent("h2")).toBe("CER on test");
    await page.keyboard.press("ArrowUp");
    await tabTo(".label .link");
    await page.keyboard.press("Enter");
    expect(await ids(page)).toEqual(["b-1"]);
    await tabTo(".chip");
    await page.keyboard.press("Enter");
    await page.keyboard.type("Kitten  came");
    expect(await ids(page)).toEqual(["b-1"]);
    for (const key of ["ControlOrMeta+A", "Delete", "Tab", "ArrowDown"]) await page.keyboard.press(key);
    expect(await ids(page)).toEqual(["a-1", "b-1"]);
    for (const key of ["Tab", "ArrowDown"]) await page.keyboard.press(key);
    expect(await ids(page)).toEqual(["b-1", "a-1"]);
  });

  it("keeps markup in text, ids and speakers as text", async () => {
    const markup = "</script><img/src=x><!--<script>";
    const page = await open(pageFrom(filesOf({ [markup]: [`a ${markup}`, "a", `${markup} &amp;`, markup] })));
    expect(await ids(page)).toEqual([markup]);
    expect(await without(page, "del")).toEqual(["a", `${markup} &amp;`]);
    expect(await page.locator("img").count()).toBe(0);
  });

  it("sets right-to-left text from the right, even after a Latin name, in a narrow dark window", async () => {
    const rows = { ar: ["iPhone وصل إلى المتجر", "iPhone وصل إلى المتجر", "iPhone نزل إلى المتاجر"] };
    const page = await open(pageFrom(filesOf(rows)), { colorScheme: "dark", viewport: { width: 360, height: 700 } });
    const [first, second] = await Promise.all([0, 1].map((n) => page.locator(".speech del").nth(n).boundingBox()));
    expect(first?.x).toBeGreaterThan(second?.x ?? Number.NaN);
    expect(await page.getAttribute(".speech", "dir")).toBe("rtl");
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(15, 18, 23)");
  });

  it("shows a long utterance's worst passages, those that match a search, and the whole on request", async () => {
    const words = Array.from({ length: 600 }, (_, index) => `w${index}`).join(" ");
    const hypothesis = `${words.replace("w400 w401", "wrong")} more`;
    const page = await open(pageFrom(filesOf({ call: [words, words, hypothesis] })));
    expect(await texts(page, ".speech ins")).toEqual(["wrong", "more"]);
    await page.getByRole("searchbox").fill("w222");
    expect(await texts(page, ".place")).toEqual(["from token 211"]);
    await page.getByRole("button", { name: "Show all 20 passages" }).click();
    expect((await without(page, "del")).filter((_, index) => index % 2 === 1).join(" ")).toBe(hypothesis);
  });

  it("says how to show hidden text", async () => {
    const page = await open(pageFrom(filesOf(ROWS), [...COMPARE, "--transcripts", "hide"]));
    expect(await page.textContent(".remark")).toContain("--transcripts show");
    expect(await ids(page)).toHaveLength(3);
  });

  it("lists a metric that has no counts", async () => {
    const files = {
      ...filesOf(ROWS),
      "conf/metrics.yaml": "metrics: [{metric: {_target_: ./count.ts#Count}, inputs: {hyp: hyp}}]",
      "count.ts": `import { BaseMetric, Field } from "speech-measure";
        export class Count extends BaseMetric {
          static inputs = [new Field("hyp", "text")];
          static outputs = [new Field("letters", "number")];
          total = this.addState("total", 0, "sum");
          update({ hyp }) { this.total.value += hyp.join("").length; }
          compute() { return { letters: this.total.value / 1000 }; }
        }`,
    };
    const page = await open(pageFrom(files, [...COMPARE, "--metrics_config", "conf/metrics.yaml"]));
    expect(await page.textContent(".results tbody")).toMatch(/^testletters40\.063.*0\.069.*\+0\.006/);
    expect(await page.locator(".utterance, input").count()).toBe(0);
  });

  it.skipIf(!hasShared).each([
    ["librispeech", "b2-nnlm", "b1-rnnt", "435 of 1,094"],
    ["earnings21", "rev-kaldi", "rev-espnet", "32 of 44"],
  ])("keeps every utterance of %s that has errors", async (corpus, old, now, worse) => {
    const [baseline, candidate] = [old, now].map((system) => shared("corpora", corpus, system));
    const page = await open(pageFrom({}, ["--inference_dir", candidate, "--baseline", baseline]));
    await page.getByRole("radio").first().check();
    await page.getByLabel("Show").selectOption("Got worse");
    expect(await page.textContent("[role=status]")).toBe(`${worse} with errors`);
    expect(await page.locator(".results .range").count()).toBeGreaterThan(1);
    await page.getByRole("radio").last().check();
    expect(await texts(page, ".remark")).toEqual([]);
  });
});

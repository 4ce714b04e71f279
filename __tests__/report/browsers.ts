import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Browser, LaunchOptions, Page } from "puppeteer-core";
import { afterAll, beforeAll, describe, expect, onTestFinished } from "vitest";

function onPath(...names: string[]) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/** Neither browser may reach the network by itself, so neither may look up a name. */
export const BROWSERS: Record<string, LaunchOptions> = {
  Chromium: {
    browser: "chrome",
    executablePath: process.env.CHROMIUM || onPath("chromium", "chromium-browser", "google-chrome"),
    args: [
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--disable-quic",
      "--disable-gpu",
      "--no-proxy-server",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      // Chromium's sandbox refuses to start as root.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  Firefox: {
    browser: "firefox",
    executablePath: process.env.FIREFOX || onPath("firefox-esr", "firefox"),
    extraPrefsFirefox: {
      "network.dns.disabled": true,
      "network.proxy.type": 0,
      "network.trr.mode": 5,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "dom.push.connection.enabled": false,
      "app.normandy.enabled": false,
      "extensions.systemAddon.update.enabled": false,
      "media.gmp-manager.updateEnabled": false,
    },
  },
};

export const DESKTOP = { width: 1280, height: 800 };
export const PHONE = { width: 360, height: 700 };

/** Opens a file, or an address that a page gave, in a new tab. */
export type Open = (path: string, viewport?: typeof DESKTOP) => Promise<Page>;

/** Declares tests once for each browser. A test fails if its page asks for anything, throws, or runs into its policy. */
export function inBrowsers(title: string, tests: (open: Open, name: string) => void) {
  for (const [name, options] of Object.entries(BROWSERS)) {
    describe.skipIf(process.env.BROWSER_TESTS !== "1" || !options.executablePath)(`${title}, in ${name}`, () => {
      let browser: Browser;
      beforeAll(async () => {
        browser = await (await import("puppeteer-core")).launch(options);
      });
      afterAll(() => browser?.close());

      tests(async (path, viewport = DESKTOP) => {
        const page = await browser.newPage();
        const url = path.startsWith("file:") ? path : pathToFileURL(path).href;
        const faults: string[] = [];
        page.on("request", (request) => request.isNavigationRequest() || faults.push(request.url()));
        page.on("pageerror", (error) => faults.push(String(error)));
        page.on("console", (message) => faults.push(message.text()));
        onTestFinished(async () => {
          await page.close();
          expect(faults).toEqual([]);
        });
        await page.setViewport(viewport);
        await page.goto(url);
        return page;
      }, name);
    });
  }
}

export const texts = (page: Page, selector: string) =>
  page.$$eval(selector, (all) => all.map(({ textContent }) => textContent ?? ""));
export const text = async (page: Page, selector: string) => (await texts(page, selector))[0];
export const ids = (page: Page) => texts(page, ".utterance h4");
export const status = (page: Page) => text(page, "[role=status]");

export const boxes = (page: Page, selector: string) =>
  page.$$eval(selector, (all) => all.map((each) => each.getBoundingClientRect().toJSON()));

/** Whether the first such element is wholly in the window, with nothing over its middle. */
export const isInView = (page: Page, selector: string) =>
  page.$eval(selector, (each) => {
    const { top, bottom, left, right } = each.getBoundingClientRect();
    const isInside = top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
    return isInside && each.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });

/** Clicks the first button whose text starts so. */
export async function press(page: Page, label: string) {
  const index = (await texts(page, "button")).findIndex((each) => each.startsWith(label));
  expect(index, `a button "${label}"`).not.toBe(-1);
  const found = (await page.$$("button"))[index];
  await found.evaluate((each) => each.scrollIntoView({ block: "center" }));
  await found.click();
}

export const choose = (page: Page, result: string) => page.click(`[aria-label="${result}"]`);
export const pick = (page: Page, control: string, key: string) => page.select(`[name=${control}]`, key);

export async function search(page: Page, words: string) {
  await page.$eval("input[type=search]", (box) => {
    box.focus({ preventScroll: true });
    box.select();
  });
  await (words ? page.keyboard.type(words) : page.keyboard.press("Delete"));
}

/** The reference (without `ins`) or the hypothesis (without `del`) of each side shown, read back from the marks. */
export const without = (page: Page, tag: "ins" | "del") =>
  page.$$eval(
    ".speech",
    (all, dropped) =>
      all.map((speech) => {
        const copy = speech.cloneNode(true) as Element;
        for (const mark of copy.querySelectorAll(dropped)) mark.remove();
        return copy.textContent
          ?.replace(/\u200a/g, "")
          .replace(/ +/g, " ")
          .trim();
      }),
    tag,
  );

export async function showAll(page: Page) {
  await page.$eval("button.wide-button", (more) => {
    while (!more.hidden) more.click();
  });
}

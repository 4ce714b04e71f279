import { readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { positionOf } from "../../src/align/edits.js";
import { hasShared, shared } from "../support/shared.js";
import { choose, ids, inBrowsers, pick, search, showAll, status, text, texts, without } from "./browsers.js";
import { pageOfCorpus, viewIn } from "./pages.js";

inBrowsers("report.html of real systems", (open) => {
  describe.skipIf(!hasShared)("from the shared corpora", () => {
    it("finds a word in LibriSpeech, and boxes as many errors as each utterance gained", async () => {
      const page = await open(pageOfCorpus("librispeech", "b2-nnlm", "b1-rnnt"));
      await choose(page, "WER on test-clean");
      await search(page, "art");
      expect(await status(page)).toBe("7 of 1,094 with errors");
      expect(new Set(await texts(page, "mark"))).toEqual(new Set(["art"]));
      await search(page, "");
      await pick(page, "Show", "worse");
      expect(await status(page)).toBe("435 of 1,094 with errors");
      await pick(page, "Show", "all");
      await showAll(page);
      const faults = await page.$$eval(".utterance", (all) =>
        all.flatMap((utterance) => {
          const [old, now] = Array.from(utterance.querySelectorAll(".speech"), (speech) => {
            const boxed = Array.from(speech.querySelectorAll(".stands-out"), (box) => box.children[0].textContent);
            // The reference, with a sign before each word that is boxed.
            const copy = speech.cloneNode(true) as Element;
            for (const said of copy.querySelectorAll("ins")) said.remove();
            for (const box of copy.querySelectorAll(".stands-out del"))
              box.textContent = box.textContent.replace(/\S+/g, "!$&");
            return { count: boxed.join(" ").match(/\S+/g)?.length ?? 0, words: copy.textContent.trim().split(/ +/) };
          });
          const rise = Number(utterance.querySelector(".change")?.lastChild?.textContent);
          const isBoxedTwice = now.words.some((word, at) => word[0] === "!" && old.words[at] === word);
          return isBoxedTwice || now.count - old.count !== rise ? utterance.querySelector("h4")?.textContent : [];
        }),
      );
      expect([(await ids(page)).length, faults]).toEqual([1094, []]);
    });

    it("shows the worst passage of every call of Earnings-21", async () => {
      const path = pageOfCorpus("earnings21", "rev-kaldi", "rev-espnet");
      const page = await open(path);
      await pick(page, "Show", "worse");
      expect(await status(page)).toBe("32 of 44 with errors");
      await showAll(page);
      const added = (place: string) => {
        const [old, now] = place.match(/(\d+) → (\d+)/)?.slice(1) ?? [];
        return Number(now) - Number(old);
      };
      const first = (await texts(page, ".caption + .passage .place")).map(added);
      const mostAdded = ({ now, newSide, oldSide }) => {
        const rises = Array(Math.round((now.size - 1) / 30)).fill(0);
        for (const [{ steps }, sign] of [
          [newSide, 1],
          [oldSide, -1],
        ]) {
          let position = 0;
          for (const step of steps) {
            position += positionOf(step);
            rises[Math.min(rises.length - 1, Math.floor(position / 30))] += sign;
          }
        }
        return Math.max(...rises);
      };
      expect(first).toEqual(viewIn(path).utterances.slice(0, 32).map(mostAdded));
      await search(page, "4385388");
      expect(await text(page, ".place")).toBe("from token 4,021: 0 → 8 errors");
      await choose(page, "CER on calls");
      expect([await ids(page), await texts(page, ".list .remark")]).toEqual([["4385388"], []]);
    });

    it("opens Mandarin on CER, and searches it without spaces", async () => {
      const page = await open(pageOfCorpus("aishell1", "fastcorrect-valid"));
      expect(await text(page, "h2")).toBe("CER on test");
      await search(page, "市场");
      expect((await texts(page, ".speech mark")).join("")).toContain("市场");
    });

    it("cuts no syllable of Hindi or Kannada, and leaves no mark empty", async () => {
      const page = await open(pageOfCorpus("indic", "saaras-v3"));
      await choose(page, "CER on test");
      await showAll(page);
      const marks = await texts(page, ".speech :is(del, ins)");
      expect(marks.filter((mark) => /^◌|\p{DI}/u.test(mark))).toEqual([]);
      expect(marks.join()).toMatch(/U\+200/);
      const afterMarks = await page.$$eval(".speech .error", (all) => all.map((each) => each.nextSibling?.textContent));
      expect(afterMarks.filter((rest) => /^\p{M}/u.test(rest ?? ""))).toEqual([]);
      const bare = (line = "") => line.replace(/U\+200.|[\s␣\p{DI}]/gu, "");
      const hypotheses = bare(readFileSync(shared("corpora/indic/saaras-v3/test/hyp.scp"), "utf8"));
      expect((await without(page, "del")).filter((line) => !hypotheses.includes(bare(line)))).toEqual([]);
    });
  });
});

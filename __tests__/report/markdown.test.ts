import fc from "fast-check";
import { micromark } from "micromark";
import { gfm, gfmHtml } from "micromark-extension-gfm";
import { describe, expect, it } from "vitest";
import { renderBrokenMarkdown, renderMarkdown } from "../../src/report/markdown.js";
import { inertMarkdown } from "../../src/report/markdown-text.js";
import { awkwardText, compared, failing, reportFullOf, result, ungated } from "./reports.js";

const LIMIT = 65_536;

const html = (markdown: string) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });
const cellsOf = (page: string) =>
  [...page.matchAll(/<tr>(.*?)<\/tr>/gs)].map(([, row]) =>
    [...row.matchAll(/<t[hd][^>]*>(.*?)<\/t[hd]>/g)].map(([, cell]) => cell.replace(/<.*?>/g, "")),
  );
/** The elements, less inline code, whose number depends on the text. */
const structureOf = (page: string) => page.replace(/(?<!<pre>)<code>.*?<\/code>/g, "").match(/<[^>]*>/g);
/** Where GitHub looks for mentions, references, emoji codes and math once it has parsed the Markdown. */
const proseOf = (page: string) => page.replace(/<code.*?<\/code>/gs, " ").replace(/<.*?>/g, " ");
const LIVE_ON_GITHUB = /[@#$]|GH-\d|:\w+:|[\da-f]{7}|www\.|:\/\//i;

describe("the Markdown report", () => {
  it("shows the last twelve runs as a trend, once there is more than the baseline, and keeps a revision as text", () => {
    const trend = (values: number[], revision?: string) => {
      const report = failing();
      report.results[0].history = values.map((value) => ({ value, revision }));
      const page = html(renderMarkdown(report, { limit: LIMIT }));
      expect(proseOf(page)).not.toMatch(LIVE_ON_GITHUB);
      const [headings, cells] = cellsOf(page);
      return cells[headings.indexOf("Trend")];
    };
    expect(trend([2.79])).toBeUndefined();
    expect(trend([3.65, 3.65])).toBe("▁▁▁ from 3.65");
    expect(trend([99, ...Array(10).fill(2.95), 3.25], "0123abcd".repeat(5))).toBe("▁▁▁▁▁▁▁▁▁▁▄█ from 2.95 at 0123abc");
    expect(trend([4.25, 2.85], "@lab|#1")).toBe("█▁▅ from 4.25 at @lab¦#1");
  });

  it("gives the verdict, the table, the checks and the notes, and folds the rest", () => {
    const report = failing({ warnings: ["The references are empty."] });
    const options = { title: "recipe", metricsJson: '{\n  "WER": 3.65\n}', notes: ["Add **a label**."], limit: LIMIT };
    const page = html(renderMarkdown(report, options));
    const [open, ...folded] = page.split("<details>");
    expect(open).toMatch(/^<p>❌ <strong>Failed<\/strong> \(recipe\): WER rose on test-clean<\/p>/);
    expect(cellsOf(open)).toEqual([
      ["Test set", "Metric", "Utts", "Base", "PR", "Change", "95% interval", "Gate"],
      ["test-clean", "WER", "2,620", "2.79", "3.65", "+0.86", "[+0.68, +1.05] by speaker", "❌ failed"],
    ]);
    for (const part of ["It rose too far.", "references are empty", "<p>Add <strong>a label"]) {
      expect(open).toContain(part);
    }
    expect(folded).toEqual([
      expect.stringContaining("new  the    kitten sat **** here now"),
      expect.stringContaining("<li>✅ Passed: It is within its limit.</li>"),
      expect.stringContaining("{\n  &quot;WER&quot;: 3.65\n}"),
    ]);
  });

  it("has no empty columns for a run with no baseline or gate", () => {
    expect(cellsOf(html(renderMarkdown(ungated([result()]), { limit: LIMIT })))).toEqual([
      ["Test set", "Metric", "Utts", "Value", "95% interval", "Sub / Del / Ins"],
      ["test-clean", "WER", "2,620", "3.65", "[3.40, 3.90]", "1,503 / 224 / 194"],
    ]);
  });

  it("shows no text when transcripts are hidden, even if the report holds some", () => {
    const markdown = renderMarkdown(failing({ transcripts: "hidden" }), { limit: LIMIT });
    expect(markdown).toContain("utt-1");
    expect(proseOf(html(markdown))).toContain("Transcript text is hidden");
    expect(markdown).not.toMatch(/cat|kitten/);
  });

  it("has the same structure, and nothing live, whatever its strings are", () => {
    const render = (text: string) =>
      renderMarkdown(reportFullOf(text), { title: text, metricsJson: text, limit: LIMIT });
    const plain = structureOf(html(render("word")));
    fc.assert(
      fc.property(awkwardText, (fragments) => {
        const markdown = render(fragments.trim() || "word");
        const page = html(markdown);
        expect(structureOf(page)).toEqual(plain);
        expect(cellsOf(page)[1].slice(3, 5)).toEqual(["2.79", "3.65"]);
        expect(proseOf(page)).not.toMatch(LIVE_ON_GITHUB);
        expect(markdown).not.toContain("<!--");
      }),
      { seed: 1, numRuns: 150 },
    );
  });
});

describe("the size limit", () => {
  const many = Array.from({ length: 40 }, (_, index) => compared({ testSet: `語-${index}` }));
  const report = failing({ results: [...many, compared()] });
  const options = { metricsJson: `"${"é".repeat(500)}"`, notes: ["A note."] };

  it("holds in bytes, with the verdict, the notes and every fold closed", () => {
    fc.assert(
      fc.property(fc.integer({ min: 400, max: 30_000 }), (limit) => {
        const markdown = renderMarkdown(report, { ...options, limit });
        expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(limit);
        expect(markdown).toMatch(/^❌ \*\*Failed.*\nA note\.\n/s);
        expect(markdown.split("<details>").length).toBe(markdown.split("</details>").length);
      }),
      { seed: 1 },
    );
  });

  it("drops detail, then rows that pass, and says so", () => {
    const within = (limit: number) => renderMarkdown(report, { ...options, limit });
    expect(within(LIMIT)).not.toContain("Left out");
    expect(cellsOf(html(within(5000)))).toHaveLength(42);
    expect(within(5000)).toMatch(/Left out to fit: 40 explanations, `metrics.json`/);
    const rows = cellsOf(html(within(1000))).slice(1);
    expect(rows.at(-1)?.[0]).toBe("test-clean");
    expect(within(1000)).toContain(`Left out to fit: ${41 - rows.length} table rows (none of them failing)`);
  });

  it.each(["語", "` ", "@a b ", "\u0301", ")", "<!--"])("holds for a megabyte of %j in every string", (unit) => {
    const text = unit.repeat(1e6 / unit.length);
    for (const limit of [1000, LIMIT]) {
      const markdown = renderMarkdown(reportFullOf(text), { title: text, metricsJson: text, limit });
      expect(Buffer.byteLength(markdown)).toBeLessThanOrEqual(limit);
      expect(Buffer.byteLength(renderBrokenMarkdown(text, { title: text, limit }))).toBeLessThanOrEqual(limit);
    }
  });
});

describe("inertMarkdown", () => {
  it("leaves ordinary words and numbers alone", () => {
    const sentence = "WER on test-clean rose by 0.86 (2.79 to 3.65), past the baseline's 2%.";
    expect(inertMarkdown(sentence)).toBe(sentence);
    expect(inertMarkdown("ask @a #1, now")).toBe("ask `@a #1`, now");
    expect(inertMarkdown("set `scoring: espnet`.")).toBe("set `scoring: espnet`.");
  });

  it("gives one paragraph that reads as the text did", () => {
    const letters = (text: string) => text.replace(/&(lt|gt|amp|quot);/g, "").replace(/[^a-z\d語]/gi, "");
    fc.assert(
      fc.property(awkwardText, (text) => {
        const page = html(inertMarkdown(text, 10_000));
        expect(page.replace(/<code>[^<]*<\/code>/g, "")).toMatch(/^(<p>[^<\n]*<\/p>)?$/);
        expect(proseOf(page)).not.toMatch(LIVE_ON_GITHUB);
        expect(letters(page.replace(/<.*?>/g, ""))).toBe(letters(text));
      }),
      { seed: 1, numRuns: 1000 },
    );
  });
});

describe("a broken run's Markdown", () => {
  it("says that nothing was judged, and keeps the message in its block", () => {
    const page = html(renderBrokenMarkdown("hyp.scp:3: no id\n```\n@octocat", { title: "asr", limit: LIMIT }));
    expect(page).toMatch(/^<p>❌ <strong>Broken<\/strong> \(asr\): .*nothing was judged/);
    expect(page).toMatch(/<code[^>]*>hyp.scp:3: no id\n.*\n@octocat\n<\/code><\/pre>\n$/);
  });
});

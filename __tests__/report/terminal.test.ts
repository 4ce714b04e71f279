import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { figuresOf } from "../../src/report/figures.js";
import { renderTerminal } from "../../src/report/terminal.js";
import { displayWidth } from "../../src/text/display.js";
import { inertInLog } from "../../src/text/log-text.js";
import { awkwardText, compared, failing, pairs, reportFullOf, result, ungated } from "./reports.js";

const render = (report, columns = 120) => renderTerminal(report, { colour: false, columns });
const withWorst = (before, after, unit: "word" | "character" = "word") =>
  failing({
    results: [compared({}, { unit, worst: [{ id: "u", tokens: 9, errorsBefore: 0, errorsAfter: 1, before, after }] })],
  });
const alignmentIn = (text: string) => text.split("\n").filter((line) => line.startsWith("    "));

describe("the terminal report", () => {
  it("gives each value with its interval and counts", () => {
    expect(render(ungated([result()])).split("\n")).toEqual([
      "Test set    Metric   Utts  Value  95% interval    Sub  Del  Ins  Ref size",
      "test-clean  WER     2,620   3.65  [3.40, 3.90]  1,503  224  194    52,576",
      "",
    ]);
  });

  it("gives the verdict, the change, the failed check and what broke", () => {
    expect(render(failing()).split("\n")).toEqual([
      "Failed: WER rose on test-clean",
      "Baseline: main",
      "",
      "Test set    Metric   Utts  Base   Now  Change    95% interval  Resampled     Sub  Del  Ins  Ref size  Gate",
      "test-clean  WER     2,620  2.79  3.65   +0.86  [+0.68, +1.05]  by speaker  1,503  224  194    52,576  failed",
      "",
      "failed: It rose too far.",
      "",
      "WER on test-clean +0.86: 435 utterances worse, 107 better; substitutions +1,200, deletions -3, insertions 0",
      "  Confusions  cat → kitten (+8)",
      "  Speakers    alpha (2.00 → 7.50)",
      "  utt-1  1 → 3 errors in 5 tokens",
      "    ref  the ** cat    sat down here ***",
      "    old  the uh cat    sat down here",
      "    new  the    kitten sat **** here now",
      "                S          D         I",
      "",
    ]);
  });

  it("explains what failed in full and first, and the rest in a line", () => {
    const text = render(failing({ results: [compared({ testSet: "dev" }), compared()] }));
    expect(text.match(/^WER on \S+|^ {2}utt-1/gm)).toEqual(["WER on test-clean", "  utt-1", "WER on dev"]);
  });

  it("explains the largest rise where nothing failed", () => {
    const worse = compared({ testSet: "noisy" });
    Object.assign(worse.baseline ?? {}, { delta: 5 });
    expect(render(ungated([compared(), worse]))).toMatch(/^WER on noisy .*\n {2}Confusions/m);
  });

  it("drops counts before changes from a narrow table", () => {
    const [heading] = render(failing(), 80).match(/^Test set.*/m) ?? [];
    expect(heading).toMatch(/Change +95% interval +Resampled +Gate$/);
  });

  it("says why a result was not compared, and what a change leaves out", () => {
    const baseline = { value: 3, delta: 0, leftOut: { added: 2, removed: 0, edited: 1 } };
    const text = render(failing({ results: [result({ testSet: "extra", uncompared: "new" }), result({ baseline })] }));
    expect(text).toMatch(/^extra .* new\b/m);
    expect(text).toContain("leaves out 3 utterances (references: 2 added, 1 edited)");
  });

  it("lines up wide characters", () => {
    const text = render(withWorst(pairs("你 好 a 吗"), pairs("你 好>x a>啊 吗>"), "character"));
    expect(alignmentIn(text)).toEqual([
      "    ref  你好a 吗",
      "    old  你好a 吗",
      "    new  你x 啊**",
      "           S S D",
    ]);
    const rows = render(ungated([result({ testSet: "測試" }), result()])).split("\n");
    expect(displayWidth(rows[1])).toBe(displayWidth(rows[2]));
  });

  it("cuts an alignment to the width, around its new errors", () => {
    fc.assert(
      fc.property(fc.nat(80), fc.nat(80), fc.integer({ min: 40, max: 200 }), (lead, tail, columns) => {
        const around = (middle: string) => pairs(`old>error ${"語語 ".repeat(lead)}${middle}${" word".repeat(tail)}`);
        const lines = alignmentIn(render(withWorst(around("right"), around("right>wrong")), columns));
        expect(Math.max(...lines.map(displayWidth))).toBeLessThanOrEqual(columns);
        expect(lines[2]).toContain("wrong");
      }),
      { seed: 1 },
    );
  });

  it("shows ids and counts, and no text, when transcripts are hidden", () => {
    const text = render(failing({ transcripts: "hidden" }));
    expect(text).toContain("utt-1  1 → 3 errors");
    expect(text).toContain("--transcripts show");
    expect(text).not.toMatch(/cat|kitten/);
  });

  it("adds nothing but colour when asked for colour", () => {
    const coloured = renderTerminal(failing(), { colour: true, columns: 120 });
    expect(coloured).toContain("\x1b[31mFailed:");
    expect(stripVTControlCharacters(coloured)).toBe(render(failing()));
  });

  it("lets no control character or workflow command through", () => {
    fc.assert(
      fc.property(awkwardText, (text) => {
        const report = render(reportFullOf(text));
        expect(report.split("\n")[1]).toMatch(/^Baseline:/);
        for (const printed of [report, inertInLog(text)]) {
          expect(printed.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u2028\u202e]/u);
          expect(printed.replace(/[\u200b\u00ad]/g, "")).not.toMatch(/^\s*::|##\[/m);
        }
      }),
      { seed: 1, numRuns: 500, examples: [["\u200b:\u00ad:error::"], ["#\u200b#[error]"], [":::"]] },
    );
  });
});

describe("a custom metric's figures", () => {
  it.each([
    [0.87654321, undefined, "0.8765", ""],
    [1234.5678, undefined, "1234.57", ""],
    [42, 40, "42", "+2"],
    [0.5, 0.25, "0.50", "+0.25"],
    [0.912391, 0.912341, "0.91239", "+0.00005"],
    [3.2e-9, 1.2e-9, "3.2e-9", "+2e-9"],
    [0.1 + 0.2, 0.3, "0.30", "+5.551e-17"],
  ])("%d against %s reads %s, %s", (value, base, shown, change) => {
    const baseline = base === undefined ? undefined : { value: base, delta: value - base };
    expect(figuresOf(result({ value, baseline, counts: undefined }))).toMatchObject({ value: shown, change });
  });

  it("never rounds an error rate's change to zero", () => {
    expect(figuresOf(result({ baseline: { value: 3.65, delta: 0.0019 } })).change).toBe("+0.002");
  });
});

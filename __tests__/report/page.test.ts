import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { PAGE_MARK } from "../../src/plan/layout.js";
import { cli } from "../support/cli.js";
import { folderWith } from "../support/files.js";
import { COMPARE, filesOf, pageFrom, ROWS, viewIn } from "./pages.js";

describe("report.html", () => {
  it("is marked as ours, forbids every load, and has the same bytes wherever it is made", () => {
    const [page, again] = [0, 1].map(() => readFileSync(pageFrom(filesOf(ROWS)), "utf8"));
    expect(page.slice(0, 200)).toContain(PAGE_MARK);
    expect(page).toMatch(/content="default-src 'none'; script-src 'sha256-\S+'; style-src 'sha256-\S+';/);
    expect(again).toBe(page);
  });

  it("holds no transcript text when that is hidden", () => {
    const path = pageFrom(filesOf(ROWS), [...COMPARE, "--transcripts", "hide"]);
    expect(readFileSync(path, "utf8")).not.toMatch(/kitten|reigns|rains|sat on/);
    expect(viewIn(path).utterances[0]).toEqual({
      id: "a-1",
      slices: ["alpha"],
      now: { size: 6, errors: [1, 1, 1] },
      before: { size: 6, errors: [0, 0, 0] },
      loss: 3,
      rise: 3,
    });
  });

  it("charts only what both runs have", () => {
    const files = filesOf(ROWS);
    files["old/test/ref.scp"] = String(files["old/test/ref.scp"]).replace("a cat came in", "a dog came in");
    const { groupings, confusions, utterances } = viewIn(pageFrom(files));
    expect(groupings[0].slices.find(({ name }) => name === "beta")).toMatchObject({ utterances: 1, now: 0 });
    expect(confusions).toContainEqual({ pair: ["cat", "kitten"], now: 1, before: 0 });
    expect(Object.keys(utterances.find(({ id }) => id === "b-1"))).not.toContain("oldSide");
  });

  it("never shows an old side as faultless for want of its text", () => {
    const root = folderWith(filesOf(ROWS));
    cli(root, ["--inference_dir", "old", "--output_dir", "stored"]);
    const view = () => viewIn(pageFrom({}, ["--inference_dir", "new", "--baseline", "stored"], root));
    const edits = join(root, "stored", "test", "wer_edits.bin");
    writeFileSync(edits, "");
    expect(view().utterances.find(({ id }) => id === "b-1").oldSide).toBeUndefined();
    rmSync(edits);
    expect(view()).toMatchObject({ text: "new side", isCompared: true });
  });

  it("keeps the worst utterances of a large set, and charts all", () => {
    const rows = Array.from({ length: 6000 }, (_, row) => [`u${row}`, ["a b", "a x", row < 5990 ? "a x" : "x x"]]);
    const { utterances, tally, lengths } = viewIn(pageFrom(filesOf(Object.fromEntries(rows))));
    expect([utterances.length, tally.all, utterances[0].id]).toEqual([5000, 6000, "u5990"]);
    expect(lengths).toMatchObject([{ name: "2", now: expect.closeTo(50.083), before: 50 }]);
  });

  it("keeps those that got better, and the worst of those that stayed, however many got worse", () => {
    const hypotheses = (row: number) =>
      row < 6000 ? ["a b c", "a b x"] : row < 6100 ? ["x x c", "a b c"] : ["x x x", "x x x"];
    const rows = Array.from({ length: 6110 }, (_, row) => [`u${row}`, ["a b c", ...hypotheses(row)]]);
    const { utterances, tally } = viewIn(pageFrom(filesOf(Object.fromEntries(rows))));
    expect(tally).toEqual({ all: 6110, worse: 6000, better: 100 });
    expect([1, 0, -2].map((rise) => utterances.filter((each) => each.rise === rise).length)).toEqual([4890, 10, 100]);
  });
});

import { cpSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { git } from "../action/support/project.js";
import { folderWith, writeFiles } from "../support/files.js";
import { testSetFiles } from "../support/scoring.js";
import { CUSTOM, config, EXACT_MATCH, messages, type rows, run, withErrors } from "./runs.js";

const GATES = "{metric: WER, max_regression: 0.1, max_drift: 0.2}";

/** 1,250 words, so that each error is 0.08 points. */
const withWrong = (wrong: number) => withErrors(wrong, 125);

/** Measures each system in turn as r0, r1 and so on, against the one before. */
function series(files = config(GATES), baselineOf = (folder: string, _root: string) => folder) {
  const root = folderWith(files);
  let count = 0;
  const next = (system: ReturnType<typeof rows>, options = {}) => {
    const name = `r${count++}`;
    const baseline = count > 1 ? baselineOf(`r${count - 2}`, root) : undefined;
    writeFiles(root, testSetFiles("new/test", system));
    return run(root, { outputDir: name, revision: name, baseline, ...options });
  };
  return Object.assign(next, { root });
}

const only = (file: string) => (folder: string, root: string) => {
  cpSync(join(root, folder, file), join(root, `${folder}-only`, file));
  return `${folder}-only/${file}`;
};

function committed(folder: string, root: string) {
  git(root, "init", "-q", "--template=");
  git(root, "add", "-A");
  git(root, "commit", "-qm", folder);
  return "git:HEAD";
}

describe("max_drift", () => {
  it.each([
    ["an output folder", (folder: string) => folder],
    ["a state file", only("measure-state.bin")],
    ["a report", only("report.json")],
    ["a report beside its state file", (folder: string) => `${folder}/report.json`],
    [
      "a folder that is scored again",
      (folder: string, root: string) => {
        cpSync(join(root, "previous"), join(root, folder), { recursive: true });
        return folder;
      },
    ],
    ["a commit that is scored again", committed],
  ])("fails steps of 0.08 at the third, where the baseline is %s", async (form, baselineOf) => {
    const next = series(config(GATES), baselineOf);
    const reports = [];
    for (const wrong of [12, 10, 11, 12, 13]) {
      reports.push(await next(withWrong(wrong), form.includes("commit") ? { outputDir: "out" } : {}));
      cpSync(join(next.root, "new"), join(next.root, "previous"), { recursive: true });
    }
    expect(reports.map(({ verdict }) => verdict)).toEqual(["not checked", "passed", "passed", "passed", "failed"]);
    expect(messages(reports[4])).toEqual([
      "WER on test has drifted by 0.24 points since r1 (0.80), past the tolerance of 0.2.",
    ]);
    expect(reports[4].results[0].history).toEqual(
      reports.slice(0, 4).map(({ revision, results: [{ value, interval }] }) => ({ revision, value, interval })),
    );
  });

  it("measures from the last accepted change, and from no run where --accept accepted nothing", async () => {
    const next = series();
    await next(withWrong(10));
    expect((await next(withWrong(20), { accept: true })).verdict).toBe("accepted");
    await next(withWrong(21), { accept: true });
    expect((await next(withWrong(22))).verdict).toBe("passed");
    const last = await next(withWrong(23));
    expect(last.reason).toContain("drifted by 0.24 points since r1");
    expect(last.results[0].history?.map(({ accepted }) => accepted)).toEqual([undefined, true, undefined, undefined]);
  });

  it("remembers the best after it has left the 50 runs of the history, and passes the tolerance itself", async () => {
    const next = series(config("{metric: WER, max_drift: 0.16}"));
    await next(withWrong(10));
    for (let at = 0; at < 51; at++) expect((await next(withWrong(11 + (at % 2)))).passed).toBe(true);
    const last = await next(withWrong(13));
    expect(last.reason).toContain("since r0");
    expect(last.results[0].history).toHaveLength(50);
  });

  it("is neither reset nor hidden by added utterances", async () => {
    const next = series();
    await next(withWrong(10));
    await next(withWrong(11));
    const easier = await next(withErrors(12, 250));
    expect([easier.results[0].value, easier.verdict]).toEqual([0.48, "passed"]);
    expect((await next(withErrors(14, 250))).reason).toContain("drifted by 0.24 points since r0");
  });

  it("starts a new line on a changed yardstick", async () => {
    const next = series();
    await next(withWrong(10));
    const cut = await next(withErrors(10, 100), { accept: true });
    expect(cut.results[0].history).toBeUndefined();
    expect((await next(withErrors(11, 100))).results[0].history).toMatchObject([{ revision: "r1", value: 1 }]);
  });

  it("follows one kind of error, and takes a share of the best", async () => {
    const next = series(config('{metric: WER, of: substitutions, max_drift: "15%"}'));
    const deleting = (wrong: number, dropped: number) =>
      withWrong(wrong).map((row, at) => (at < dropped ? { ...row, hyp: row.hyp.replace(" b", "") } : row));
    await next(deleting(10, 30));
    expect((await next(deleting(11, 20))).passed).toBe(true);
    expect((await next(deleting(12, 10))).reason).toBe(
      "WER (substitutions) on test has drifted by 0.16 points since r0 (0.80), past the tolerance of 15% (0.12)",
    );
  });

  it.each([
    ["higherIsBetter: true", [10, 5, 6, 8], "0.30 points since r1"],
    ["", [10, 9, 8, 7], "0.30 points since r0"],
  ])("follows a custom metric with the direction {%s}", async (direction, steps, words) => {
    const next = series({ ...config("{metric: exact, max_drift: 0.2}", CUSTOM), "m.ts": EXACT_MATCH(direction) });
    for (const wrong of steps.slice(0, -1)) expect((await next(withWrong(wrong))).passed).toBe(true);
    expect((await next(withWrong(steps[3]))).reason).toContain(words);
  });

  it("says that a baseline without results has no history, and still fails a drift from it", async () => {
    const root = folderWith({ ...config("{metric: WER, max_drift: 0.2}"), ...testSetFiles("old/test", withWrong(10)) });
    const against = (wrong: number) =>
      run(writeFiles(root, testSetFiles("new/test", withWrong(wrong))), { baseline: "old" });
    expect(await against(12)).toMatchObject({ verdict: "not checked", reason: expect.stringContaining("no history") });
    expect((await against(13)).verdict).toBe("failed");
  });

  it.each([
    ["max_drift: 0.1", "passed"],
    ["max_drift: 0.3", "failed"],
    ['max_drift: "1%"', "failed"],
    ["max_regression: 0.1", "failed"],
  ])("judges %s in place of max_drift: 0.2 as %s", async (gate, verdict) => {
    const next = series(config("{metric: WER, max_drift: 0.2}"));
    await next(withWrong(10));
    writeFiles(next.root, config(`{metric: WER, ${gate}}`));
    expect((await next(withWrong(10))).verdict).toBe(verdict);
  });
});

it("gives the same results for the same history, whichever file kept it", async () => {
  const next = series();
  for (const wrong of [10, 11, 12]) await next(withWrong(wrong));
  const again = async () => {
    await run(next.root, { baseline: "r2", outputDir: "out" });
    const [{ history, best }] = JSON.parse(readFileSync(join(next.root, "out", "report.json"), "utf8")).results;
    return { history, best };
  };
  const fromState = await again();
  expect(fromState.best).toContainEqual({ revision: "r0", value: 0.8, delta: 0.16 });
  rmSync(join(next.root, "r2", "measure-state.bin"));
  expect(await again()).toEqual(fromState);
});

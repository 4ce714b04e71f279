import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LineReader } from "../../src/inputs/lines.js";
import { parseRttm } from "../../src/inputs/segments/rttm.js";
import { SessionTable } from "../../src/inputs/segments/session-table.js";
import { folderWith } from "../support/files.js";
import { parsed, scpOf, segmentsOf } from "./support.js";

const turn = (rest: string) => `SPEAKER rec 1 ${rest}`;
const item = (fields: object) => JSON.stringify({ session_id: "rec", speaker: "A", words: "a", ...fields });

const LINES = {
  "a.stm": ["b 1 Ann 2.5 4 <o,f0> so it is", "a 2 Bob 1 2", "a 1 Ann 1 3 café", "a 1 Bob 0 1 hi there"],
  "a.ctm": ["b 1 0.1 0.2 so 0.9", "a 2 1 0.5 it", "a 1 1 0.5 is", "a 1 0 0.5 hi"],
  "a.rttm": [turn("0 1 <NA> <NA> B <NA> <NA>"), turn("0 1 <NA> <NA> A <NA>"), turn("0 0.5 <NA> <NA> C")],
  "a.uem": ["b 1 0 10", "a 1 20 30.5", "a 1 0 10"],
};

describe.each(Object.entries(LINES))("%s", (name, lines) => {
  const clean = () => scpOf(parsed(name, lines.join("\n")));

  it("reads the same in any order of lines", () => {
    const orders = fc.sample(fc.shuffledSubarray(lines, { minLength: lines.length }), { seed: 1, numRuns: 12 });
    for (const order of orders) expect(scpOf(parsed(name, order.join("\n")))).toBe(clean());
  });

  it("reads the same with a byte-order mark, CRLF, tabs, padding, comments and empty lines", () => {
    const padded = lines.map((line) => `  ${line.replaceAll(" ", " \t ")} \r\n \r\n`);
    expect(scpOf(parsed(name, `\ufeff;; a comment\r\n${padded.join("")}`))).toBe(clean());
  });

  it("has no session if it is empty", () => expect(parsed(name, "\n")).toEqual([]));
});

it("takes an STM line apart", () => {
  expect(parsed("a.stm", LINES["a.stm"].join("\n"))).toEqual([
    {
      id: "a",
      line: 2,
      segments: [
        { start: 0, end: 1, channel: "1", speaker: "Bob", words: "hi there" },
        { start: 1, end: 3, channel: "1", speaker: "Ann", words: "café" },
        { start: 1, end: 2, channel: "2", speaker: "Bob", words: "" },
      ],
    },
    {
      id: "b",
      line: 1,
      segments: [{ start: 2.5, end: 4, channel: "1", speaker: "Ann", label: "<o,f0>", words: "so it is" }],
    },
  ]);
});

it("keeps the file's order of a channel's segments that start together", () => {
  expect(segmentsOf("a.stm", "r 1 B 0 2 first\nr 1 A 0 1 second").map(({ words }) => words)).toEqual([
    "first",
    "second",
  ]);
});

it("makes one segment of a CTM's alternatives", () => {
  const text =
    "r 1 * * <ALT_BEGIN>\nr 1 1 1 it\nr 1 2 1 is\nr 1 * * <ALT>\nr 1 * * @\nr 1 * * <ALT_END>\nr 1 0.1 0.2 so";
  expect(segmentsOf("a.ctm", text)).toEqual([
    { start: 0.1, end: 0.3, channel: "1", words: "so", midpoint: 0.2 },
    { start: 1, end: 3, channel: "1", alternatives: ["it is", "@"], midpoint: 2.5 },
  ]);
});

it("keeps the RTTM records that md-eval reads", () => {
  const text = "SPKR-INFO rec 1 <NA> <NA> <NA> child A <NA>\nnoscore rec 1 1 2 <NA> <NA> <NA> <NA>";
  expect(segmentsOf("a.rttm", text)).toEqual([{ start: 1, end: 3, channel: "1", type: "NOSCORE" }]);
});

it("reads SegLST with times as numbers, as text or left out", () => {
  const items = [
    item({ start_time: "2.50", end_time: "3", words: ' say  "}" \\', extra: { a: {} } }),
    item({ start_time: 0, end_time: 1, speaker: 0 }),
    item({ session_id: 7, words: "z" }),
    item({ session_id: 7 }),
  ];
  expect(parsed("a.json", `[\n${items.join(",\n")}\n]`)).toEqual([
    { id: "7", line: 4, segments: ["z", "a"].map((words) => ({ speaker: "A", words })) },
    {
      id: "rec",
      line: 2,
      segments: [
        { start: 0, end: 1, speaker: "0", words: "a" },
        { start: 2.5, end: 3, speaker: "A", words: 'say "}" \\' },
      ],
    },
  ]);
});

it.each([
  ["a.stm", "r 1 A 0 1 a\nr 1 A 2 1 secret", "2: the end is before the start"],
  ["a.stm", "r A 0 1 secret words", "1: the end is not a number"],
  ["a.stm", "r 1 A 0,5 1 secret", "1: the start is not a number"],
  ["a.stm", "r 1 A 0x10 20 secret", "1: the start is not a number"],
  ["a.stm", "r 1 A 0 1e999 secret", "1: the end is not a number"],
  ["a.stm", "secret title", "1: the line has fewer than 5 fields"],
  ["a.ctm", "r 1 0 -1 secret", "1: the duration is negative"],
  ["a.ctm", "r 1 nan 1 secret", "1: the start is not a number"],
  ["a.ctm", "r 1 0 1 two secret", "1: the sixth field is not a confidence"],
  ["a.ctm", "\nr 1 * * <ALT_BEGIN>\nr 1 0 1 secret", "2: this <ALT_BEGIN> is not closed"],
  ["a.ctm", "r 1 * * <ALT_BEGIN>\nother 1 0 1 secret", "1: this <ALT_BEGIN> is not closed"],
  ["a.ctm", "r 1 * * <ALT>", "1: this <ALT> has no <ALT_BEGIN>"],
  ["a.rttm", turn("0 -1 <NA> <NA> A <NA> <NA>"), "1: the duration is negative"],
  ["a.rttm", turn("0 1 <NA> <NA> Ann secret <NA>"), "1: there is more text after the speaker"],
  ["a.rttm", turn("0 1 <NA> A <NA> <NA>"), "1: the eighth field names no speaker"],
  ["a.rttm", "SPEKER rec 1 0 1 <NA> <NA> A <NA>", "1: the first field is no type"],
  ["a.uem", "r 1 5 4", "1: the end is before the start"],
  ["a.uem", "r 0 4", "1: the line does not have 4 fields"],
  ["a.json", `[\n${item({})},\n${item({ session_id: "b", start_time: 2, end_time: 1 })}]`, "3: the end is before"],
  ["a.json", `[${item({ start_time: "", end_time: 1 })}]`, "1: the start is not a number"],
  ["a.json", `[${item({ start_time: 0 })}]`, "1: the end is not a number"],
  ["a.json", `[${item({})},\n${item({ start_time: 0, end_time: 1 })}]`, "2: only some segments"],
  ["a.json", `[${item({ words: ["secret"] })}]`, '1: "words" is not text'],
  ["a.json", "[null]", '1: item 1 has no "session_id"'],
  ["a.json", item({}), "1: the file is not a list"],
  ["a.json", `[\n${item({})}\n${item({ words: "secret" })}]`, "3: the JSON is malformed"],
])("refuses %s with %j, and quotes none of it", (name, text, message) => {
  expect(() => parsed(name, text)).toThrow(`${name}:${message}`);
  expect(() => parsed(name, text)).not.toThrow("secret");
});

it("gives a table with a row for each recording", () => {
  const text = ["c", "a", "b", "a"].map((id, at) => `SPEAKER ${id} 1 ${at} 1 <NA> <NA> A\n`).join("");
  const file = new LineReader(join(folderWith({ text }), "text"), "text");
  const table = new SessionTable(file, () => parseRttm(file));
  const batches = [2, 2, 2].map((most) => table.read(most));
  table.file.close();
  expect(batches.map(({ ids, lines }) => [ids.strings(), [...lines]])).toEqual([
    [
      ["a", "b"],
      [2, 3],
    ],
    [["c"], [1]],
    [[], []],
  ]);
  expect(batches[1].columns[0].at(0)).toBe('[{"start":0,"end":1,"channel":"1","speaker":"A"}]');
});

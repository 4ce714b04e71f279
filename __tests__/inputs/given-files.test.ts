import { spawnSync } from "node:child_process";
import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { score } from "../../src/index.js";
import { CLI, PLAIN_ENV } from "../support/cli.js";
import { type Files, folderWith, writeFiles } from "../support/files.js";

/** Scores the first two files, or the only one. A name with a slash stands for its folder. */
function scored(files: Files, options = {}, cwd = folderWith()) {
  const [ref, hyp] = new Set(Object.keys(files).map((name) => name.split("/")[0]));
  const all = { cwd: writeFiles(cwd, files), env: {}, metrics: ["wer"], ...options };
  return hyp ? score(ref, hyp, all) : score(ref, all);
}

const cue = (text: string, name = "") => `${name}00:00:01.000 --> 00:00:02.000 align:start\n${text}\n\n`;
const WHOLE = { "r.txt": "go left\n\nturn right\n" };
const SCP = { "r.scp": "u1 go left\nu2 turn right\n" };
const HYP_SCP = "u2 turn right\nu1 go lift\n";

describe("one wrong word in four", () => {
  it.each<[string, Files, string, object?]>([
    ["ids in .txt", { "r.txt": "# Set A\nu1 go left\nu2 turn right\n", text: HYP_SCP }, "read as id and text"],
    ["words as ids beside an SCP file", { "r.scp": "a go left\nb go on\n", h: "b go on\na go lift\n" }, "id and text"],
    ["an aside at the end of each line", { r: "u1 a b c (laughs)\n", h: "u1 a b x (laughs)\n" }, "id and text"],
    ["first words that repeat", { "r.txt": "go left\ngo on\n", "h.txt": "go lift\ngo on" }, "read as plain lines"],
    ["an empty line", { "r.txt": "go left\ngo\ngo\n", "h.txt": "go left\r\n\r\ngo\r\n\r\n" }, "plain lines"],
    ["speech on a last, silent line", { "r.txt": "go left\ngo on\n\n", "h.txt": "go left\ngo on\nhm\n" }, "lines"],
    ["tabs", { "r.txt": "a b.wav\tgo left on\nc\tgo\n", "h.txt": 'c\na b.wav\t"go left on"\n' }, "id, tab and text"],
    ["column titles in .txt", { ...SCP, "h.txt": "utt_id\ttext\nu1\tgo lift\nu2\tturn right\n" }, "joined on utt_id"],
    [
      "SRT",
      { ...WHOLE, "h.srt": `\ufeff${cue("<i>go</i>\n{\\an8}7", "1\n")}${cue("turn right", "2\n")}` },
      "subtitles",
    ],
    [
      "WebVTT",
      {
        ...WHOLE,
        "h.vtt": `WEBVTT - a\nKind: c\n\n${cue("<v A B>go&nbsp;<unk>", "one\n")}NOTE a\nb\n\n${cue("turn <00:01.500><c>&#114;ight</c>")}`,
      },
      "read as subtitles and as one text",
    ],
    ["Whisper's JSON", { ...WHOLE, "h.json": '{\n"text": " go lift turn right", "p": NaN\n}' }, "one text"],
    ["NaN as a word", { "t.jsonl": '{"text":"a \\" NaN b","hyp":"a \\" null b","x":-Infinity}\n' }, "column hyp"],
    ["a spreadsheet", { "t.csv": "Run 7;;\n;;\nFile;Ground Truth;Prediction\na;a b c d;a b c x\n" }, "ground_truth"],
    [
      "named columns",
      { "t.tsv": "a\tb\nw x y z\tw x y y\n" },
      "column b against column a",
      { refColumn: "a", hypColumn: "b" },
    ],
    ["gzip", { "t.CSV.gz": gzipSync("ref,hyp\na b c d,a b c x\n") }, "t.CSV.gz, column hyp"],
    [
      "the id column that both have",
      {
        "r.csv": "id,path,text\n1,a,go left\n2,b,go on\n",
        "h.json": '[{"path":"b","text":"go on"},{"path":"a","text":"go"}]',
      },
      "joined on path",
    ],
    [
      "lines beside a table",
      { "r.txt": "go left\nturn right\n", "h.csv": "id,hyp\nu1,go lift\nu1,turn right\n" },
      "paired in order",
      { idColumn: "row" },
    ],
    [
      "a format for each",
      { r: "go left\nturn right\n", h: '{"hyp":"go"}\n{"hyp":"turn right"}\n' },
      "in order",
      { inputFormat: "lines,jsonl" },
    ],
    [
      "folders with audio and subfolders",
      {
        "r/s/é.txt": "go left",
        "r/b.lab": "go on",
        "r/b.wav": "\0",
        "h/s/e\u0301.json": '{"text":"go"}',
        "h/b.txt": "go\non",
      },
      "one text a file",
    ],
    [
      "one format of a folder",
      { "r/a.txt": "a b c d", "h/a.txt": "z", "h/a.vtt": `WEBVTT\n\n${cue("a b c")}` },
      "a file",
      { inputFormat: "vtt" },
    ],
    ["alternatives", { "r.trn": "a { b / x } c d (u1)\n", "h.trn": "a x c (u1)\n" }, "trn", { scoring: "sclite" }],
    ["a tag in brackets", { "r.scp": "u1 a b c\nu2 [noise]\n", "h.scp": "u1 a b\nu2 [noise]\n" }, "id"],
  ])("in %s", async (_, files, label, options) => {
    const report = await scored(files, options);
    expect([report.results[0].value, report.scored?.label]).toEqual([25, expect.stringContaining(label)]);
  });
});

const twice = (ending: string, text: string | Uint8Array) => ({ [`r${ending}`]: text, [`h${ending}`]: text });

it.each<[string, Files, string, object?]>([
  ["lines of other counts", { r: "a b\na c\n", h: "a b\n" }, "r has 2 lines and h has 1 line"],
  ["lines beside ids", { ...SCP, h: "go left\ngo right\n" }, "cannot be paired"],
  ["a title above ids", twice(".txt", "Results\nu1 a\nu2 b\n"), "--input_format scp"],
  ["digits that repeat", twice(".txt", "1 2 3\n1 4\n"), "may be an id or a word"],
  ["a title above trn", twice(".txt", "Results\na b (u1)\na c (u2)\n"), "not every line ends in (id)"],
  ["subtitles in .txt", twice(".txt", cue("a", "1\n")), "--input_format srt"],
  ["subtitles as one text", twice(".srt", cue("a")), "times of a subtitle", { inputFormat: "text" }],
  ["JSON in .txt", twice(".txt", '{"text": "a"}\n{"text": "b"}\n'), "--input_format jsonl"],
  [
    "JSON as lines",
    twice(".jsonl", '{"text": "a"}\n'),
    "r.jsonl:1: the text is a list or a mapping",
    { inputFormat: "lines" },
  ],
  ["CSV in .txt", twice(".txt", "id,text\na,go on\n"), "--input_format csv"],
  ["times in .txt", twice(".txt", "f1 1 s 0.00 2.00 go\nf2 1 s 0.00 2.00 on\n"), "times before its text"],
  ["a header with other names", twice(".tsv", "clip\twords\nu1\tgo\n"), "The columns are: clip, words"],
  ["a third column further down", twice(".tsv", "u1\tgo\nu2\ts\ton\n"), "r.tsv:2: the line has more than two columns"],
  ["a Python list", twice(".csv", "text\ngo\n\"['go', 'on']\"\n"), "r.csv:3: the text is a list"],
  ["an empty JSON list", { "t.jsonl": '{"text":"a","hyp":[]}\n' }, '"hyp" is a list'],
  ["NaN for a text", { "t.jsonl": '{"text":"a","hyp":NaN}\n' }, '"hyp" is null or NaN'],
  ["two columns for one side", { "t.csv": "text,reference,hyp\na,a,a\n" }, "Choose one with --ref_column"],
  ["one side only", { "t.csv": "id,text,output\n1,a,a\n" }, "The columns are: id, text, output"],
  ["one file of ids", SCP, "Name the references too"],
  ["a column of no table", { ...SCP, h: HYP_SCP }, "--hyp_column would have no effect", { hypColumn: "x" }],
  ["an id column of no table", { ...SCP, h: HYP_SCP }, "--id_column does not apply", { idColumn: "row" }],
  ["missing rows without ids", { "r.csv": "text\na\nb\n", "h.csv": "text\nb\n" }, "same number", { missing: "skip" }],
  ["an extra hypothesis", { ...SCP, h: "u1 go\nu3 go\n" }, 'h:2: the id "u3" is missing', { missing: "skip" }],
  ["a list that is cut short", { "t.json": '[{"ref":"a","hyp":"a"},\n' }, "t.json:2: the list is not closed"],
  ["an object that is cut short", { "t.json": '[{"ref":"a","hyp":"a"},\n{"ref":"a' }, "t.json:2: the object"],
  ["JSON in Latin-1", { "t.json": Buffer.from('{"ref":"\xe9","hyp":""}', "latin1") }, "not UTF-8"],
  ["gzip that is cut short", { "t.csv.gz": gzipSync("ref,hyp\na,a\n").subarray(0, -4) }, "cut short"],
  ["broken times", twice(".srt", "1\n00:01,000 -> 00:02,000\ngo\n"), "r.srt:2: the cue's times"],
  [
    "a text past the limit",
    twice(".txt", `${"a".repeat(1 << 20)}\n`.repeat(33)),
    "limit of 32 MiB",
    { inputFormat: "text" },
  ],
  ["two files of one name", { "r/a.txt": "a", "h/a.txt": "a", "h/a.srt": cue("a") }, "could be meant as well"],
  ["a file of an unknown kind", { "r/a.txt": "a", "r/b.doc": "b", "h/a.txt": "a" }, "r/b.doc is in no format"],
  [
    "a file without its pair",
    { "r/a.txt": "a", "r/b.txt": "b", "h/a.txt": "a" },
    'r/b.txt: the id "b" is missing from h',
  ],
])("refuses %s", (_, files, message, options) => expect(scored(files, options)).rejects.toThrow(message));

it("gives the same counts in every format, whatever the text holds", async () => {
  const word = fc.constantFrom("a", "é", "中", '"', "\\", "x,y", "}", "{b", "NaN", "7", ";", "x".repeat(30_000));
  const text = fc.array(word, { maxLength: 4 }).map((words) => words.join(" "));
  const rows = fc.array(fc.record({ ref: text.map((each) => `go ${each}`), hyp: text }), {
    minLength: 1,
    maxLength: 6,
  });
  const quoted = (cell: string) => `"${cell.replaceAll('"', '""')}"`;
  const cwd = folderWith();
  await fc.assert(
    fc.asyncProperty(rows, fc.constantFrom("\n", "\r\n"), async (all, end) => {
      const file = (line: (row: any, at: number) => string) => all.map((row, at) => line(row, at) + end).join("");
      const pair = (ending: string, line: (text: string, at: number) => string) => ({
        [`r${ending}`]: file(({ ref }, at) => line(ref, at)),
        [`h${ending}`]: file(({ hyp }, at) => line(hyp, at)),
      });
      const counts = async (files: Files, options = {}) => (await scored(files, options, cwd)).results[0].counts;
      const expected = await counts(pair(".scp", (each, at) => `u${at} ${each}`));
      expect(await counts(pair(".txt", String), { inputFormat: "lines" })).toEqual(expected);
      for (const files of [
        pair(".tsv", (each, at) => `clip ${at}\t${quoted(each)}`),
        { "t.json": JSON.stringify(all, undefined, 1).replaceAll("\n", end) },
        { "t.jsonl": file((row) => JSON.stringify({ id: "same", ...row })) },
        { "t.csv": `ref,hyp${end}${file(({ ref, hyp }) => `${quoted(ref)},${quoted(hyp)}`)}` },
      ]) {
        expect(await counts(files)).toEqual(expected);
      }
    }),
    { seed: 3, numRuns: 25 },
  );
});

it("scores any part of a set as if the rest were cut, or empty", async () => {
  const ids = [...Array(2500).keys()];
  const scp = (kept: number[], text: (id: number) => string) => kept.map((id) => `u${id} ${text(id)}\n`).join("");
  const [ref, hyp] = [(id: number) => "a ".repeat(1 + (id % 5)), (id: number) => "a ".repeat(id % 3)];
  const result = async (r: string, h: string, missing?: string) => {
    const [{ counts, utterances }] = (await scored({ "r.scp": r, "h.scp": h }, { missing })).results;
    return [counts, utterances];
  };
  for (const part of [ids.slice(0, 1000), ids.slice(2400), ids.filter((id) => id % 7 === 0).reverse()]) {
    const filled = scp(ids, (id) => (part.includes(id) ? hyp(id) : ""));
    expect(await result(scp(ids, ref), scp(part, hyp), "skip")).toEqual(await result(scp(part, ref), scp(part, hyp)));
    expect(await result(scp(ids, ref), scp(part, hyp), "empty")).toEqual(await result(scp(ids, ref), filled));
  }
});

it("reads standard input, also for the references of a baseline", () => {
  const cwd = folderWith({ "h.scp": HYP_SCP, "old.scp": SCP["r.scp"] });
  const args = [CLI, "score", "-", "h.scp", "--baseline", "old.scp", "--json"];
  const { stdout } = spawnSync(process.execPath, args, { cwd, env: PLAIN_ENV, input: SCP["r.scp"], encoding: "utf8" });
  expect(JSON.parse(stdout).results[0]).toMatchObject({ value: 25, baseline: { value: 0 } });
});

it("uses an utt2spk beside the files, unless it is another set's", async () => {
  const lines = (text: (at: number) => string) => Array.from({ length: 40 }, (_, at) => `${text(at)}\n`).join("");
  const files = { "r.scp": lines((at) => `u${at} a b`), "h.scp": lines((at) => `u${at} a ${"bc"[at % 2]}`) };
  const unit = async (utt2spk: string) => (await scored({ ...files, utt2spk })).results[0].intervalBy;
  expect(await unit(lines((at) => `u${at} s${at % 20}`))).toBe("speaker");
  expect(await unit(lines((at) => `other${at} s${at % 20}`))).toBe("utterance");
  await expect(unit("u0 s0\n")).rejects.toThrow('"u1" is missing from utt2spk');
});

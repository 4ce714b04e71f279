import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Join } from "../../src/inputs/join.js";
import { InputError } from "../../src/support/errors.js";
import { folderWith, writeFiles } from "../support/files.js";

/** Joins the named files; `m.csv#text` is a manifest's column. */
async function rowsIn(root: string, names: string[], options = {}, batch = 1000) {
  const sources = names.map((name): any => {
    const [file, column] = name.split("#");
    return { format: column ? "manifest" : file.endsWith(".trn") ? "trn" : "scp", path: join(root, file), column };
  });
  const files = await Join.open(sources, { root, ...options });
  try {
    const all: string[][] = [];
    for (let rows = files.read(batch); rows; rows = files.read(batch)) {
      const { ids, columns } = rows;
      all.push(...ids.strings().map((id, row) => [id, ...columns.map((column) => column.at(row))]));
    }
    return Object.assign(
      all,
      options && "attributes" in options ? { speakers: files.utterances().attributes.get("speaker") } : {},
    );
  } finally {
    files.close();
  }
}

const rowsOf = (files, names = Object.keys(files), options = {}) => rowsIn(folderWith(files), names, options);

describe("SCP files", () => {
  const word = fc.constantFrom("a", "007", "été", "中文", "𠮷", "<unk>", "x,y", "\u200b");
  const gap = fc.constantFrom(" ", "\t", "  ", "\u00a0", "\u3000", " \x1f");
  const row = fc.record({
    words: fc.array(word, { maxLength: 5 }),
    lead: fc.option(gap),
    gap,
    trail: fc.option(gap),
    blank: fc.boolean(),
  });

  it("give the same rows in any order, line ending, spacing and batch size", async () => {
    const root = folderWith();
    const file = fc.record({ end: fc.constantFrom("\n", "\r\n", "\r"), mark: fc.boolean(), finalEnd: fc.boolean() });
    const given = fc.array(row, { minLength: 1, maxLength: 12 }).chain((rows) => {
      const order = fc.shuffledSubarray([...rows.keys()], { minLength: rows.length });
      return fc.tuple(fc.constant(rows), order, file, fc.integer({ min: 1, max: 5 }));
    });
    await fc.assert(
      fc.asyncProperty(given, async ([rows, order, { end, mark, finalEnd }, batch]) => {
        const line = (at: number) => {
          const { lead, gap, words, trail, blank } = rows[at];
          return `${blank ? ` ${end}` : ""}${lead ?? ""}é${at}${gap}${words.join(" ")}${trail ?? ""}`;
        };
        const text = (places: number[]) => (mark ? "\ufeff" : "") + places.map(line).join(end) + (finalEnd ? end : "");
        writeFiles(root, { "a.scp": text([...rows.keys()]), "b.scp": text(order) });
        const expected = rows.map(({ words }, at) => [`é${at}`, words.join(" "), words.join(" ")]);
        expect(await rowsIn(root, ["a.scp", "b.scp"], {}, batch)).toEqual(expected);
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it("may hold scores between tabs", async () => {
    expect(await rowsOf({ "a.scp": [1, 2, 3, 4, 5].map((row) => `u${row}\t0.25\t0.75\n`).join("") })).toHaveLength(5);
  });

  it("keep line numbers right where a CRLF falls across two reads", async () => {
    for (const length of [65531, 65532, 65533]) {
      const files = { "a.scp": `u1 ${"x".repeat(length)}\r\nu2 b\r\nu1 c\r\n` };
      await expect(rowsOf(files)).rejects.toThrow('a.scp:3: the id "u1" is repeated');
    }
  });

  it("skip comments and column titles above the first row, and the marks of files joined end to end", async () => {
    const rows = await rowsOf({ "a.scp": "# Test set\nUtt_ID\tText\nu1 a\n\ufeffu2 b\n" });
    expect(rows).toEqual([
      ["u1", "a"],
      ["u2", "b"],
    ]);
  });

  it.each([
    ["Latin-1", Buffer.from("u1 a\nu2 caf\xe9\n", "latin1"), "a.scp:2: the file is not UTF-8"],
    ["UTF-16", Buffer.from("\ufeffu1 a\n", "utf16le"), "a.scp:1: the file is not UTF-8"],
    ["UTF-16 with no mark", Buffer.from("u1 a\n", "utf16le"), "a.scp:1: the file is not UTF-8"],
    ["a conflict further down", "u1 a\n=======\nu2 b\n", "a.scp:2: this is a merge-conflict marker"],
    ["commas after the ids", "u1,go left\nu2,go right\n", "a.scp:1: a comma, semicolon or bar"],
    ["commas below a title", "Results\nu1,go left\nu2,go right\n", "a.scp:1: a comma, semicolon or bar"],
    [
      "a third column under its title",
      "utt_id\tspeaker\ttext\nu1\ts\tgo\n",
      "a.scp:1: the file seems to have more than two columns",
    ],
    [
      "a third column with no title",
      [1, 2, 3, 4, 5].map((row) => `u${row}\ts\tgo left\n`).join(""),
      "more than two columns",
    ],
    ["a duration between tabs", "u1\ts\t4.25\tgo left\n", "more than two columns"],
    ["blank lines only", " \n\n\t\n", "a.scp is empty"],
    [
      "a line past the limit",
      `u1 a\nu2 ${"a".repeat(33 << 20)}`,
      "a.scp:2: the line is longer than the limit of 32 MiB",
    ],
  ])("refuse %s", async (_, content, message) => {
    await expect(rowsOf({ "a.scp": content })).rejects.toThrow(message);
  });

  it.each([
    ["u1 a\nu2 b\nu1 c\n", 'b.scp:3: the id "u1" is repeated'],
    ["u2 a\nu2 b\nu1 c\n", 'b.scp:2: the id "u2" is repeated'],
    ["U1 a\nU2 b\n", "It is there in another letter case"],
    ["Results\nu1 a\nu2 b\n", "remove this line if it is a title"],
    ["", "b.scp is empty"],
  ])("refuse a second file that reads %j", async (content, message) => {
    await expect(rowsOf({ "a.scp": "u1 a\nu2 b\n", "b.scp": content })).rejects.toThrow(message);
  });

  it("keep a stray line's words out of the message for hidden transcripts", async () => {
    const error = await rowsOf({ "a.scp": "u1 a\n", "b.scp": "u1 a\n机密的句子\n" }).catch((thrown) => thrown);
    expect(error.message).toContain("机密");
    expect(error.withoutTranscripts).toBe(
      "b.scp:2: the id on this line is missing from a.scp. Both files need the same ids: add its row to a.scp, or remove this line.",
    );
  });
});

describe("utt2spk", () => {
  const withSpeakers = (text: string) => {
    const root = folderWith({ "a.scp": "u1 a\nu2 b\n", utt2spk: text });
    return rowsIn(root, ["a.scp"], {
      attributes: new Map([["speaker", { format: "scp", path: join(root, "utt2spk") }]]),
    });
  };

  it("may list more utterances, in any order", async () => {
    const { speakers } = (await withSpeakers("u9 s9\nu2 s2\nu1 s1\n")) as any;
    expect([...speakers.ofRow].map((at) => speakers.names[at])).toEqual(["s1", "s2"]);
  });

  it.each([
    ["u1 s1\n", '"u2" is missing from utt2spk'],
    ["u1 s1\nu2\n", "utt2spk:2: the speaker is missing"],
    ["u1 s1\nu2 s1\nu1 s2\n", 'utt2spk:3: the id "u1" is repeated'],
  ])("is refused when it reads %j", (text, message) => expect(withSpeakers(text)).rejects.toThrow(message));
});

describe("manifests and trn files", () => {
  const ROWS = [
    ["007", 'say "hi", then go'],
    ["u2", ""],
  ];

  it.each([
    ["m.jsonl#text", '{"utt_id":"007","id":1,"text":"say \\"hi\\", then go"}\n\n{"text":"","utt_id":"u2"}\n'],
    ["m.json#text", '\ufeff{"ID":"007","Text":"say \\"hi\\", then go"}\r\n{"ID":"u2","Text":" "}'],
    ["m.csv#text", 'id,text\n007,"say ""hi"", then go"\nu2,\n'],
    [
      "m.CSV#text",
      '\ufeffsep=;\r\nTest set, second take;;\r\n;;\r\n"Utt ID";TEXT;\r\n007;"say ""hi"", then go";\r\n;;\r\nu2;;\r\n',
    ],
    ["m.csv#text", 'id,text\n007,"say ""hi"", then go"\n\ufeffid,text\nu2,\n'],
    ["m.tsv#text", 'text\tid\nsay "hi", then go\t007\n\tu2\n'],
    ["m.tsv#text", 'id\ttext\r007\t"say ""hi"", then go"\ru2\t""\r'],
    ["m.trn", ';; a comment\nsay "hi", then go (007)\r\n (u2) \n'],
  ])("%s gives the same rows as a clean file", async (name, content) => {
    expect(await rowsOf({ [name.split("#")[0]]: content }, [name])).toEqual(ROWS);
  });

  it("number their rows from 0 when they have no ids, and give several columns in one pass", async () => {
    const files = { "m.csv": 'text,pred_text\n"a\nb",c\n,\nd,e\n', "h.scp": "1 y\n0 x\n" };
    const rows = await rowsOf(files, ["m.csv#text", "h.scp", "m.csv#pred_text"]);
    expect(rows).toEqual([
      ["0", "a\nb", "x", "c"],
      ["1", "d", "y", "e"],
    ]);
  });

  it("never let a quote in a TSV cell swallow rows", async () => {
    const rows = await rowsOf({ "m.tsv": 'id\ttext\nu1\t"so\nu2\tthen"\n' }, ["m.tsv#text"]);
    expect(rows).toEqual([
      ["u1", '"so'],
      ["u2", 'then"'],
    ]);
  });

  it.each([
    ["m.jsonl#text", '{"text":"a"}\n{"text":null}\n', 'm.jsonl:2: "text" is null'],
    ["m.jsonl#text", '{"text":"a"}\n{"txt":"a"}\n', 'm.jsonl:2: there is no column "text". Did you mean "txt"?'],
    ["m.jsonl#text", '{"id":"a","text":"a"}\n{"text":"a"}\n', "m.jsonl:2: some rows have an id"],
    ["m.jsonl#text", '{"id":12345678901234567890,"text":"a"}\n', "Write it in quotes"],
    ["m.jsonl#text", '[\n{"text":"a"}\n]', "m.jsonl:1: the line is not a JSON object"],
    ["m.csv#text", "id,text\nu1,well, no\n", "m.csv:2: the header has 2 cells and this row has 3"],
    ["m.csv#text", 'id,text\nu1,"open\nu2,b\n', "m.csv:2: a quoted cell is not closed"],
    ["m.csv#text", "id,text,text\nu1,a,b\n", 'two columns are called "text"'],
    ["m.csv#text", "Title\nid;sentence\nu1;a\n", 'm.csv:2: there is no column "text". The columns are: id, sentence'],
    ["m.csv#text", "id,text\n", "m.csv is empty"],
    ["m.xlsx#text", "x", "End it in .jsonl"],
    ["m.trn", "a b (u1)\nc d\n", "m.trn:2: the line does not end in an id"],
  ])("%s is refused when it reads %j", async (name, content, message) => {
    await expect(rowsOf({ [name.split("#")[0]]: content }, [name])).rejects.toThrow(message);
  });
});

it.each(["a.scp", "a.trn", "a.csv#text", "a.tsv#text", "a.jsonl#text"])(
  "any bytes in %s give rows or a clear error",
  async (name) => {
    const root = folderWith();
    const [file] = name.split("#");
    const piece = fc.constantFrom(
      ...'\n\r\t \0",;()#{}é\ufeff\u3000',
      "u1",
      "u2",
      "id",
      "text",
      "=======",
      '{"text":"a"}',
      " (u3)\n",
      "id,text\n",
    );
    const bytes = fc.array(
      fc.oneof(
        { arbitrary: piece.map((text) => Buffer.from(text)), weight: 60 },
        { arbitrary: fc.uint8Array({ maxLength: 2 }), weight: 1 },
      ),
      { maxLength: 20 },
    );
    let read = 0;
    await fc.assert(
      fc.asyncProperty(bytes, async (pieces) => {
        writeFiles(root, { [file]: Buffer.concat(pieces) });
        const rows = await rowsIn(root, [name], {}, 2).catch((error) => error);
        if (Array.isArray(rows)) read += Number(new Set(rows.map(([id]) => id)).size === rows.length);
        else
          expect([rows instanceof InputError, rows.message.includes(file), rows.message.includes("undefined")]).toEqual(
            [true, true, false],
          );
      }),
      { seed: 2, numRuns: Number(process.env.FUZZ_RUNS ?? 600) },
    );
    expect(read).toBeGreaterThan(0);
  },
);

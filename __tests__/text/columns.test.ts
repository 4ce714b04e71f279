import fc from "fast-check";
import { expect, it } from "vitest";
import { mix } from "../../src/text/bytes.js";
import { foldAsciiCase } from "../../src/text/case.js";
import { TextColumn } from "../../src/text/column.js";
import { StringTable } from "../../src/text/string-table.js";
import { survey } from "../../src/text/survey.js";
import { tidy } from "../../src/text/tidy.js";

const texts = fc.array(
  fc.string({ unit: fc.constantFrom(..."aZ@[` \t\x1f\x7f!é\u0301\u00a0\u3000中𠮷\u1100\u1161\ufeff") }),
);

it("tidies, counts and folds bytes as the string functions would", () => {
  fc.assert(
    fc.property(texts, (rows) => {
      const column = TextColumn.from(rows);
      const words = rows.map((text) =>
        text
          .replaceAll("\x1f", " ")
          .normalize()
          .split(/[ \t\u00a0\u3000]/)
          .filter(Boolean),
      );
      const tidied = survey(tidy(column).column);
      expect(tidied.column.strings()).toEqual(words.map((row) => row.join(" ")));
      expect([...tidied.words]).toEqual(words.map((row) => row.length));
      expect([...tidied.characters]).toEqual(words.map((row) => [...row.join(" ")].length));
      expect(foldAsciiCase(column).strings()).toEqual(rows.map((text) => text.replaceAll("Z", "z")));
    }),
    { seed: 3, numRuns: 500 },
  );
});

it("keeps apart two words with the same hash", () => {
  // A change in the first four bytes is undone by the next four.
  const word = (first: number) => {
    const view = new DataView(new ArrayBuffer(16));
    view.setInt32(0, first, true);
    view.setInt32(4, mix(8, first) ^ 0x61616161, true);
    return view;
  };
  const hashOf = (view: DataView) => mix(mix(8, view.getInt32(0, true)), view.getInt32(4, true));
  const [one, other] = [word(0x61616161), word(0x62626262)];
  expect(hashOf(one)).toBe(hashOf(other));
  const table = new StringTable();
  expect([one, other, one, other].map((view) => table.add(view, 0, 8))).toEqual([0, 1, 0, 1]);
});

it("numbers strings as a Map would, while it grows", () => {
  const table = new StringTable();
  const strings = Array.from({ length: 5000 }, (_, at) => `é${(at * 7919) % 3001}`.repeat(at % 3));
  const distinct = [...new Set(strings)];
  expect(strings.map((text) => table.at(table.addText(text)))).toEqual(strings);
  expect(distinct.map((text) => table.findText(text))).toEqual([...distinct.keys()]);
  expect(table.findText("absent")).toBe(-1);
});

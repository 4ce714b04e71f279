import fc from "fast-check";
import { expect, it } from "vitest";
import { mix } from "../../src/text/bytes.js";
import { foldAsciiCase } from "../../src/text/case.js";
import { TextColumn } from "../../src/text/column.js";
import { isSurelyComposed } from "../../src/text/composition.js";
import { StringTable } from "../../src/text/string-table.js";
import { survey } from "../../src/text/survey.js";
import { tidy, tidyText } from "../../src/text/tidy.js";
import { CharacterTokeniser, Tokens, WordTokeniser } from "../../src/text/tokens.js";
import { Vocabulary } from "../../src/text/vocabulary.js";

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

it("surveys a row that is like another as it would by itself", () => {
  const unit = fc.constantFrom(..."a  é\u0301\u0323\u0316\u00a0न\u0921\u093c\u094d\u0cbf\u0cc6\u0cd5中𠮷\u1100\u1161");
  const [shared, own] = [fc.string({ unit, maxLength: 4 }), fc.string({ unit, maxLength: 2 })];
  const rows = fc.sample(fc.tuple(shared, own, own, shared), { seed: 4, numRuns: 60_000 });
  const refs = TextColumn.from(rows.map(([start, middle, , end]) => start + middle + end));
  const texts = rows.map(([start, , middle, end]) => start + middle + end);
  const [beside, alone] = [survey(TextColumn.from(texts), refs), survey(TextColumn.from(texts))];
  expect([beside.words, beside.characters, beside.digests].join()).toBe(
    [alone.words, alone.characters, alone.digests].join(),
  );
  const tidied = tidy(beside.column).column.strings();
  expect(texts.filter((text, row) => tidied[row] !== tidyText(text))).toEqual([]);
});

it("cuts text of any mix of scripts into its code points, and counts its tokens", () => {
  const [characters, words, tokens] = [new CharacterTokeniser(), new WordTokeniser(), new Tokens()];
  const word = fc.string({ unit: fc.constantFrom(..."ab,éन中𠮷"), minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(fc.array(word), fc.string({ unit: fc.constantFrom(..."a 中") }), (parts, after) => {
      const text = parts.join(" ");
      const [column, end] = [TextColumn.from([text + after]), Buffer.byteLength(text)];
      characters.read(column, 0, end, tokens);
      expect(String.fromCodePoint(...tokens.ids.subarray(0, tokens.length))).toBe(text);
      expect([characters.count(column, 0, end), words.count(column, 0, end)]).toEqual([tokens.length, parts.length]);
    }),
    { seed: 5, numRuns: 500 },
  );
});

it("finds strings in their order, out of it and many at once", () => {
  const strings = Array.from({ length: 300 }, (_, at) => `u${at}`);
  const table = new StringTable();
  const all = TextColumn.from(strings);
  for (let row = 0; row < all.length; row++) table.addNew(all.view, all.starts[row], all.ends[row]);
  const asked = TextColumn.from(["u3", "u70", "u7", "none", "u299", "u0"]);
  let last = -1;
  const found = Array.from(asked.starts, (start, row) => {
    last = table.findOnward(last + 1, asked.view, start, asked.ends[row]);
    return last;
  });
  expect(found).toEqual([3, 70, 7, -1, 299, 0]);
  expect([...table.findEach(asked)]).toEqual(found);
  expect([table.precedes(10, 2), table.precedes(2, 10), table.precedes(1, 10)]).toEqual([true, false, true]);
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

it("tells a repeated string, whether or not the strings come sorted", () => {
  const strings = fc.array(fc.string({ unit: fc.constantFrom("0", "1", "é"), maxLength: 6 }), { maxLength: 12 });
  const orders = [
    undefined,
    (a, b) => (a < b ? -1 : 1),
    (a, b) => Buffer.byteLength(a) - Buffer.byteLength(b) || (a < b ? -1 : 1),
  ];
  fc.assert(
    fc.property(strings, strings, fc.constantFrom(...orders), (first, rest, order) => {
      const all = [...(order ? first.toSorted(order) : first), ...rest];
      const { view, starts, ends } = TextColumn.from(all);
      const table = new StringTable();
      expect(all.map((_, at) => table.addNew(view, starts[at], ends[at]))).toEqual(
        all.map((text, at) => all.indexOf(text) === at),
      );
      expect([...new Set(all)].map((text) => table.findText(text))).toEqual([...Array(table.size).keys()]);
    }),
    { seed: 8, numRuns: 500 },
  );
});

it("gives each word its own id, at any length and through cache collisions", () => {
  const word = fc.string({
    unit: fc.constantFrom("a", "!", "\0", "\x01", "é"),
    minLength: 1,
    maxLength: 20,
    size: "max",
  });
  const words = fc.sample(word, { seed: 9, numRuns: 60_000 });
  const column = TextColumn.from([words.join(" ")]);
  const [vocabulary, ids] = [new Vocabulary(), new Int32Array(words.length)];
  expect(vocabulary.read(column, 0, column.ends[0], ids)).toBe(words.length);
  expect(Array.from(ids, (id) => vocabulary.words.at(id))).toEqual(words);
  expect(vocabulary.words.size).toBe(new Set(words).size);
});

it("never takes text for NFC that is not", () => {
  const all = Array.from({ length: 0x1e000 }, (_, point) => String.fromCodePoint(point).toWellFormed());
  const composed = all.filter((character) => character.normalize("NFD") !== character);
  const parts = [...new Set(composed.flatMap((character) => [...character.normalize("NFD")]))];
  const marks = fc.constantFrom(...all.filter((character) => /\p{M}/u.test(character) && character.length === 1));
  const unit = fc.oneof(
    marks,
    fc.constantFrom(...parts),
    fc.constantFrom(...composed.filter((character) => character < "\u3100")),
  );
  const texts = [
    ...composed.flatMap((character) => {
      const [first, ...rest] = character.normalize("NFD");
      const last = rest.pop() ?? "";
      return [
        character,
        character.normalize("NFD"),
        (first + rest.join("")).normalize() + last,
        `${first}\u0316${last}`,
        `${character}\u0323`,
      ];
    }),
    "\u0921\u093c\u094d",
    "\u0e17\u0e38\u0e48",
    ...fc.sample(fc.string({ unit, maxLength: 4 }), { seed: 10, numRuns: 50_000 }),
  ];
  const { view, starts, ends } = TextColumn.from(texts);
  const passed = texts.filter((_, row) => isSurelyComposed(view, starts[row], ends[row]));
  expect(passed.filter((text) => text.normalize() !== text)).toEqual([]);
  expect(passed).toEqual(expect.arrayContaining(["é", "한", "\u0cca", "\u0921\u093c\u094d", "\u0e17\u0e38\u0e48"]));
});

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { InputError } from "../../../src/support/errors.js";
import { loadLibrary } from "../../../src/text/pieces/library.js";
import { loadPieceModel } from "../../../src/text/pieces/model.js";
import { folderWith } from "../../support/files.js";
import { FUZZED, loadFixture, modelPath } from "./models.js";

const bytesOf = (name: string) => readFileSync(modelPath(name));
const loadBytes = (content: string | Uint8Array) =>
  loadPieceModel(join(folderWith({ file: content }), "file"), "data/bpe.model");

describe("encode", () => {
  // The expected pieces are those of sentencepiece 0.2.1 for Python.
  it.each([
    ["abc", "a x c", "▁a ▁x ▁c"],
    ["abc", "", ""],
    ["abc", "   ", ""],
    ["unigram", "set a timer<sc>now", "▁se t ▁a ▁timer <sc> n ow"],
    ["unigram", "  the   ЖЖ😀 x ", "▁the ▁ ЖЖ😀 ▁ x"],
    ["spanning", "what is the time in the morning", "▁what ▁is ▁the ▁t im e ▁in ▁the▁m or n ing"],
    ["spanning", "\ufeffЖЖЖЖЖЖЖЖЖЖ", "▁ \ufeffЖЖЖЖЖЖЖЖЖЖ"],
    ["rules", "cab cafe\u0301!", "▁c x ▁c a f e"],
    ["rules", "q uiet\xa0now", "▁ q u i et ▁n o w"],
    ["rules", "ж", "▁ <0xD0> <0xB6>"],
  ])("%s: %j", async (name, text, pieces) => {
    expect((await loadFixture(name)).encode(text)).toBe(pieces);
  });

  it.each(["abc", "unigram", "rules"])("%s: gives word by word what the library gives for the line", async (name) => {
    const [model, library] = await Promise.all([loadFixture(name), loadLibrary(bytesOf(name))]);
    expect(FUZZED.filter((text) => model.encode(text) !== library?.(text))).toEqual([]);
  });

  it.each(["abc", "spanning"])("%s: reads a lone surrogate as U+FFFD and keeps what follows", async (name) => {
    expect((await loadFixture(name)).encode("\ud83da")).toBe("▁ \ufffd a");
  });

  it("takes a million tokens in one line, spaced or not", async () => {
    const model = await loadFixture("abc");
    expect(model.encode("a b ".repeat(500_000)) === "▁a ▁b ".repeat(500_000).trimEnd()).toBe(true);
    expect(model.encode("ab".repeat(500_000)) === `▁${"a b ".repeat(500_000).trimEnd()}`).toBe(true);
  });

  it("stays right when there are more words than the cache holds", async () => {
    const model = await loadFixture("abc");
    const words = Array.from({ length: 100_000 }, (_, index) => `${index}`.padStart(80, "0"));
    const wrong = [...words, ...words].filter((word) => model.encode(`a ${word}`) !== `▁a ▁ ${word}`);
    expect(wrong).toEqual([]);
  });

  it("frees the library's memory after each line", async () => {
    const instantiate = vi.spyOn(WebAssembly, "instantiate");
    onTestFinished(() => instantiate.mockRestore());
    const model = await loadFixture("spanning");
    const { instance } = await instantiate.mock.results[0].value;
    const memory: any = Object.values(instance.exports).find((value) => value instanceof WebAssembly.Memory);
    const size = memory.buffer.byteLength;
    const line = "😀".repeat(100);
    for (let sent = 0; sent < size; sent += 400) model.encode(line);
    expect(memory.buffer.byteLength).toBe(size);
  });
});

it("knows the pieces of the vocabulary, and not unknown text", async () => {
  const [unigram, rules] = await Promise.all([loadFixture("unigram"), loadFixture("rules")]);
  expect(["▁the", "<sc>", "Ж", "<unk>", "<s>"].filter(unigram.knows)).toEqual(["▁the", "<sc>"]);
  expect(rules.knows("<0xD0>")).toBe(true);
});

describe("a file that is not a whole model", () => {
  it.each([
    ["", /is empty\. Copy or train it again/],
    [
      "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 2504\n",
      /LFS pointer, not the file\. Run `git lfs pull`/,
    ],
    ["<unk>\t0\n<s>\t0\n▁a\t-1.5\n", /is a \.vocab file.*Set bpemodel to the \.model file/],
    ["\ufeff<unk>\t0\r\n<s>\t0\r\n", /is a \.vocab file/],
    ["<!doctype html>", /another kind of file.*Set bpemodel/],
  ])("is refused: %j", async (content, message) => {
    const error = await loadBytes(content).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toContain("data/bpe.model");
    expect(error.message).toMatch(message);
  });

  it("is refused when missing, or a folder", async () => {
    const folder = folderWith();
    await expect(loadPieceModel(join(folder, "none"), "a.model")).rejects.toThrow(/a\.model does not exist\. Set bpe/);
    await expect(loadPieceModel(folder, "data")).rejects.toThrow(/data is a folder/);
  });

  it("is refused when cut at any length", async () => {
    const bytes = bytesOf("abc");
    for (let length = 1; length < bytes.length; length++) {
      await expect(loadBytes(bytes.subarray(0, length)), `${length} bytes`).rejects.toThrow(/is cut short/);
    }
  });

  it("is refused when its line endings were converted", async () => {
    const converted = Buffer.from(bytesOf("unigram").toString("latin1").replaceAll("\n", "\r\n"), "latin1");
    await expect(loadBytes(converted)).rejects.toThrow(/damaged/);
  });

  it("is refused, with nothing printed, when it fails its own self-test", async () => {
    const warn = vi.spyOn(console, "warn");
    onTestFinished(() => warn.mockRestore());
    const bytes = bytesOf("self-test");
    await loadBytes(bytes);
    bytes[bytes.length - 1] = "#".charCodeAt(0);
    await expect(loadBytes(bytes)).rejects.toThrow(/damaged/);
    expect(warn).not.toHaveBeenCalled();
  });
});

it("leaves the process with its own crash handlers, even one added during a load", async () => {
  const handlers = () => [...process.listeners("unhandledRejection"), ...process.listeners("uncaughtException")];
  const before = handlers();
  const own = () => {};
  onTestFinished(() => void process.off("uncaughtException", own));
  const loads = Promise.all([loadLibrary(bytesOf("abc")), loadLibrary(bytesOf("rules")), loadLibrary(Buffer.of(1))]);
  await new Promise(setImmediate);
  process.on("uncaughtException", own);
  await loads;
  expect(handlers()).toEqual([...before, own]);
});

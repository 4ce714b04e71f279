import { join } from "node:path";
import fc from "fast-check";
import { PROJECT } from "../../support/shared.js";
import { loadEncoder } from "./encoder.js";

export const modelPath = (name: string) => join(PROJECT, "__tests__", "fixtures", "models", `${name}.model`);
export const loadFixture = (name: string) => loadEncoder(modelPath(name), `${name}.model`);

// Runs of "l" and "o" have splits that tie but for rounding.
const PLAIN = [..."abelot    ", "ll", "lll", "ooo", "the ", "in the morning", "q u", "ж", "😀", "的"];
const ODD = [..."▁\t\0\x01\ufeff\u200b\u3000\xa0\u0301é¨ｆﬁｶﾞ，A!", "<sc>", "<s>", "<unk>", "<0x41>", "жжжжжжжжж"];

function linesOf(parts: string[], count: number, minLength: number, maxLength: number) {
  const line = fc.array(fc.constantFrom(...parts), { minLength, maxLength, size: "max" });
  return fc.sample(line, { seed: 1, numRuns: count }).map((chosen) => chosen.join(""));
}

/** Short lines with every oddity, and long plain ones, where the line's score grows enough to change a split. */
export const FUZZED = [...linesOf([...PLAIN, ...ODD], 1000, 0, 10), ...linesOf(PLAIN, 10, 500, 3000)];

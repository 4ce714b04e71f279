import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, it } from "vitest";
import { CtmWER } from "../../src/metrics/meetings/ctm-wer.js";
import { DER } from "../../src/metrics/meetings/der.js";
import { randomFrom } from "../align/pairs.js";
import { folderWith, writeFiles } from "../support/files.js";
import { PROJECT, peer } from "../support/shared.js";
import { measured, scoreFiles } from "./support.js";

it.skipIf(!peer("python"))("DER gives pyannote's seconds on made-up recordings", async () => {
  const random = randomFrom(1);
  const cases = Array.from({ length: 400 }, (_, at) => {
    // On a coarse grid turns touch and have no length. There a speaker never overlaps themself, as tied pairings would then differ.
    const isCoarse = at % 2 === 0;
    const time = (most: number) => (isCoarse ? random(2 * most) / 2 : random(1000 * most) / 1000);
    const turns = () =>
      Array.from({ length: random(5) }, (_, speaker) => {
        let end = 0;
        return Array.from({ length: 1 + random(4) }, () => {
          const start = isCoarse ? end + time(4) : time(20);
          end = start + time(5);
          return { start, end, speaker: `s${speaker}` };
        });
      }).flat();
    const uem = Array.from({ length: random(4) }, () => time(20)).map((start) => [start, start + 1 + time(8)]);
    return { ref: turns(), hyp: turns(), uem, collar: [0, 0.25, 1][random(3)], skip_overlap: random(3) === 0 };
  });
  const script = join(PROJECT, "__tests__", "meetings", "pyannote_der.py");
  const answers = JSON.parse(
    execFileSync(peer("python"), [script], { input: JSON.stringify(cases), encoding: "utf8" }),
  );
  const folder = folderWith();
  for (const [at, { ref, hyp, uem, ...options }] of cases.entries()) {
    writeFiles(folder, { "a.uem": uem.map(([start, end]) => `rec 1 ${start} ${end}\n`).join("") });
    const { columns } = await measured(
      new DER({ ...options, uem: uem.length ? join(folder, "a.uem") : null }),
      ref,
      hyp,
    );
    expect([columns.scored, columns.missed, columns.false_alarm, columns.confusion], JSON.stringify(cases[at])).toEqual(
      answers[at].map((seconds: number) => expect.closeTo(seconds, 6)),
    );
  }
});

/** Recordings with every kind of markup on both sides, and words that lie just on a segment's end. */
function markedUpFiles(count: number) {
  const random = randomFrom(2);
  const word = () => ["a", "b", "ab", "BA", "abb", "(a)", "(ab)", "a-", "-b", "(a-)", "b;tag"][random(11)];
  const words = (most: number) => Array.from({ length: 1 + random(most) }, word);
  const branches = () => Array.from({ length: 2 + random(2) }, () => (random(4) === 0 ? ["@"] : words(2)));
  const [stm, ctm]: string[][] = [[], []];
  for (let at = 0; at < count; at++) {
    const id = `r${String(at).padStart(3, "0")}`;
    for (let segment = 0, start = 0; segment < 3; segment++, start += 1 + random(9)) {
      const parts = Array.from({ length: random(6) }, () =>
        random(4)
          ? word()
          : `{ ${branches()
              .map((branch) => branch.join(" "))
              .join(" / ")} }`,
      );
      const text = segment > 0 && random(8) === 0 ? "IGNORE_TIME_SEGMENT_IN_SCORING" : parts.join(" ");
      stm.push(`${id} A ${id} ${start / 10} ${(start + 1 + random(12)) / 10} <o> ${text}\n`);
    }
    for (let left = 1 + random(12), start = 0; left > 0; left--, start += 1 + random(2)) {
      const line = (text: string) => `${id} a ${start / 10} 0.2 ${text}\n`;
      const mark = (name: string) => `${id} a * * <${name}>\n`;
      const group = () =>
        branches()
          .map((branch) => branch.map(line).join(""))
          .join(mark("ALT"));
      ctm.push(random(6) ? line(word()) : mark("ALT_BEGIN") + group() + mark("ALT_END"));
    }
  }
  return { "ref.stm": stm.join(""), "hyp.ctm": ctm.join("") };
}

it.skipIf(!peer("sclite")).for([[], ["-D"], ["-F"], ["-D", "-F"]])(
  "the WER of a CTM is sclite's, with %j",
  async (flags) => {
    const cwd = folderWith(markedUpFiles(300));
    const args = ["-r", "ref.stm", "stm", "-h", "hyp.ctm", "ctm", ...flags, "-o", "rsum", "stdout"];
    const table = execFileSync(peer("sclite"), args, { cwd, encoding: "utf8" });
    const expected = Array.from(
      table.matchAll(/\| *(r\d+) *\|[^|]*\| *(\d+) +(\d+) +(\d+) +(\d+)/g),
      ([, id, ...counts]) => [id, ...counts.map(Number)],
    );
    const metric = new CtmWER({ optional_words: flags.includes("-D"), fragments: flags.includes("-F") });
    const rows = Object.entries<any>(await scoreFiles(metric, join(cwd, "ref.stm"), join(cwd, "hyp.ctm")));
    expect(rows.map(([id, row]) => [id, row.hits, row.substitutions, row.deletions, row.insertions])).toEqual(expected);
  },
);

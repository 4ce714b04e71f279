import { appendFileSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const PROJECT = fileURLToPath(new URL("..", import.meta.url));
export const SHARED = join(PROJECT, "..", "shared");
/** Generated inputs are kept here between runs. */
export const SCRATCH = join(tmpdir(), "speech-measure-bench");

export type Pair = [ref: string, hyp: string];
export type Form = "scp" | "shuffled" | "trn" | "jsonl" | "csv";

/** A seeded source of whole numbers below a limit. */
export function seeded(seed: number): (limit: number) => number {
  let state = seed;
  return (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
}

/** The pairs of these test sets of the shared corpora, but for those with an empty side. */
export function corpus(...testSets: string[]): Pair[] {
  const texts = (path: string): string[] =>
    readFileSync(path, "utf8")
      .trimEnd()
      .split("\n")
      .map((line) => line.split(/\s+/).slice(1).join(" ").trim().normalize());
  return testSets.flatMap((testSet) => {
    const [refs, hyps] = ["ref.scp", "hyp.scp"].map((name) => texts(join(SHARED, "corpora", testSet, name)));
    return refs.map((ref, row): Pair => [ref, hyps[row]]).filter(([ref, hyp]) => ref !== "" && hyp !== "");
  });
}

/** Real pairs, drawn at random. Three words of the corpus in front of both sides make each one new. */
export function* enlarged(pairs: Pair[], count: number, gap = " "): Generator<Pair> {
  const below = seeded(1);
  const words = [...new Set(pairs.flatMap(([ref]) => ref.split(gap)))].filter((word) => word.trim() !== "");
  for (let row = 0; row < count; row++) {
    const opening = [row % words.length, Math.floor(row / words.length) % words.length, below(words.length)]
      .map((at) => words[at] + gap)
      .join("");
    const [ref, hyp] = pairs[below(pairs.length)];
    yield [opening + ref, opening + hyp];
  }
}

function linesOf(form: Form, id: string, [ref, hyp]: Pair): Record<string, string> {
  const quoted = (text: string): string => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  if (form === "trn") return { "ref.trn": `${ref} (${id})`, "hyp.trn": `${hyp} (${id})` };
  if (form === "jsonl")
    return { "pairs.jsonl": JSON.stringify({ utt_id: id, duration: 4.2, text: ref, pred_text: hyp }) };
  if (form === "csv") return { "pairs.csv": [id, quoted(ref), quoted(hyp)].join(",") };
  return { "ref.scp": `${id} ${ref}`, "hyp.scp": `${id} ${hyp}` };
}

export function writeAll(folder: string, files: Record<string, string>): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** A folder that is filled on first use. */
function kept(name: string, fill: (folder: string) => void): string {
  const folder = join(SCRATCH, name);
  if (existsSync(folder)) return folder;
  const partial = `${folder}.partial`;
  rmSync(partial, { recursive: true, force: true });
  fill(partial);
  renameSync(partial, folder);
  return folder;
}

export const writtenOnce = (name: string, files: () => Record<string, string>): string =>
  kept(name, (folder) => writeAll(folder, files()));

/** An inference directory with one test set, `test`. */
export const inferenceDir = (name: string, pairs: () => Iterable<Pair>, form: Form = "scp", firstRow = 0): string =>
  kept(name, (folder) => writePairs(join(folder, "test"), pairs(), form, firstRow));

function writePairs(folder: string, pairs: Iterable<Pair>, form: Form, firstRow: number): void {
  mkdirSync(folder, { recursive: true });
  const files = new Map<string, string[]>(form === "csv" ? [["pairs.csv", ["utt_id,text,pred_text"]]] : []);
  const flush = (): void => {
    for (const [file, lines] of files)
      appendFileSync(
        join(folder, file),
        lines
          .splice(0)
          .map((line) => `${line}\n`)
          .join(""),
      );
  };
  let row = firstRow;
  for (const pair of pairs) {
    for (const [file, line] of Object.entries(linesOf(form, `utt-${String(row).padStart(10, "0")}`, pair))) {
      if (!files.has(file)) files.set(file, []);
      files.get(file)?.push(line);
    }
    if (++row % 50_000 === 0 && form !== "shuffled") flush();
  }
  const hyps = form === "shuffled" ? (files.get("hyp.scp") ?? []) : [];
  const below = seeded(2);
  for (let at = hyps.length - 1; at > 0; at--) {
    const other = below(at + 1);
    [hyps[at], hyps[other]] = [hyps[other], hyps[at]];
  }
  flush();
}

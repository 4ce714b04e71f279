// The same pairs in each format that no peer reads, scored by WER alone so that reading counts for most.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { enlarged, type Pair, SCRATCH, writtenOnce } from "./data.js";
import { CLI, english, many, OUT, type Race, type Workload, workload } from "./workloads.js";

const ROWS = 300_000;

const scoring = (...files: string[]): Race => ({
  ours: [CLI, "score", ...files, "--metrics", "wer", "--no_alignments", "--output_dir", OUT],
});

function written(name: string, files: (pairs: Pair[]) => Record<string, string>, ...names: string[]): Race {
  const folder = writtenOnce(`format-${name}`, () => files([...enlarged(english(), ROWS)]));
  return scoring(...names.map((file) => join(folder, file)));
}

function twoFiles(ending: string, line: (text: string, row: number) => string): Race {
  const side = (pairs: Pair[], at: number): string => pairs.map((pair, row) => `${line(pair[at], row)}\n`).join("");
  const names = ["ref", "hyp"].map((name) => `${name}.${ending}`);
  return written(ending, (pairs) => ({ [names[0]]: side(pairs, 0), [names[1]]: side(pairs, 1) }), ...names);
}

function gzipped(): Race {
  const path = join(SCRATCH, "pairs.jsonl.gz");
  writeFileSync(path, gzipSync(readFileSync(join(many(ROWS, "jsonl"), "test", "pairs.jsonl"))));
  return scoring(path);
}

const asList = (pairs: Pair[]): Record<string, string> => ({
  "pairs.json": JSON.stringify(pairs.map(([ref, hyp], id) => ({ id, ref, hyp }))),
});

/** About ten hours of speech, as one text and as a cue for each utterance. */
function subtitled(all: Pair[]): Record<string, string> {
  const pairs = all.slice(0, 5000);
  const clock = (cue: number): string => `${new Date(7000 * cue).toISOString().slice(11, 19)},000`;
  return {
    "ref.txt": pairs.map(([ref]) => ref).join("\n"),
    "hyp.srt": pairs.map(([, hyp], cue) => `${cue + 1}\n${clock(cue)} --> ${clock(cue + 1)}\n${hyp}\n`).join("\n"),
  };
}

export const FORMAT_WORKLOADS: Workload[] = Object.entries({
  "two SCP files": () => scoring(...["ref.scp", "hyp.scp"].map((name) => join(many(ROWS), "test", name))),
  "two files of plain lines": () => {
    const { ours } = twoFiles("txt", (text) => text);
    return { ours: [...ours, "--input_format", "lines"] };
  },
  "two files of id, tab and text": () => twoFiles("tsv", (text, row) => `u${row}\t${text}`),
  "one CSV table": () => scoring(join(many(ROWS, "csv"), "test", "pairs.csv")),
  "one JSON Lines table": () => scoring(join(many(ROWS, "jsonl"), "test", "pairs.jsonl")),
  "the same as gzip": gzipped,
  "one JSON list on a single line": () => written("json", asList, "pairs.json"),
  "one text against 5,000 subtitles": () => written("srt", subtitled, "ref.txt", "hyp.srt"),
}).map(([name, prepare]) => workload(`Format: ${name}`, undefined, prepare));

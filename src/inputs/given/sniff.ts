import { InputError } from "../../support/errors.js";
import { SPACE, strip } from "../../text/whitespace.js";
import { presentIn, USUAL_COLUMNS } from "../column-names.js";
import { LineReader } from "../lines.js";
import { isPreamble } from "../scp.js";

// The rule for a file whose ending says nothing. docs/inputs.md states it.

const SAMPLE_LINES = 200;
/** Sentences do not start with this many different words in a row. */
const TOO_MANY_TO_DIFFER = 50;
/** No test needs more of a line than its two ends. */
const END_LENGTH = 500;
const GAP = new RegExp(`[${SPACE}]`);
const ID = /^(?=.*(?:[\d_]|\.(?:wav|flac|mp3|ogg|opus|m4a)$))[\w.:@+/\\#=~()[\]-]+$/i;
const TRN_ENDING = /\(([^()]+)\)$/;

/** Forms whose structure would count as correct words, with the flag that reads each. */
const LOOKALIKES: [pattern: RegExp, what: string, remedy: string][] = [
  [/^\{\s*"/, "be JSON", "Pass --input_format jsonl, or json"],
  [
    /^(?:\S+\s+){1,3}\d+\.\d+\s+\d+\.\d+(?:\s|$)|^[[(]?\d+:\d\d/,
    "have times before its text",
    "Remove them, or name its format with --input_format",
  ],
  [/^[\w./-]*\d[\w./-]*[,;|](?!\d{3}\b)\S/, "be comma-separated", "Add a header, and pass --input_format csv"],
];

/** The top of a file, without blank lines and comments. */
export class Sample {
  readonly lines: string[];
  readonly firstWords: string[];
  /** Whether column titles stand above its lines. */
  readonly hasTitles: boolean;
  private readonly raw: string[];

  constructor(
    path: string,
    readonly shownAs: string,
  ) {
    const all = new LineReader(path, shownAs)
      .closing((file) => file.read(SAMPLE_LINES).text.strings())
      .map((line) => (line.length > 2 * END_LENGTH ? line.slice(0, END_LENGTH) + line.slice(-END_LENGTH) : line))
      .filter((line) => strip(line) !== "" && !line.startsWith(";;"));
    const first = all.findIndex((line) => !isPreamble(strip(line)));
    this.raw = first < 0 ? [] : all.slice(first);
    this.hasTitles = all.slice(0, Math.max(0, first)).some((line) => !strip(line).startsWith("#"));
    this.lines = this.raw.map(strip);
    this.firstWords = this.lines.map((line) => line.split(GAP, 1)[0]);
  }

  get firstWordsDiffer(): boolean {
    return new Set(this.firstWords).size === this.lines.length;
  }

  private share(test: (line: string, at: number) => boolean): number {
    return this.lines.filter(test).length / this.lines.length;
  }

  refusal(finding: string, remedy: string): InputError {
    return new InputError(`${this.shownAs}: cannot tell how to read it: ${finding}. ${remedy}.`);
  }

  /** For a file with tabs: whether it is ids and texts with no header. */
  isHeaderless(hasUsualName: boolean): boolean {
    const [first, second] = this.lines.map((line) => line.split("\t").map(strip));
    const isId = (cells: string[] | undefined): boolean => /\d/.test(cells?.[0] ?? "");
    if (this.hasTitles || first === undefined) return false;
    if (isId(first) && first.length === 2) return presentIn(first, USUAL_COLUMNS).length === 0;
    return !hasUsualName && (isId(first) || (first.length <= 2 && !isId(second)));
  }

  /** The format that the file shows by itself. Undefined for words with no sign of ids. */
  format(): string | undefined {
    const { lines, firstWords } = this;
    if (lines.length === 0) return undefined;
    if (lines.some((line) => /\d\s*-->\s*\d/.test(line))) {
      throw this.refusal("it seems to be subtitles", "Pass --input_format srt, or vtt");
    }
    if (/^(?:\[\s*\{|[[{]$)/.test(lines[0])) throw this.refusal("it seems to be JSON", "Pass --input_format json");
    const ids = this.share((_, at) => ID.test(firstWords[at]));
    const trn = this.share((line) => {
      const [, id] = TRN_ENDING.exec(line) ?? [];
      // In `u1 hello (laughs)`, the id is the first word.
      return id !== undefined && (ids < 1 || /\d/.test(id));
    });
    if (trn === 1) return "trn";
    const tabs = this.share((line, at) => this.raw[at].includes("\t") || !GAP.test(line));
    const hasTabs = lines.some((line) => line.includes("\t"));
    if (hasTabs && tabs === 1) return "tsv";
    for (const [pattern, what, remedy] of LOOKALIKES) {
      if (this.share((line) => pattern.test(line)) > 0.5) throw this.refusal(`it seems to ${what}`, remedy);
    }
    const names = lines[0].replaceAll('"', "").split(/[,;|]/);
    if (presentIn(names, USUAL_COLUMNS).length >= Math.min(2, names.length) && (names.length > 1 || lines.length > 1)) {
      throw this.refusal("its first line seems to name columns", "Pass --input_format csv, or lines");
    }
    if (ids === 1 && (this.firstWordsDiffer || firstWords.some((word) => /\D/.test(word)))) return "scp";
    if (this.hasTitles) return "scp";
    if (trn >= 0.5) throw this.refusal("not every line ends in (id)", "Mend the others, or pass --input_format lines");
    if (hasTabs && tabs >= 0.5) throw this.refusal("not every line has a tab", "Pass --input_format tsv, scp or lines");
    if (ids >= 0.5) throw this.eitherWay();
    return undefined;
  }

  eitherWay(): InputError {
    return this.refusal(
      "the first word of each line may be an id or a word",
      "Pass --input_format scp if they are ids, lines for one text a line, or text if the whole file is one",
    );
  }

  /** Whether this file and another could be joined on their first words. */
  couldShareIdsWith(other: Sample): boolean {
    if (!this.firstWordsDiffer || !other.firstWordsDiffer || !(this.share((line) => GAP.test(line)) > 0.5))
      return false;
    const own = new Set(this.firstWords);
    return own.size >= TOO_MANY_TO_DIFFER || other.share((_, at) => own.has(other.firstWords[at])) > 0.5;
  }
}

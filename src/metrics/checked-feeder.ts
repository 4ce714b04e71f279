import type { Rows } from "../inputs/join.js";
import { InputError } from "../support/errors.js";
import { plural } from "../support/numbers.js";
import type { TextColumn } from "../text/column.js";
import { digestsOf } from "../text/tidy.js";
import { Feeder } from "./feeder.js";
import type { Doubt } from "./metric.js";
import type { BatchRecord } from "./sink.js";

/** NIST's reference for a stretch that is not to be scored. */
const IGNORED = "ignore_time_segment_in_scoring";
/** The tally of such references. */
const IGNORED_ROWS = "ignoredRows";

const [CLOSE_LIST, CLOSE_BRACE, OPEN_BRACE] = Buffer.from("]}{");
/** As JSON or Python writes a list or a mapping, perhaps after its name. `[noise]` is neither. */
const LIST =
  /^(?:\w+\s*[=:]\s*)?(?:\[\s*(?:["'].*["']|\{.*\}|-?\d+(?:\s*,\s*-?\d+)+)\s*\]|\{\s*["']\w+["']\s*:.*\})$|^\w+=\[\]$/s;
const ALTERNATION = /(?:^|\s)\{\s[^{}/]*\/[^{}]*\}/;

function firstList(column: TextColumn): number {
  const { bytes, ends, length } = column;
  for (let row = 0; row < length; row++) {
    const last = bytes[ends[row] - 1];
    if ((last === CLOSE_LIST || last === CLOSE_BRACE) && LIST.test(column.at(row))) return row;
  }
  return -1;
}

function firstAlternation(column: TextColumn): number {
  const span = column.span();
  const bytes = span ? column.bytes.subarray(...span) : column.packed().bytes;
  return bytes.includes(OPEN_BRACE) ? column.strings().findIndex((text) => ALTERNATION.test(text)) : -1;
}

/** The rows of a column of references that are not to be scored, each with an empty text to take its place. */
export function ignoredRows(column: TextColumn): Map<number, string> {
  const { bytes, starts, ends, length } = column;
  const rows = new Map<number, string>();
  for (let row = 0; row < length; row++) {
    const mayBe = ends[row] - starts[row] === IGNORED.length && bytes[starts[row] + 6] === IGNORED.charCodeAt(6);
    if (mayBe && column.at(row).toLowerCase() === IGNORED) rows.set(row, "");
  }
  return rows;
}

export function doubtsOfIgnored(tallies: Readonly<Record<string, number>>): Doubt[] {
  const count = tallies[IGNORED_ROWS] ?? 0;
  return count > 0 ? [{ message: `nothing is scored in ${plural(count, "utterance")} marked ${IGNORED}.` }] : [];
}

/** Keeps from a metric of speech what is written among the words but is none: a list, alternatives, a mark to ignore. */
export class CheckedFeeder extends Feeder {
  override measure(rows: Rows): BatchRecord {
    const { metric, plan } = this;
    const protocol = metric.rowProtocol();
    const texts = metric.inputs.flatMap(({ name, kind, role }) =>
      kind === "text" && Object.hasOwn(plan.inputs, name) ? { name, role, ...plan.inputs[name] } : [],
    );
    // A custom metric may well take a list as its text.
    if (!protocol?.alignmentUnit && !protocol?.settings?.clean_types) return super.measure(rows);
    const scoring = protocol.settings?.scoring;
    for (const { role, column, file } of texts) {
      const refuse = (find: (column: TextColumn) => number, reason: string): void => {
        const row = rows.columns[column].derive(find, find);
        if (row >= 0) throw new InputError(`${file}:${rows.lines[column][row]}: ${reason}`);
      };
      refuse(firstList, "the text is a list or a mapping, whose signs would be scored. Write the words alone.");
      if (role === "reference" && scoring !== undefined && scoring !== "sclite") {
        refuse(
          firstAlternation,
          "{ a / b } gives alternatives, which only sclite's rules read. Pass --scoring sclite.",
        );
      }
    }
    const [ref, hyp] = ["ref", "hyp"].map((input) => texts.find(({ name }) => name === input)?.column);
    const ignored = scoring === "standard" && ref !== undefined && rows.columns[ref].derive(ignoredRows, ignoredRows);
    if (!ignored || ignored.size === 0 || hyp === undefined) return super.measure(rows);
    const columns = rows.columns.map((column, at) => (at === ref || at === hyp ? column.with(ignored) : column));
    const record = super.measure({ ...rows, columns });
    // The references' digests are those of the emptied rows, so results that scored the mark as a word are not compared.
    const digests = { ...record.digests, hyp: digestsOf(rows.columns[hyp]) };
    return { ...record, digests, tallies: { ...record.tallies, [IGNORED_ROWS]: ignored.size } };
  }
}

import type { Rows } from "../inputs/join.js";
import { InputError } from "../support/errors.js";
import { own } from "../support/records.js";
import type { TextColumn } from "../text/column.js";
import { Feeder } from "./feeder.js";
import type { BatchRecord } from "./sink.js";

const [CLOSE_LIST, CLOSE_BRACE, OPEN_BRACE] = Buffer.from("]}{");
/** As JSON or Python writes a list or a mapping, perhaps after its name. `[noise]` is neither. */
const LIST =
  /^(?:\w+\s*[=:]\s*)?(?:\[\s*(?:["'].*["']|\{.*\}|-?\d[\d.e-]*(?:\s*,\s*-?\d[\d.e-]*)+)\s*\]|\{\s*["']\w+["']\s*:.*\})$|^\w+=\[\]$/s;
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

/** Refuses to score as words what only structures them: a list, or alternatives that the rules do not read. */
export class CheckedFeeder extends Feeder {
  override measure(rows: Rows): BatchRecord {
    const { alignmentUnit, settings } = this.metric.rowProtocol() ?? {};
    // Only a metric that aligns or cleans its text surely takes words. Another may well want a list.
    const inputs = alignmentUnit || settings?.clean_types ? this.metric.inputs : [];
    for (const { name, kind, role } of inputs) {
      const input = own(this.plan.inputs, name);
      // Any further input, such as keywords, may be a list.
      if (kind !== "text" || !input || (name !== "ref" && name !== "hyp")) continue;
      const refuse = (find: (column: TextColumn) => number, reason: string): void => {
        const row = rows.columns[input.column].derive(find, find);
        if (row >= 0) throw new InputError(`${input.file}:${rows.lines[input.column][row]}: ${reason}`);
      };
      refuse(firstList, "the text is a list or a mapping, whose signs would be scored. Write the words alone.");
      if (role === "reference" && settings?.scoring !== undefined && settings.scoring !== "sclite") {
        refuse(
          firstAlternation,
          "{ a / b } gives alternatives, which only sclite's rules read. Pass --scoring sclite.",
        );
      }
    }
    return super.measure(rows);
  }
}

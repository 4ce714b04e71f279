import { isDecimal } from "../../support/decimal.js";
import type { LineReader } from "../lines.js";
import { BLANKS, endAfter, Records } from "./records.js";
import { type MarkedSegment, type Session, Sessions } from "./session.js";

const MARKER = /^<ALT(?:_BEGIN|_END)?>$/i;
const NO_CONFIDENCE = /^(?:<?NA>?|nan|-?inf|-)$/i;

type Word = Required<Pick<MarkedSegment, "start" | "end" | "channel" | "words" | "midpoint">>;

/** The lines from an `<ALT_BEGIN>` on. */
interface Group {
  id: string;
  channel: string;
  line: number;
  branches: Word[][];
}

function wordOf(fields: string[], records: Records): Word {
  if (fields.length > 5 && !isDecimal(fields[5]) && !NO_CONFIDENCE.test(fields[5])) {
    throw records.refusal("the sixth field is not a confidence, and a line can have only one word");
  }
  const start = records.time(fields[2], "start");
  const duration = records.duration(fields[3]);
  const end = endAfter(start, duration);
  return { start, end, channel: fields[1], words: fields[4], midpoint: start + duration / 2 };
}

function segmentOf({ channel, branches }: Group, records: Records): MarkedSegment {
  const words = branches.flat();
  if (words.length === 0) throw records.refusal("these alternatives have no word with a time");
  return {
    start: words.reduce((first, { start }) => Math.min(first, start), Infinity),
    end: words.reduce((last, { end }) => Math.max(last, end), -Infinity),
    channel,
    alternatives: branches.map((branch) => branch.map((word) => word.words).join(" ") || "@"),
    midpoint: words.reduce((last, { midpoint }) => Math.max(last, midpoint), -Infinity),
  };
}

/** Reads NIST's time-marked words. Each word is a segment, and so is each group of alternatives. */
export function parseCtm(file: LineReader): Session[] {
  const records = new Records(file, "Write each CTM line as `recording channel start duration word`.", /^;;/);
  const sessions = new Sessions();
  let group: Group | undefined;
  const unclosed = ({ line }: Group): Error =>
    file.refusal(line, "this <ALT_BEGIN> is not closed. Add an <ALT_END> after its last alternative.");
  for (let text = records.next(); text !== ""; text = records.next()) {
    const fields = text.split(BLANKS);
    if (fields.length < 5) throw records.refusal("the line has fewer than 5 fields");
    const [id, channel, start, , word] = fields;
    const marker = MARKER.test(word) ? word.toUpperCase() : undefined;
    if (group === undefined) {
      if (marker === undefined) sessions.add(id, records.line, wordOf(fields, records));
      else if (marker === "<ALT_BEGIN>") group = { id, channel, line: records.line, branches: [[]] };
      else throw file.refusal(records.line, `this ${marker} has no <ALT_BEGIN> before it. Add one.`);
    } else if (marker === "<ALT_BEGIN>" || id !== group.id || channel !== group.channel) throw unclosed(group);
    else if (marker === "<ALT>") group.branches.push([]);
    else if (marker === "<ALT_END>") {
      sessions.add(id, group.line, segmentOf(group, records));
      group = undefined;
    } else if (word !== "@" || start !== "*") group.branches.at(-1)?.push(wordOf(fields, records));
  }
  if (group) throw unclosed(group);
  return sessions.sorted();
}

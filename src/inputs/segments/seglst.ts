import { messageOf } from "../../support/errors.js";
import type { LineReader } from "../lines.js";
import { Records, singleBlanks } from "./records.js";
import { type MarkedSegment, type Session, Sessions } from "./session.js";

const REMEDY = "Write SegLST as a JSON list of {session_id, speaker, start_time, end_time, words}.";
/** The file is parsed as one string. */
const MAX_BYTES = 256 << 20;

type Line = [text: string, number: number];

function parseList(lines: Line[], file: LineReader): unknown[] {
  let list: unknown;
  try {
    list = JSON.parse(lines.map(([text]) => text).join("\n"));
  } catch (error) {
    // The parser's own message quotes the text, and does not always give a position.
    let left = Number(/at position (\d+)/.exec(messageOf(error))?.[1] ?? Number.NaN);
    const place = lines.find(([text]) => {
      left -= text.length + 1;
      return left < 0;
    });
    const reason = place ? "the JSON is malformed here" : "the JSON that starts here is malformed or cut short";
    throw file.refusal((place ?? lines[0])[1], `${reason}. ${REMEDY}`);
  }
  if (Array.isArray(list)) return list;
  throw file.refusal(lines[0][1], `the file is not a list. ${REMEDY}`);
}

/** The line on which each object of a well-formed list starts. */
function linesOfObjects(lines: Line[]): number[] {
  const starts: number[] = [];
  let depth = 0;
  for (const [text, number] of lines) {
    for (const [brace] of text
      .replace(/\\./g, "")
      .replace(/"[^"]*"/g, "")
      .matchAll(/[{}]/g)) {
      if (brace === "}") depth--;
      else if (depth++ === 0) starts.push(number);
    }
  }
  return starts;
}

function nameOf(value: unknown, key: string, records: Records): string | undefined {
  if (value === undefined || value === null) return undefined;
  const name = typeof value === "string" || Number.isSafeInteger(value) ? String(value).trim() : "";
  if (name === "" || /[\n\r]/.test(name)) throw records.refusal(`"${key}" is neither a name nor a whole number`);
  return name;
}

function segmentOf(item: Record<string, unknown>, records: Records): MarkedSegment {
  const { start_time: from, end_time: to, words } = item;
  if (words !== undefined && typeof words !== "string") throw records.refusal('"words" is not text');
  const start = (from ?? to ?? undefined) === undefined ? undefined : records.time(from, "start");
  return {
    start,
    end: start === undefined ? undefined : records.end(to, start),
    channel: nameOf(item.channel, "channel", records),
    speaker: nameOf(item.speaker, "speaker", records),
    words: words && singleBlanks(words.trim()),
  };
}

/** Reads the segment lists of CHiME and meeteval. A session without times keeps the file's order. */
export function parseSeglst(file: LineReader): Session[] {
  const lines: Line[] = [];
  const records = new Records(file, REMEDY);
  for (let text = records.next(); text !== ""; text = records.next()) {
    if (file.bytesRead > MAX_BYTES) {
      throw file.refusal(
        records.line,
        `the file is over the limit of ${MAX_BYTES >> 20} MiB for SegLST. Save it as STM.`,
      );
    }
    lines.push([text, records.line]);
  }
  if (lines.length === 0) return [];
  const list = parseList(lines, file);
  const starts = linesOfObjects(lines);
  const sessions = new Sessions();
  const hasTimes = new Map<string, boolean>();
  for (const [at, item] of (list as Record<string, unknown>[]).entries()) {
    records.line = starts[at] ?? starts.at(-1) ?? lines[0][1];
    const id = nameOf(item?.session_id, "session_id", records);
    if (id === undefined) throw records.refusal(`item ${at + 1} has no "session_id"`);
    const segment = segmentOf(item, records);
    const isTimed = segment.start !== undefined;
    if (hasTimes.get(id) === !isTimed) throw records.refusal("only some segments of this session have times");
    hasTimes.set(id, isTimed);
    sessions.add(id, records.line, segment);
  }
  return sessions.sorted();
}

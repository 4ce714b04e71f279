import type { LineReader } from "../lines.js";
import { Records, singleBlanks } from "./records.js";
import { type Session, Sessions } from "./session.js";

const FIELDS = /^([^ ]+) ([^ ]+) ([^ ]+) ([^ ]+) ([^ ]+)(?: (<[^ ]*>))?(?: |$)/;

/** Reads NIST's segment time marks. */
export function parseStm(file: LineReader): Session[] {
  const records = new Records(file, "Write each STM line as `recording channel speaker start end words`.", /^;;/);
  const sessions = new Sessions();
  for (let line = records.next(); line !== ""; line = records.next()) {
    const text = singleBlanks(line);
    const fields = FIELDS.exec(text);
    if (!fields) throw records.refusal("the line has fewer than 5 fields");
    const start = records.time(fields[4], "start");
    sessions.add(fields[1], records.line, {
      start,
      end: records.end(fields[5], start),
      channel: fields[2],
      speaker: fields[3],
      label: fields[6],
      words: text.slice(fields[0].length),
    });
  }
  return sessions.sorted();
}

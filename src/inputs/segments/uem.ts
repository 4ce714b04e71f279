import type { LineReader } from "../lines.js";
import { BLANKS, Records } from "./records.js";
import { type Session, Sessions } from "./session.js";

/** Reads NIST's evaluation map: the parts of each recording that are scored. */
export function parseUem(file: LineReader): Session[] {
  const records = new Records(file, "Write each UEM line as `recording channel start end`.", /^[;#]/);
  const sessions = new Sessions();
  for (let text = records.next(); text !== ""; text = records.next()) {
    const fields = text.split(BLANKS);
    if (fields.length !== 4) throw records.refusal("the line does not have 4 fields");
    const start = records.time(fields[2], "start");
    sessions.add(fields[0], records.line, { start, end: records.end(fields[3], start), channel: fields[1] });
  }
  return sessions.sorted();
}

import { isDecimal } from "../../support/decimal.js";
import type { LineReader } from "../lines.js";
import { BLANKS, endAfter, Records } from "./records.js";
import { byStart, byText, type MarkedSegment, type Session, Sessions, TIMED_TYPES } from "./session.js";

const UNUSED_TYPES = ["SPKR-INFO", "NON-SPEECH", "NO_RT_METADATA"];
const NOT_GIVEN = /^<?NA>?$/i;

function turnOf(fields: string[], records: Records): MarkedSegment {
  const confidence = fields[8] ?? "<NA>";
  if (fields.length > 10 || !(confidence === "<NA>" || NOT_GIVEN.test(confidence) || isDecimal(confidence))) {
    throw records.refusal("there is more text after the speaker, whose name can have no space");
  }
  if (fields[7] === "<NA>") throw records.refusal("the eighth field names no speaker");
  const start = records.time(fields[3], "start");
  return { start, end: endAfter(start, records.duration(fields[4])), channel: fields[2], speaker: fields[7] };
}

/** A star marks a time as estimated, and a point in time has no duration. */
function markOf(type: string, fields: string[], records: Records): MarkedSegment {
  const start = records.time(fields[3].replace("*", ""), "start");
  const duration = NOT_GIVEN.test(fields[4]) ? 0 : records.duration(fields[4].replace("*", ""));
  return { start, end: endAfter(start, duration), channel: fields[2], type };
}

/** Reads NIST's rich transcription time marks. */
export function parseRttm(file: LineReader): Session[] {
  const form = "SPEAKER recording channel start duration <NA> <NA> speaker <NA> <NA>";
  const records = new Records(file, `Write each RTTM line as \`${form}\`.`, /^[;#]/);
  const sessions = new Sessions();
  for (let text = records.next(); text !== ""; text = records.next()) {
    const fields = text.split(BLANKS);
    if (fields.length < 8) throw records.refusal("the line has fewer than 8 fields");
    const type = fields[0] === "SPEAKER" ? fields[0] : fields[0].toUpperCase();
    if (type === "SPEAKER") sessions.add(fields[1], records.line, turnOf(fields, records));
    else if (TIMED_TYPES.includes(type)) sessions.add(fields[1], records.line, markOf(type, fields, records));
    else if (!UNUSED_TYPES.includes(type)) throw records.refusal("the first field is no type of RTTM record");
  }
  // No rule depends on the order of the lines.
  return sessions.sorted(
    (a, b) => byStart(a, b) || Number(a.end) - Number(b.end) || byText(a.speaker, b.speaker) || byText(a.type, b.type),
  );
}

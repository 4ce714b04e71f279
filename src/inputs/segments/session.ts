import type { LineReader } from "../lines.js";

/** One line of a time-marked file, in seconds. Each format fills in what it has. */
export interface MarkedSegment {
  /** Only SegLST may leave the times out. */
  start?: number;
  end?: number;
  channel?: string;
  speaker?: string;
  words?: string;
  /** An STM line's sixth field, if that is in angle brackets. */
  label?: string;
  /** What places a CTM word in a reference segment. For alternatives, the latest. */
  midpoint?: number;
  /** In place of `words`, where a CTM offers several. */
  alternatives?: string[];
  /** The type of an RTTM record that is no speaker's turn, such as NOSCORE. */
  type?: string;
}

/** The other RTTM records whose times md-eval reads, to choose what it scores. */
export const TIMED_TYPES = ["NOSCORE", "NON-LEX", "LEXEME", "SEGMENT", "SU", "EDIT", "FILLER", "IP", "CB", "A/P"];

/** All that a file says of one recording. */
export interface Session {
  id: string;
  /** Where the file first names it. */
  line: number;
  segments: MarkedSegment[];
}

/** Reads a whole file, which need not be sorted. */
export type SessionParser = (file: LineReader) => Session[];

type Order = (a: MarkedSegment, b: MarkedSegment) => number;

export const byText = (a = "", b = ""): number => (a < b ? -1 : a > b ? 1 : 0);

/** Segments of one channel that start together stay in the file's order, since meeteval and sclite go by it. */
export const byStart: Order = (a, b) =>
  a.start === undefined || b.start === undefined ? 0 : a.start - b.start || byText(a.channel, b.channel);

/** Groups segments by recording, in an order that does not depend on the file's. */
export class Sessions {
  private readonly byId = new Map<string, Session>();

  add(id: string, line: number, segment: MarkedSegment): void {
    const session = this.byId.get(id);
    if (session) session.segments.push(segment);
    else this.byId.set(id, { id, line, segments: [segment] });
  }

  sorted(order: Order = byStart): Session[] {
    const sessions = [...this.byId.values()].sort((a, b) => byText(a.id, b.id));
    for (const { segments } of sessions) segments.sort(order);
    return sessions;
  }
}

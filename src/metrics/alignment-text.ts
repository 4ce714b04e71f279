import { DELETION, editAt, INSERTION, kindOf, positionOf } from "../align/edits.js";
import { ByteWriter } from "../text/byte-writer.js";
import { codePointAt, copyBytes, countHigh, decode, HIGH_BITS, sequenceLength, spacesIn } from "../text/bytes.js";
import { isControl, printable, widthOf } from "../text/display.js";
import type { Alignment, Span } from "./alignment.js";

/** With the five columns of "REF: ", lines stay within 120. */
const WIDTH = 115;
const LABEL_BYTES = 5;
const NEWLINE = 10;
const SPACE = 32;
const STAR = 42;
const MARKS = Buffer.from(" SDI");
/** Stands after the last edit, so that the hits before it reach the end. */
const NO_EDIT = editAt(1 << 27, 0);
/** Little-endian "=== " and " ===". */
const HEADING_START = 0x203d3d3d;
const HEADING_END = 0x3d3d3d20;

/** Whether four bytes are all printable ASCII. */
const arePlain = (word: number): boolean => (((word - 0x20202020) | (word + 0x01010101) | word) & HIGH_BITS) === 0;

/** A stretch of whole tokens. */
class Stretch {
  start = 0;
  end = 0;
  tokens = 0;
  width = 0;
  hasControl = false;

  /** Takes up to `most` tokens from `start`, as far as they fit in `room` columns, but at least one. */
  measure({ bytes, view, end }: Span, start: number, gap: number, most: number, room: number): void {
    let at = start;
    let tokens = 0;
    // Plain text is passed four bytes at a time, as far as the token before the last that could be taken.
    for (const last = Math.min(end, start + room) - 4; at < last; at += 4) {
      const word = view.getInt32(at, true);
      const passed = tokens + (gap > 0 ? countHigh(spacesIn(word)) : 4);
      if (passed >= most || !arePlain(word)) break;
      tokens = passed;
    }
    if (gap > 0) while (at > start && bytes[at - 1] !== SPACE) at--;
    let width = at - start;
    this.start = start;
    this.end = at - gap;
    this.width = width - gap;
    this.hasControl = false;
    do {
      do {
        const lead = bytes[at];
        if (lead >= SPACE && lead < 0x7f) {
          width++;
          at++;
        } else {
          const codePoint = codePointAt(bytes, at);
          this.hasControl ||= isControl(codePoint);
          width += widthOf(codePoint);
          at += sequenceLength(lead);
        }
      } while (gap > 0 && at < end && bytes[at] !== SPACE);
      if (width > room && tokens > 0) break;
      tokens++;
      this.end = at;
      this.width = width;
      at += gap;
      width += gap;
    } while (tokens < most && at < end);
    this.tokens = tokens;
  }
}

function lineWith(label: string): ByteWriter {
  const line = new ByteWriter(1024);
  line.text(label);
  return line;
}

/** Writes a column: `padding` times the filler, then the stretch, if there is one. */
function put(line: ByteWriter, gap: number, padding: number, filler: number, text: Span, stretch?: Stretch): void {
  line.reserve(gap + padding + (stretch ? stretch.end - stretch.start : 0));
  const { bytes } = line;
  let { length } = line;
  bytes[length] = SPACE;
  length += gap;
  for (let left = padding; left > 0; left--) bytes[length++] = filler;
  line.length = length;
  if (stretch === undefined) return;
  if (stretch.hasControl) line.text(printable(decode(text.bytes, stretch.start, stretch.end)));
  else line.length = copyBytes(text.view, stretch.start, stretch.end, line.view, length);
}

/** Lays alignments out as `REF:`, `HYP:` and mark lines whose columns line up on a terminal. */
export class AlignmentText {
  readonly out = new ByteWriter(1 << 18);
  private readonly lines = [lineWith("REF: "), lineWith("HYP: "), lineWith("     ")];
  private readonly inRef = new Stretch();
  private readonly inHyp = new Stretch();

  add({ id, ref, hyp, unit, edits }: Alignment): void {
    const { inRef, inHyp, lines } = this;
    const refLine = lines[0];
    const hypLine = lines[1];
    const marks = lines[2];
    const gap = unit === "word" ? 1 : 0;
    let refAt = ref.start;
    let hypAt = hyp.start;
    let position = 0;
    let used = 0;
    this.writeHeading(id);
    for (let index = 0; index < edits.count || refAt < ref.end; ) {
      const edit = index < edits.count ? edits.list[index] : NO_EDIT;
      const hits = refAt < ref.end ? positionOf(edit) - position : 0;
      const kind = hits > 0 ? 0 : kindOf(edit);
      const before = refLine.length > LABEL_BYTES ? gap : 0;
      const room = WIDTH - used - before;
      if (kind !== INSERTION) inRef.measure(ref, refAt, gap, hits, room);
      const hasOwnHyp = kind !== 0 && kind !== DELETION;
      if (hasOwnHyp) inHyp.measure(hyp, hypAt, gap, 1, room);
      const refWidth = kind === INSERTION ? 0 : inRef.width;
      const hypWidth = hasOwnHyp ? inHyp.width : kind === 0 ? refWidth : 0;
      const width = Math.max(refWidth, hypWidth, kind === 0 ? 0 : 1);
      if (width > room && used > 0) {
        this.endBlock();
        used = 0;
        continue;
      }
      used += before + width;
      put(
        refLine,
        before,
        width - refWidth,
        kind === INSERTION ? STAR : SPACE,
        ref,
        kind === INSERTION ? undefined : inRef,
      );
      put(
        hypLine,
        before,
        width - hypWidth,
        kind === DELETION ? STAR : SPACE,
        hasOwnHyp ? hyp : ref,
        hasOwnHyp ? inHyp : kind === 0 ? inRef : undefined,
      );
      if (kind === 0) hypAt += inRef.end + gap - refAt;
      else {
        put(marks, 0, LABEL_BYTES + used - marks.length, SPACE, ref);
        marks.bytes[marks.length - 1] = MARKS[kind];
        index++;
      }
      if (hasOwnHyp) hypAt = inHyp.end + gap;
      if (kind === INSERTION) continue;
      refAt = inRef.end + gap;
      position += inRef.tokens;
    }
    this.endBlock();
  }

  private writeHeading(id: Span): void {
    const { out, inRef } = this;
    out.int32(HEADING_START);
    inRef.measure(id, id.start, 0, id.end - id.start, 1 << 28);
    put(out, 0, 0, SPACE, id, inRef);
    out.int32(HEADING_END);
    out.byte(NEWLINE);
  }

  private endBlock(): void {
    const { out, lines } = this;
    out.reserve(lines[0].length + lines[1].length + lines[2].length + 4);
    for (let at = 0; at < 3; at++) {
      const line = lines[at];
      if (line.length === LABEL_BYTES) continue;
      out.length = copyBytes(line.view, 0, line.length, out.view, out.length);
      out.bytes[out.length++] = NEWLINE;
      line.length = LABEL_BYTES;
    }
    out.bytes[out.length++] = NEWLINE;
  }
}

import { DELETION, INSERTION, kindOf, positionOf } from "../align/edits.js";
import { ByteWriter } from "../text/byte-writer.js";
import { codePointAt, decode, sequenceLength } from "../text/bytes.js";
import { isControl, printable, widthOf } from "../text/display.js";
import { type Alignment, emptySpan, type Span } from "./alignment.js";

/** With the five columns of "REF: ", lines stay within 120. */
const WIDTH = 115;
const NEWLINE = 10;
const SPACE = 32;
const STAR = 42;
const MARKS = Buffer.from(" SDI");
const [REF_LABEL, HYP_LABEL, MARK_LABEL, HEADING_START, HEADING_END] = [
  "REF: ",
  "HYP: ",
  "     ",
  "=== ",
  " ===\n",
].map((text) => {
  const writer = new ByteWriter(16);
  writer.text(text);
  return writer;
});

/** A place in one side's text, and the line that is being written for that side. */
class Side {
  readonly line = new ByteWriter();
  private text = emptySpan();
  private isWords = false;
  at = 0;
  /** The token that `peek` found at `at`. */
  end = 0;
  width = 0;
  hasControl = false;

  start(text: Span, isWords: boolean): void {
    this.text = text;
    this.isWords = isWords;
    this.at = text.start;
  }

  peek(): void {
    const { bytes, end } = this.text;
    let { at } = this;
    let width = 0;
    this.hasControl = false;
    do {
      const lead = bytes[at];
      if (lead >= SPACE && lead < 0x7f) {
        width++;
        at++;
        continue;
      }
      const codePoint = codePointAt(bytes, at);
      this.hasControl ||= isControl(codePoint);
      width += widthOf(codePoint);
      at += sequenceLength(lead);
    } while (this.isWords && at < end && bytes[at] !== SPACE);
    this.end = at;
    this.width = width;
  }

  /** Writes the token that `peek` found, right-aligned, and moves past it. */
  take(columnWidth: number): void {
    if (columnWidth > this.width) this.line.repeat(SPACE, columnWidth - this.width);
    if (this.hasControl) this.line.text(printable(decode(this.text.bytes, this.at, this.end)));
    else this.line.copy(this.text.view, this.at, this.end);
    this.at = this.isWords ? this.end + 1 : this.end;
  }

  /** Writes the next `count` bytes as they are, and moves past them. */
  takeBytes(count: number): void {
    this.line.copy(this.text.view, this.at, this.at + count);
    this.at += this.isWords ? count + 1 : count;
  }
}

/** Lays alignments out as `REF:`, `HYP:` and mark lines whose columns line up on a terminal. */
export class AlignmentText {
  readonly out = new ByteWriter(1 << 16);
  private readonly ref = new Side();
  private readonly hyp = new Side();
  private readonly marks = new ByteWriter();
  /** The columns taken on the current line. */
  private used = 0;
  private gap = 0;

  add({ id, ref, hyp, unit, edits }: Alignment): void {
    this.writeHeading(id);
    this.gap = unit === "word" ? 1 : 0;
    this.ref.start(ref, unit === "word");
    this.hyp.start(hyp, unit === "word");
    let position = 0;
    for (let index = 0; index < edits.count; index++) {
      const edit = edits.list[index];
      this.writeHits(ref, positionOf(edit) - position);
      this.writeError(kindOf(edit));
      position = positionOf(edit) + (kindOf(edit) === INSERTION ? 0 : 1);
    }
    this.writeHits(ref, ref.end - ref.start);
    this.endBlock();
  }

  private writeHeading({ bytes, view, start, end }: Span): void {
    let isPlain = true;
    for (let at = start; at < end; at++) isPlain &&= bytes[at] >= SPACE && bytes[at] < 0x7f;
    this.out.append(HEADING_START);
    if (isPlain) this.out.copy(view, start, end);
    else this.out.text(printable(decode(bytes, start, end)));
    this.out.append(HEADING_END);
  }

  /** Writes up to `count` hits. */
  private writeHits(text: Span, count: number): void {
    const { ref, hyp } = this;
    for (let left = count; left > 0 && ref.at < text.end; left--) {
      left -= this.writePlainHits(text, left);
      if (left === 0 || ref.at >= text.end) return;
      ref.peek();
      hyp.peek();
      this.openColumn(ref.width);
      ref.take(0);
      hyp.take(0);
    }
  }

  /** Copies in one go the hits that are printable ASCII and fit on the line. Returns how many they were. */
  private writePlainHits({ bytes, end }: Span, most: number): number {
    const start = this.ref.at;
    const limit = Math.min(end, start + WIDTH - this.used - (this.ref.line.length > 0 ? this.gap : 0));
    let at = start;
    let taken = 0;
    let length = 0;
    if (this.gap === 0) {
      for (const last = Math.min(limit, start + most); at < last && bytes[at] >= SPACE && bytes[at] < 0x7f; ) at++;
      taken = length = at - start;
    } else {
      for (; at <= limit && taken < most; at++) {
        const byte = at === end ? SPACE : bytes[at];
        if (byte > SPACE && byte < 0x7f) continue;
        if (byte !== SPACE) break;
        taken++;
        length = at - start;
      }
    }
    if (taken === 0) return 0;
    this.openColumn(length);
    this.ref.takeBytes(length);
    this.hyp.takeBytes(length);
    return taken;
  }

  private writeError(kind: number): void {
    const { ref, hyp, marks } = this;
    if (kind !== INSERTION) ref.peek();
    if (kind !== DELETION) hyp.peek();
    const width = Math.max(1, kind === INSERTION ? 0 : ref.width, kind === DELETION ? 0 : hyp.width);
    this.openColumn(width);
    if (kind === INSERTION) ref.line.repeat(STAR, width);
    else ref.take(width);
    if (kind === DELETION) hyp.line.repeat(STAR, width);
    else hyp.take(width);
    marks.repeat(SPACE, this.used - 1 - marks.length);
    marks.byte(MARKS[kind]);
  }

  private openColumn(width: number): void {
    if (this.used > 0 && width > 0 && this.used + this.gap + width > WIDTH) this.endBlock();
    if (this.gap > 0 && this.ref.line.length > 0) {
      this.ref.line.byte(SPACE);
      this.hyp.line.byte(SPACE);
      this.used++;
    }
    this.used += width;
  }

  private endBlock(): void {
    this.writeLine(REF_LABEL, this.ref.line);
    this.writeLine(HYP_LABEL, this.hyp.line);
    if (this.marks.length > 0) this.writeLine(MARK_LABEL, this.marks);
    this.out.byte(NEWLINE);
    this.used = 0;
  }

  private writeLine(label: ByteWriter, line: ByteWriter): void {
    this.out.append(label);
    this.out.append(line);
    this.out.byte(NEWLINE);
    line.length = 0;
  }
}

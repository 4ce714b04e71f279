import { strip } from "../text/whitespace.js";
import type { LineReader } from "./lines.js";
import { linesOf, wholeReader } from "./whole-text.js";

const TIME = /(?:\d+:)?\d{1,2}:\d{1,2}(?:[.,]\d{1,3})?/.source;
const TIMING = new RegExp(`^${TIME}\\s*-->\\s*${TIME}(?:\\s|$)`);
const BROKEN_TIMING = new RegExp(`-->|^${TIME}\\s*[-–—]+>\\s*${TIME}`);
const VTT_ASIDE = /^(?:WEBVTT|NOTE|STYLE|REGION)(?:\s|$)/;
/** The tags of the two formats and no others, since `<unk>` is a word. A ruby's reading goes with its tag. */
const MARKUP =
  /<rt>[^<]*|<\/?(?:[ibuscv]|font|lang|ruby|rt)(?:[.\s][^<>]{0,200})?>|<[\d:.]{5,20}>|\{\\[^{}]{0,200}\}/gi;
const ENTITIES: Record<string, string> = {
  amp: "&",
  lt: "<",
  gt: ">",
  quot: '"',
  apos: "'",
  nbsp: " ",
  lrm: "",
  rlm: "",
};

function character(entity: string, name: string): string {
  if (!name.startsWith("#")) return Object.hasOwn(ENTITIES, name) ? ENTITIES[name] : entity;
  const code = Number(`0${name.slice(1)}`);
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code) : entity;
}

const spoken = (text: string): string =>
  strip(
    text
      .replace(/<br ?\/?>/gi, " ")
      .replace(MARKUP, "")
      .replace(/&(#?\w{1,8});/g, character),
  );

/** The words of an SRT or WebVTT file's cues, in the file's order. */
function* cueTexts(file: LineReader): Generator<string> {
  let isVtt: boolean | undefined;
  let hasCue = false;
  let inAside = false;
  let previous = -1;
  /** The line before this one. It names a cue, and is no text, if the times follow. */
  let held: { text: string; mayNameCue: boolean } | undefined;
  for (const [text, line] of linesOf(file)) {
    const startsBlock = line > previous + 1;
    previous = line;
    isVtt ??= text.startsWith("WEBVTT");
    const isTiming = TIMING.test(text);
    if (held && !(isTiming && held.mayNameCue)) yield spoken(held.text);
    held = undefined;
    if (startsBlock || isTiming) inAside = isVtt && VTT_ASIDE.test(text);
    if (isTiming) hasCue = true;
    else if (BROKEN_TIMING.test(text)) {
      throw file.refusal(line, "the cue's times cannot be read. Write them as 00:00:01,000 --> 00:00:02,500.");
    } else if (hasCue && !inAside) held = { text, mayNameCue: (isVtt && startsBlock) || /^\d+$/.test(text) };
  }
  if (held) yield spoken(held.text);
  if (!hasCue && isVtt === false) {
    throw file.refusal(1, "the file has no subtitle times. If it is plain text, name it .txt.");
  }
}

export const { open, wholeText } = wholeReader(cueTexts);

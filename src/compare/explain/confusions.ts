import { DELETION, INSERTION, kindOf, positionOf } from "../../align/edits.js";
import type { Alignment, Span } from "../../metrics/alignment.js";
import type { AlignedPair, Explanation } from "../../run/stored/report.js";
import { ByteWriter } from "../../text/byte-writer.js";
import { beforeHigh, countHigh, sequenceLength, spacesIn } from "../../text/bytes.js";
import { StringTable } from "../../text/string-table.js";
import { Top } from "./top.js";

const SHOWN = 10;
/** No token holds a line end. */
const SEPARATOR = "\n";

/** Where the token starts that is `count` further on. A last word is taken to have a space after it too. */
function skipTokens({ bytes, view, end }: Span, start: number, count: number, inWords: boolean): number {
  let at = start;
  let left = count;
  if (!inWords) {
    for (; left > 0 && at < end; left--) at += sequenceLength(bytes[at]);
    return Math.min(at, end);
  }
  if (left <= 0) return start;
  for (; at < end; at += 4) {
    let spaces = spacesIn(view.getInt32(at, true));
    if (countHigh(spaces) < left) left -= countHigh(spaces);
    else {
      for (; left > 1; left--) spaces &= spaces - 1;
      return Math.min(end, at + beforeHigh(spaces)) + 1;
    }
  }
  return end + 1;
}

/** How often each token was taken for each other. It walks the bytes, since most tokens are hits and need no decoding. */
export class Confusions {
  /** The reference token and the hypothesis token, with the separator between them. A gap is empty. */
  readonly pairs = new StringTable();
  readonly counts: number[] = [];
  /** Whether the pair was ever certain to belong to the output. */
  readonly isCertain: boolean[] = [];
  private readonly key = new ByteWriter();

  /** The sets have a bit for each kind of edit: whether such errors of the row may be the output's, and whether they must. */
  add({ ref, hyp, unit, edits }: Alignment, possible: number, certain: number): void {
    const { key } = this;
    const inWords = unit === "word";
    const gap = inWords ? 1 : 0;
    let inRef = ref.start;
    let inHyp = hyp.start;
    let position = 0;
    for (let index = 0; index < edits.count; index++) {
      const kind = kindOf(edits.list[index]);
      // Hits take the same bytes on both sides.
      const hits = skipTokens(ref, inRef, positionOf(edits.list[index]) - position, inWords) - inRef;
      position = positionOf(edits.list[index]);
      inRef += hits;
      inHyp += hits;
      key.length = 0;
      if (kind !== INSERTION) {
        const end = skipTokens(ref, inRef, 1, inWords) - gap;
        if (end > inRef) key.copy(ref.view, inRef, end);
        inRef = end + gap;
        position++;
      }
      key.byte(SEPARATOR.charCodeAt(0));
      if (kind !== DELETION) {
        const end = skipTokens(hyp, inHyp, 1, inWords) - gap;
        if (end > inHyp) key.copy(hyp.view, inHyp, end);
        inHyp = end + gap;
      }
      if ((possible & (1 << kind)) === 0) continue;
      const pair = this.pairs.add(key.view, 0, key.length);
      if (pair === this.counts.length) {
        this.counts.push(0);
        this.isCertain.push(false);
      }
      this.counts[pair]++;
      if (certain & (1 << kind)) this.isCertain[pair] = true;
    }
  }
}

/** The errors that gained most. Those that the baseline never made come first among equals. */
export function newConfusions(after: Confusions, before: Confusions | undefined): Explanation["confusions"] {
  const { pairs, counts, isCertain } = after;
  const earlier = counts.map((_, pair) => before?.counts[before.pairs.findFrom(pairs, pair)] ?? 0);
  const gain = (pair: number): number => counts[pair] - earlier[pair];
  const most = new Top<number>(
    SHOWN,
    (a, b) => gain(b) - gain(a) || earlier[a] - earlier[b] || (pairs.precedes(a, b) ? -1 : 1),
  );
  for (let pair = 0; pair < counts.length; pair++) if (isCertain[pair] && gain(pair) > 0) most.offer(pair);
  return most.items.map((pair) => {
    const [ref, hyp] = pairs.at(pair).split(SEPARATOR);
    const tokens: AlignedPair = [ref || null, hyp || null];
    return { pair: tokens, before: before && earlier[pair], after: counts[pair] };
  });
}

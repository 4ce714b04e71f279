import type { Piece } from "./proto.js";
import type { Split, Splitter } from "./split.js";
import { NONE, PieceTrie, ROOT, widthAt } from "./trie.js";

const UNKNOWN_PENALTY = 10;
/** Twice the relative error of rounding to float32. */
const ROUNDING = 2 ** -23;

/**
 * Viterbi's search for the likeliest pieces (Kudo 2018, "Subword Regularization"), rounded as SentencePiece rounds it.
 *
 * SentencePiece keeps the score of the whole line in float32, so a near tie depends on what came before the word.
 * A path through n units is rounded at most n times, which bounds how far two rivals can drift apart; while that drift
 * is less than the closest contest, every contest has the same winner. That gives the split's reach.
 */
export function unigramSplitter(pieces: Piece[]): Splitter {
  const trie = new PieceTrie(pieces);
  const unknown = Math.fround(pieces.reduce((least, { score }) => Math.min(least, score), Infinity) - UNKNOWN_PENALTY);
  const largestStep = pieces.reduce((most, { score }) => Math.max(most, Math.abs(score)), Math.abs(unknown));
  // By position: the best path's score up to there, and the start and the node of its last piece.
  let best = new Float32Array(0);
  let starts = new Int32Array(0);
  let nodes = new Int32Array(0);

  /** Offers a path, and returns by how much it won or lost. */
  function offer(start: number, end: number, node: number, score: number): number {
    const lead = score - best[end];
    if (lead > 0) {
      best[end] = score;
      starts[end] = start;
      nodes[end] = node;
    }
    return Math.abs(lead);
  }

  return (word: string, before: number): Split => {
    const { length } = word;
    if (best.length <= length) {
      best = new Float32Array(2 * length);
      starts = new Int32Array(2 * length);
      nodes = new Int32Array(2 * length);
    }
    best.fill(-Infinity, 1, length + 1);
    best[0] = before;
    let closest = Infinity;
    for (let start = 0, next = 0; start < length; start = next) {
      next = start + widthAt(word, start);
      let known = false;
      for (let end = start, node = ROOT; end < length; ) {
        node = trie.child(node, word.charCodeAt(end++));
        if (node === NONE) break;
        if (trie.scores[node] === -Infinity) continue;
        known ||= end === next;
        // A known piece is compared before rounding, an unknown one after.
        closest = Math.min(closest, offer(start, end, node, best[start] + trie.scores[node]));
      }
      if (!known) closest = Math.min(closest, offer(start, next, NONE, Math.fround(best[start] + unknown)));
    }

    const ends: number[] = [];
    const scores: number[] = [];
    for (let end = length; end > 0; end = starts[end]) {
      ends.push(nodes[end] === NONE ? -end : end);
      scores.push(nodes[end] === NONE ? unknown : trie.scores[nodes[end]]);
    }
    // Both this search and the one that it stands in for have drifted.
    const reach = closest / (2 * length * ROUNDING) - Math.abs(before) - 2 * length * largestStep;
    return { ends: ends.reverse(), scores: scores.reverse(), reach };
  };
}

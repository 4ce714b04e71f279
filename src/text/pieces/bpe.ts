import type { Piece } from "./proto.js";
import type { Split, Splitter } from "./split.js";
import { NONE, PieceTrie, ROOT, widthAt } from "./trie.js";

/**
 * Byte-pair encoding (Sennrich et al. 2016) as SentencePiece applies it: of all neighbours that together are a piece,
 * join those with the best score, the leftmost on a tie, until none are left.
 */
export function bpeSplitter(pieces: Piece[]): Splitter {
  const trie = new PieceTrie(pieces);
  // By the position where a symbol starts: its end, its left neighbour's start and its node.
  let ends = new Int32Array(0);
  let lefts = new Int32Array(0);
  let nodes = new Int32Array(0);
  // A tournament tree. Leaf `leaves + start` is the score of joining that symbol with the next; a parent is the maximum.
  let tree = new Float32Array(0);
  let leaves = 0;

  function joined(word: string, start: number): number {
    const middle = ends[start];
    return middle === word.length ? NONE : trie.descend(nodes[start], word, middle, ends[middle]);
  }

  function enter(start: number, score: number): void {
    for (let at = leaves + start, most = score; at > 0 && tree[at] !== most; at >>= 1) {
      tree[at] = most;
      if (tree[at ^ 1] > most) most = tree[at ^ 1];
    }
  }

  function winner(): number {
    let at = 1;
    while (at < leaves) at = tree[2 * at] === tree[at] ? 2 * at : 2 * at + 1;
    return at - leaves;
  }

  return (word: string): Split => {
    const { length } = word;
    leaves = 1 << (32 - Math.clz32(length));
    if (ends.length < leaves) {
      ends = new Int32Array(leaves);
      lefts = new Int32Array(leaves);
      nodes = new Int32Array(leaves);
      // A word ends with nothing left to join, so the tree is empty again for the next.
      tree = new Float32Array(2 * leaves).fill(-Infinity);
    }
    for (let start = 0; start < length; start = ends[start]) {
      ends[start] = start + widthAt(word, start);
      lefts[ends[start]] = start;
      nodes[start] = trie.descend(ROOT, word, start, ends[start]);
    }
    for (let start = 0; start < length; start = ends[start]) enter(start, trie.scoreOf(joined(word, start)));

    while (tree[1] > -Infinity) {
      const start = winner();
      const right = ends[start];
      nodes[start] = joined(word, start);
      ends[start] = ends[right];
      lefts[ends[start]] = start;
      enter(right, -Infinity);
      enter(start, trie.scoreOf(joined(word, start)));
      if (start > 0) enter(lefts[start], trie.scoreOf(joined(word, lefts[start])));
    }

    const split: Split = { ends: [], scores: [], reach: Infinity };
    for (let start = 0; start < length; start = ends[start]) {
      split.ends.push(trie.scoreOf(nodes[start]) === -Infinity ? -ends[start] : ends[start]);
    }
    return split;
  };
}

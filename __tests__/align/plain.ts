import { CLOSE, NOTHING, OPEN, OR } from "../../src/align/alternation.js";
import { DELETION, Edits, editAt, INSERTION, kindOf, SUBSTITUTION } from "../../src/align/edits.js";

/** Tokens in a buffer that goes on, as the callers' do, with tokens that would match if they were read. */
export const buffer = (tokens: ArrayLike<number>) => {
  const padded = new Int32Array(tokens.length + 3).fill(1);
  padded.set(tokens);
  return padded;
};

export const listOf = (edits: Edits) => [...edits.list.subarray(0, edits.count)];

/** Runs an aligner; `path` is the reference that the edits index. */
export function run(align: (...args: any[]) => any, ref: number[], hyp: number[]) {
  const tokens = buffer(ref);
  const out = new Edits();
  out.resize(7);
  const length = align(tokens, ref.length, buffer(hyp), hyp.length, out) ?? ref.length;
  return { path: [...tokens.subarray(0, length)], edits: listOf(out) };
}

export function trimmed(ref: number[], hyp: number[]) {
  let [start, refEnd, hypEnd] = [0, ref.length, hyp.length];
  while (start < Math.min(refEnd, hypEnd) && ref[start] === hyp[start]) start++;
  while (start < Math.min(refEnd, hypEnd) && ref[refEnd - 1] === hyp[hypEnd - 1])
    [refEnd, hypEnd] = [refEnd - 1, hypEnd - 1];
  return { start, refEnd, hypEnd };
}

/** Wagner and Fischer's full table, with jiwer's rule for ties. */
export function plainUnitCost(ref: number[], hyp: number[]): number[] {
  const { start, refEnd, hypEnd } = trimmed(ref, hyp);
  let [i, j] = [refEnd - start, hypEnd - start];
  const differs = (r: number, c: number) => Number(ref[start + r - 1] !== hyp[start + c - 1]);
  const D = Array.from({ length: i + 1 }, () => new Int32Array(j + 1));
  for (let r = 0; r <= i; r++) {
    for (let c = 0; c <= j; c++) {
      D[r][c] = r && c ? Math.min(D[r - 1][c] + 1, D[r][c - 1] + 1, D[r - 1][c - 1] + differs(r, c)) : r + c;
    }
  }
  const edits = [];
  while (i > 0 || j > 0) {
    if (i > 0 && D[i][j] === D[i - 1][j] + 1) edits.push(editAt(start + --i, DELETION));
    else if (i === 0 || (j > 1 && D[i][j - 1] === D[i - 1][j - 1] - 1)) {
      edits.push(editAt(start + i, INSERTION));
      j--;
    } else if (differs(i--, j--)) edits.push(editAt(start + i, SUBSTITUTION));
  }
  return edits.reverse();
}

interface Arc {
  token: number;
  before: Arc[];
  costs: Float32Array;
}

/** A full table over the arcs of the reference, in single precision, with sclite's costs and ties. */
export function plainSclite(ref: number[], hyp: number[]) {
  const cheapest = (arcs: Arc[], j: number) => arcs.reduce((a, b) => (b.costs[j] < a.costs[j] ? b : a));
  const moves = ({ token, before, costs }: Arc, j: number) => [
    j && before.length ? Math.fround(cheapest(before, j - 1).costs[j - 1] + (token === hyp[j - 1] ? 0 : 4)) : Infinity,
    j ? Math.fround(costs[j - 1] + 3) : Infinity,
    before.length ? Math.fround(cheapest(before, j).costs[j] + (token === NOTHING ? Math.fround(0.001) : 3)) : Infinity,
  ];
  let ends: Arc[] = [{ token: NOTHING, before: [], costs: Float32Array.from([0, ...hyp], (_, j) => 3 * j) }];
  const open: { before: Arc[]; ends: Arc[] }[] = [];
  for (const token of ref) {
    if (token === OPEN) open.unshift({ before: ends, ends: [] });
    else if (token === OR || token === CLOSE) {
      open[0].ends.push(...ends);
      ends = token === OR ? open[0].before : open.splice(0, 1)[0].ends;
    } else {
      const arc = { token, before: ends, costs: new Float32Array(hyp.length + 1) };
      for (let j = 0; j <= hyp.length; j++) arc.costs[j] = Math.min(...moves(arc, j));
      ends = [arc];
    }
  }
  const columns: Column[] = [];
  for (let j = hyp.length, arc = cheapest(ends, j); j > 0 || arc.before.length > 0; ) {
    const move = moves(arc, j).indexOf(arc.costs[j]);
    columns.push([move === 1 || arc.token === NOTHING ? undefined : arc.token, move === 2 ? undefined : hyp[--j]]);
    if (move !== 1) arc = cheapest(arc.before, j);
  }
  return fromColumns(columns.reverse());
}

export type Column = [ref: number | undefined, hyp: number | undefined];

export function fromColumns(columns: Column[]) {
  const path: number[] = [];
  const edits: number[] = [];
  for (const [ref, hyp] of columns) {
    const kind = ref === undefined ? INSERTION : hyp === undefined ? DELETION : SUBSTITUTION;
    if (ref !== hyp) edits.push(editAt(path.length, kind));
    if (ref !== undefined) path.push(ref);
  }
  return { path, edits };
}

export function countsOf(alignments: { path: number[]; edits: number[] }[]) {
  const kinds = alignments.flatMap(({ edits }) => edits.map(kindOf));
  const [substitutions, deletions, insertions] = [SUBSTITUTION, DELETION, INSERTION].map(
    (wanted) => kinds.filter((kind) => kind === wanted).length,
  );
  const hits = alignments.reduce((sum, { path }) => sum + path.length, 0) - substitutions - deletions;
  return { hits, substitutions, deletions, insertions };
}

import { NOTHING } from "./alternation.js";
import { DELETION, type Edits, editAt, INSERTION, SUBSTITUTION } from "./edits.js";
import { JOIN, Network } from "./network.js";

const network = new Network();

export function alignSclite(
  ref: Int32Array,
  refLength: number,
  hyp: Int32Array,
  hypLength: number,
  out: Edits,
): number {
  network.read(ref, refLength);
  const { label, parent, size } = network;
  const rows = [Float32Array.from({ length: hypLength + 1 }, (_, j) => 3 * j)];
  const diagonal = (node: number, j: number): number =>
    j > 0 ? Math.fround(rows[parent[node]][j - 1] + (label[node] === hyp[j - 1] ? 0 : 4)) : Infinity;
  for (let node = 1; node < size; node++) {
    const above = rows[parent[node]];
    const row = new Float32Array(hypLength + 1);
    const skip = label[node] === NOTHING ? Math.fround(0.001) : 3;
    for (let j = 0; j <= hypLength; j++) {
      if (label[node] === JOIN) row[j] = Math.min(above[j], rows[node - 1][j]);
      else row[j] = Math.min(diagonal(node, j), above[j] + skip, j > 0 ? row[j - 1] + 3 : Infinity);
    }
    rows.push(row);
  }
  const path: number[] = [];
  const edits: [number, number][] = [];
  for (let node = size - 1, j = hypLength; node > 0 || j > 0; ) {
    const cost = rows[node][j];
    if (node > 0 && label[node] === JOIN) node = rows[parent[node]][j] === cost ? parent[node] : node - 1;
    else if (node > 0 && diagonal(node, j) === cost) {
      path.push(label[node]);
      if (label[node] !== hyp[--j]) edits.push([path.length, SUBSTITUTION]);
      node = parent[node];
    } else if (j > 0 && Math.fround(rows[node][j - 1] + 3) === cost) {
      edits.push([path.length, INSERTION]);
      j--;
    } else {
      if (label[node] !== NOTHING) edits.push([path.push(label[node]), DELETION]);
      node = parent[node];
    }
  }
  ref.set(path.reverse());
  out.resize(edits.length);
  out.list.set(edits.reverse().map(([after, kind]) => editAt(path.length - after, kind)));
  return path.length;
}

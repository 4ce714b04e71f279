import { CLOSE, NOTHING, OPEN, OR } from "./alternation.js";

/** The label of a node where two branches meet. */
export const JOIN = -5;
const NONE = -1;

/** A reference with alternations as a graph. Node 0 is the start, and every node comes after those it follows. */
export class Network {
  size = 0;
  /** How many of the nodes are NOTHING. */
  nothings = 0;
  /** A token, NOTHING or JOIN. */
  label = new Int32Array(0);
  /** The node before this one; for a join, the end of the earlier branch, which wins ties. */
  parent = new Int32Array(0);
  /** The last node that follows this one directly. */
  lastChild = new Int32Array(0);
  /** The fewest and most tokens on the way to the node given to `measureTo`; `most` is negative if there is no way. */
  fewest = new Int32Array(0);
  most = new Int32Array(0);
  /** Two entries for each open alternation: the node before it, and where its finished branches end. */
  private readonly open: number[] = [];

  /** A join's other parent, the end of the later branch, is always the node just before it. */
  read(ref: Int32Array, length: number): void {
    if (length >= this.label.length) this.reserve(2 * length + 256);
    this.size = 1;
    this.nothings = 0;
    this.lastChild[0] = 0;
    let last = 0;
    let depth = 0;
    for (let i = 0; i < length; i++) {
      const token = ref[i];
      if (token === OPEN) {
        this.open[depth++] = last;
        this.open[depth++] = NONE;
      } else if (token === OR || token === CLOSE) {
        const earlier = this.open[depth - 1];
        if (earlier !== NONE) {
          this.lastChild[last] = this.size;
          last = this.add(JOIN, earlier);
        }
        if (token === CLOSE) depth -= 2;
        else {
          this.open[depth - 1] = last;
          last = this.open[depth - 2];
        }
      } else last = this.add(token, last);
    }
  }

  /** Fills `fewest` and `most` for the nodes from `first` to `goal`, and for their parents. */
  measureTo(first: number, goal: number): void {
    const { label, parent, fewest, most } = this;
    for (let node = first; node <= goal; node++) most[node] = most[node - 1] = most[parent[node]] = NONE;
    fewest[goal] = most[goal] = 0;
    for (let node = goal; node >= first; node--) {
      if (most[node] === NONE) continue;
      this.offer(parent[node], node, label[node] >= 0 ? 1 : 0);
      if (label[node] === JOIN) this.offer(node - 1, node, 0);
    }
  }

  /** Writes the tokens of the path through every first branch, and returns their number. */
  writeFirstPath(tokens: Int32Array): number {
    const { label, parent, size } = this;
    let length = 0;
    for (let node = size - 1; node > 0; node = parent[node]) if (label[node] >= 0) length++;
    for (let node = size - 1, at = length; node > 0; node = parent[node])
      if (label[node] >= 0) tokens[--at] = label[node];
    return length;
  }

  private offer(node: number, child: number, tokens: number): void {
    const { fewest, most } = this;
    fewest[node] = most[node] === NONE ? fewest[child] + tokens : Math.min(fewest[node], fewest[child] + tokens);
    most[node] = Math.max(most[node], most[child] + tokens);
  }

  private add(label: number, parent: number): number {
    const node = this.size++;
    if (label === NOTHING) this.nothings++;
    this.label[node] = label;
    this.parent[node] = parent;
    this.lastChild[parent] = this.lastChild[node] = node;
    return node;
  }

  private reserve(nodes: number): void {
    this.label = new Int32Array(nodes);
    this.parent = new Int32Array(nodes);
    this.lastChild = new Int32Array(nodes);
    this.fewest = new Int32Array(nodes);
    this.most = new Int32Array(nodes);
  }
}

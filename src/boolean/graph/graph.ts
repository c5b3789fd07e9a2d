// The planar graph of some noded lines, with the winding number of each face.
//
// Its edges are whole chains from node to node, so its size follows the crossings, and not the vertices. Half-edges 2k and
// 2k + 1 are the two ways along chain k, so `edge ^ 1` is a half-edge's twin. Chains that coincide are one, with the sum of their weights.
import { orient2d } from '../../math/orientation.js';
import { sortFew } from '../../spatial/sort.js';
import { partitionPoint } from '../../spatial/sorted-list.js';
import type { EdgeTree } from './edge-tree.js';
import { LeftwardRays } from './leftward-rays.js';
import { END, enlarged, type Lines, NONE } from './lines.js';

/** A connected part of the graph. */
export interface Component {
  /** A half-edge that has the part's outer face on its left. */
  readonly outside: number;
  /** A half-edge of an earlier part that has that same face on its left, or `NONE` if no part lies that way. */
  readonly beside: number;
}

export class PlanarGraph {
  lines: Lines;
  /** How many half-edges there are. */
  count = 0;
  /** For each half-edge: the vertex at which it starts, and its node. The node is `NONE` if an earlier half-edge stands for it. */
  vertex = new Int32Array(64);
  origin = new Int32Array(64);
  /** The winding number on its left. */
  winding = new Int32Array(64);
  /** The connected parts, from left to right. */
  components: Component[] = [];
  /** How much less the winding number on its right is. */
  private weight = new Int32Array(64);
  /** The next half-edge clockwise round its node, or `NONE` after the last. */
  private clockwise = new Int32Array(64);
  /** For each node: its first half-edge clockwise from -x, and whether its half-edges have their winding numbers. */
  private first = new Int32Array(64);
  private isLabelled = new Int32Array(64);
  private readonly tree: EdgeTree;

  constructor(lines: Lines, tree: EdgeTree) {
    this.lines = lines;
    this.tree = tree;
  }

  build(lines: Lines): void {
    this.lines = lines;
    const seeds = leftmostNodes(lines);
    const { node, nodes, group, weight, count } = lines;
    if (this.first.length < nodes.count) {
      this.first = enlarged(this.first, nodes.count);
      this.isLabelled = enlarged(this.isLabelled, nodes.count);
    }
    for (let i = 0; i < nodes.count; i++) {
      this.first[i] = NONE;
      this.isLabelled[i] = 0;
    }
    this.count = 0;
    for (let start = 0, end = 1; end < count; end++) {
      if (node[end] === NONE) continue;
      this.addHalfEdge(start, weight[start]);
      this.addHalfEdge(end, -weight[start]);
      start = group[end] === END ? ++end : end;
    }
    this.label(seeds);
  }

  /** The next half-edge clockwise round the node at which one starts. */
  nextAround(edge: number): number {
    const next = this.clockwise[edge];
    return next === NONE ? this.first[this.origin[edge]] : next;
  }

  /** Puts a half-edge in its place round its node. One that coincides with an earlier one only adds its weight to that. */
  private addHalfEdge(start: number, weight: number): void {
    const edge = this.count++;
    if (edge === this.vertex.length) this.grow();
    const { lines, clockwise, first } = this;
    const node = lines.nodeAt(start);
    this.vertex[edge] = start;
    let before = NONE;
    let after = first[node];
    for (; after !== NONE; after = clockwise[after]) {
      const order = this.compare(edge, after);
      if (order < 0) break;
      if (order === 0) {
        this.origin[edge] = NONE;
        this.weight[after] += weight;
        return;
      }
      before = after;
    }
    this.origin[edge] = node;
    this.weight[edge] = weight;
    clockwise[edge] = after;
    if (before === NONE) first[node] = edge;
    else clockwise[before] = edge;
  }

  /** Orders two half-edges from one node, clockwise from -x. It is exact. */
  private compare(edge: number, other: number): number {
    const { x, y } = this.lines;
    const from = this.vertex[edge];
    const a = from + (edge & 1 ? -1 : 1);
    const b = this.vertex[other] + (other & 1 ? -1 : 1);
    if (x[a] === x[b] && y[a] === y[b]) return 0;
    const isUpper = (y[a] - y[from] || x[from] - x[a]) > 0;
    if (isUpper !== (y[b] - y[from] || x[from] - x[b]) > 0) return isUpper ? -1 : 1;
    return orient2d(x[from], y[from], x[a], y[a], x[b], y[b]);
  }

  /** Gives each connected part the winding number of the face that it lies in. `seeds` has the leftmost node of each. */
  private label(seeds: number[]): void {
    const { lines, tree } = this;
    const { x, y } = lines.nodes;
    const rays = new LeftwardRays(lines, tree);
    this.components = [];
    for (const seed of sortFew(seeds, (a, b) => x[a] - x[b])) {
      if (this.isLabelled[seed]) continue;
      // Nothing lies to the left of the first part, so most graphs need no ray.
      const edge = this.components.length > 0 ? rays.firstEdgeFrom(x[seed], y[seed]) : NONE;
      const beside = edge === NONE ? NONE : this.downwardAlong(edge);
      const outside = this.first[seed];
      this.spread(outside, beside === NONE ? lines.outerWinding : this.winding[beside]);
      this.components.push({ outside, beside });
    }
  }

  /** The half-edge that runs along an edge toward -y, and so has the +x side on its left. */
  private downwardAlong(edge: number): number {
    const { vertex, lines } = this;
    const chain = partitionPoint(this.count / 2, (k) => vertex[2 * k + 1] <= edge);
    return 2 * chain + +(lines.y[edge + 1] > lines.y[edge]);
  }

  /** Spreads the winding number on the left of a half-edge from node to node, over all of its part. */
  private spread(seed: number, value: number): void {
    const { origin, winding, weight, isLabelled } = this;
    const open = [seed];
    winding[seed] = value;
    isLabelled[origin[seed]] = 1;
    for (let start = open.pop(); start !== undefined; start = open.pop()) {
      let edge = start;
      do {
        const right = winding[edge] - weight[edge];
        if (!isLabelled[origin[edge ^ 1]]) {
          isLabelled[origin[edge ^ 1]] = 1;
          winding[edge ^ 1] = right;
          open.push(edge ^ 1);
        }
        edge = this.nextAround(edge);
        winding[edge] = right;
      } while (edge !== start);
    }
  }

  private grow(): void {
    const { count } = this;
    this.vertex = enlarged(this.vertex, count);
    this.origin = enlarged(this.origin, count);
    this.winding = enlarged(this.winding, count);
    this.weight = enlarged(this.weight, count);
    this.clockwise = enlarged(this.clockwise, count);
  }
}

/** Makes a node of the leftmost vertex of each line. */
function leftmostNodes(lines: Lines): number[] {
  const { x, group, count } = lines;
  const found: number[] = [];
  for (let i = 0, leftmost = 0; i < count; i++) {
    if (x[i] < x[leftmost]) leftmost = i;
    if (group[i] !== END) continue;
    found.push(lines.nodeAt(leftmost));
    leftmost = i + 1;
  }
  return found;
}

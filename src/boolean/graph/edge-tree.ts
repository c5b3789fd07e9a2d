// A tree of boxes over the edges of some lines, to find those that may meet.
import { buildNodes } from '../../spatial/morton.js';
import { END, enlarged, type Lines, UNCHECKED } from './lines.js';
import { OrientedBoxes } from './oriented-boxes.js';

/** Neighbouring edges in one leaf of a tree that keeps the order of the lines. */
const RUN_LENGTH = 4;

/** What is shown the pairs of edges. */
export interface EdgePairVisitor {
  /** Edges that are further apart than this do not meet. */
  readonly margin: number;
  /** How many more pairs of nodes or of edges the search may test. The visitor may raise it, or end the search by making it negative. */
  effortLeft: number;
  /** The first edge has the lesser index. */
  meet(first: number, second: number): void;
}

/** Its nodes are packed as those of a `Bvh` are. A leaf holds `runLength` neighbouring edges. */
export class EdgeTree {
  boxes: Float64Array = new Float64Array(256);
  links: Int32Array = new Int32Array(64);
  runLength = RUN_LENGTH;
  lines: Lines;
  /** Only a sorted tree has these. */
  oriented: OrientedBoxes | null = null;
  /** For each node, the group that all its edges have, or `UNCHECKED`. */
  private groups = new Int32Array(64);
  private count = 0;

  constructor(lines: Lines) {
    this.lines = lines;
  }

  /** Edges that follow each other lie near each other, so for most outlines nothing needs to be sorted. */
  buildInOrder(lines: Lines): void {
    const leaves = Math.ceil((lines.count - 1) / RUN_LENGTH);
    if (this.links.length < 2 * leaves) {
      this.links = enlarged(this.links, 2 * leaves);
      this.boxes = enlarged(this.boxes, 4 * this.links.length);
    }
    this.count = 1;
    this.halve(0, 0, leaves);
    this.fit(lines, RUN_LENGTH);
    this.oriented = null;
  }

  /** This is slower to build. It suits many lines in any order, and long edges side by side. */
  buildSorted(lines: Lines): void {
    const { x, y, group, count } = lines;
    const boxes = new Float64Array(4 * (count - 1));
    for (let edge = 0; edge < count - 1; edge++) {
      const end = group[edge] === END ? edge : edge + 1;
      boxes[4 * edge] = Math.min(x[edge], x[end]);
      boxes[4 * edge + 1] = Math.min(y[edge], y[end]);
      boxes[4 * edge + 2] = Math.max(x[edge], x[end]);
      boxes[4 * edge + 3] = Math.max(y[edge], y[end]);
    }
    ({ boxes: this.boxes, links: this.links } = buildNodes(boxes));
    this.count = this.links.length;
    this.fit(lines, 1);
    this.oriented = new OrientedBoxes(this.links, lines);
  }

  /** Shows the visitor at least every two edges that meet, unless they are of one group. It says whether the effort was enough. */
  join(visitor: EdgePairVisitor): boolean {
    this.joinWithin(0, visitor);
    return visitor.effortLeft >= 0;
  }

  private halve(node: number, from: number, to: number): void {
    if (to - from === 1) {
      this.links[node] = ~from;
      return;
    }
    const first = (this.links[node] = this.count);
    this.count += 2;
    this.halve(first, from, (from + to) >> 1);
    this.halve(first + 1, (from + to) >> 1, to);
  }

  /** Works out the box and the group of each node. Children come after their parent. */
  private fit(lines: Lines, runLength: number): void {
    if (this.groups.length < this.count) this.groups = enlarged(this.groups, this.count);
    this.lines = lines;
    this.runLength = runLength;
    const { boxes, links, groups } = this;
    for (let node = this.count - 1; node >= 0; node--) {
      const first = links[node];
      if (first < 0) {
        this.fitLeaf(node, ~first * runLength);
        continue;
      }
      const at = 4 * node;
      const a = 4 * first;
      boxes[at] = boxes[a] < boxes[a + 4] ? boxes[a] : boxes[a + 4];
      boxes[at + 1] = boxes[a + 1] < boxes[a + 5] ? boxes[a + 1] : boxes[a + 5];
      boxes[at + 2] = boxes[a + 2] > boxes[a + 6] ? boxes[a + 2] : boxes[a + 6];
      boxes[at + 3] = boxes[a + 3] > boxes[a + 7] ? boxes[a + 3] : boxes[a + 7];
      groups[node] = sharedGroup(groups[first], groups[first + 1]);
    }
  }

  private fitLeaf(node: number, from: number): void {
    const { x, y, group, count } = this.lines;
    const to = Math.min(from + this.runLength, count - 1);
    let minX = x[from];
    let minY = y[from];
    let maxX = minX;
    let maxY = minY;
    let shared = END;
    for (let edge = from; edge < to; edge++) {
      shared = sharedGroup(shared, group[edge]);
      if (group[edge] === END && edge + 1 === to) break;
      const endX = x[edge + 1];
      const endY = y[edge + 1];
      if (endX < minX) minX = endX;
      if (endX > maxX) maxX = endX;
      if (endY < minY) minY = endY;
      if (endY > maxY) maxY = endY;
    }
    const { boxes } = this;
    boxes[4 * node] = minX;
    boxes[4 * node + 1] = minY;
    boxes[4 * node + 2] = maxX;
    boxes[4 * node + 3] = maxY;
    this.groups[node] = shared;
  }

  private joinWithin(node: number, visitor: EdgePairVisitor): void {
    if (this.groups[node] !== UNCHECKED) return;
    const first = this.links[node];
    if (first < 0) {
      this.joinLeaves(node, node, visitor);
      return;
    }
    this.joinWithin(first, visitor);
    this.joinWithin(first + 1, visitor);
    if (this.mayMeet(first, first + 1, visitor.margin)) this.joinBetween(first, first + 1, visitor);
  }

  private mayMeet(a: number, b: number, margin: number): boolean {
    const { boxes, groups } = this;
    return (
      boxes[4 * a] <= boxes[4 * b + 2] + margin &&
      boxes[4 * b] <= boxes[4 * a + 2] + margin &&
      boxes[4 * a + 1] <= boxes[4 * b + 3] + margin &&
      boxes[4 * b + 1] <= boxes[4 * a + 3] + margin &&
      (groups[a] !== groups[b] || groups[a] === UNCHECKED)
    );
  }

  private joinBetween(a: number, b: number, visitor: EdgePairVisitor): void {
    const { boxes, links, oriented } = this;
    if (--visitor.effortLeft < 0 || oriented?.areApart(a, b, visitor.margin)) return;
    if (links[a] < 0 && links[b] < 0) {
      this.joinLeaves(a, b, visitor);
      return;
    }
    // The larger of the two is split.
    const splitsA = links[b] < 0 || (links[a] >= 0 && sizeOf(boxes, a) > sizeOf(boxes, b));
    const first = links[splitsA ? a : b];
    const whole = splitsA ? b : a;
    if (this.mayMeet(first, whole, visitor.margin)) this.joinBetween(first, whole, visitor);
    if (this.mayMeet(first + 1, whole, visitor.margin)) this.joinBetween(first + 1, whole, visitor);
  }

  private joinLeaves(a: number, b: number, visitor: EdgePairVisitor): void {
    const { boxes, links, runLength, lines } = this;
    const { x, y, group } = lines;
    const { margin } = visitor;
    // A leaf's link is the complement of its index, so the lesser link is that of the later edges.
    const other = links[a] < links[b] ? a : b;
    const from = ~links[a + b - other] * runLength;
    const otherFrom = ~links[other] * runLength;
    const at = 4 * other;
    const otherTo = Math.min(otherFrom + runLength, lines.count - 1);
    for (let i = from; i < from + runLength && i < otherTo; i++) {
      const own = group[i];
      if (own === END) continue;
      const minX = (x[i] < x[i + 1] ? x[i] : x[i + 1]) - margin;
      const maxX = (x[i] < x[i + 1] ? x[i + 1] : x[i]) + margin;
      const minY = (y[i] < y[i + 1] ? y[i] : y[i + 1]) - margin;
      const maxY = (y[i] < y[i + 1] ? y[i + 1] : y[i]) + margin;
      if (+(boxes[at] > maxX) | +(boxes[at + 1] > maxY) | +(boxes[at + 2] < minX) | +(boxes[at + 3] < minY))
        continue;
      for (let j = a === b ? i + 1 : otherFrom; j < otherTo; j++) {
        // Comparisons joined by & and | take one branch where && and || would take many, all hard to predict.
        const isBeside =
          (+(x[j] < minX) & +(x[j + 1] < minX)) |
          (+(x[j] > maxX) & +(x[j + 1] > maxX)) |
          (+(y[j] < minY) & +(y[j + 1] < minY)) |
          (+(y[j] > maxY) & +(y[j + 1] > maxY));
        if (isBeside || group[j] === END || (group[j] === own && own !== UNCHECKED)) continue;
        visitor.effortLeft--;
        visitor.meet(i, j);
      }
    }
  }
}

function sharedGroup(a: number, b: number): number {
  return a === b || b === END ? a : a === END ? b : UNCHECKED;
}

/** Half the perimeter of a node's box. */
function sizeOf(boxes: Float64Array, node: number): number {
  return boxes[4 * node + 2] - boxes[4 * node] + (boxes[4 * node + 3] - boxes[4 * node + 1]);
}

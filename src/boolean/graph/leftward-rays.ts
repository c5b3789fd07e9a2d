// The rays by which each connected part of a graph finds the face that it lies in.
import { orient2d } from '../../math/orientation.js';
import { WELD_DISTANCE } from '../../math/tolerance.js';
import type { EdgeTree } from './edge-tree.js';
import { END, type Lines, NONE } from './lines.js';

/** This many rays read all edges in the time that it takes to build a tree. */
const FEW_RAYS = 4;

/** Once rays have opened this many nodes for each vertex, a sorted tree pays. */
const EFFORT = 8;

/** Rays toward -x among edges that do not cross. A tree is built only when the rays have cost as much as it does. */
export class LeftwardRays {
  private readonly lines: Lines;
  private readonly tree: EdgeTree;
  private count = 0;
  private effortLeft: number;
  /** The nearest edge so far, and an x beyond which no nearer one can lie. */
  private nearest = NONE;
  private reach = -Infinity;

  constructor(lines: Lines, tree: EdgeTree) {
    this.lines = lines;
    this.tree = tree;
    this.effortLeft = EFFORT * lines.count;
  }

  /** The first edge that a ray meets which starts a hair above a point, or `NONE`. */
  firstEdgeFrom(x: number, y: number): number {
    const { lines, tree } = this;
    this.nearest = NONE;
    this.reach = -Infinity;
    if (this.count++ === FEW_RAYS) tree.buildInOrder(lines);
    if (this.effortLeft < 0 && !tree.oriented) tree.buildSorted(lines);
    if (this.count <= FEW_RAYS) this.testEdges(0, lines.count, x, y);
    else this.testNode(0, x, y);
    return this.nearest;
  }

  private testNode(node: number, x: number, y: number): void {
    const { links, runLength } = this.tree;
    this.effortLeft--;
    const first = links[node];
    if (first < 0) {
      this.testEdges(~first * runLength, Math.min((~first + 1) * runLength, this.lines.count), x, y);
      return;
    }
    // The child that the ray meets first is opened first.
    const a = this.entryInto(first, x, y);
    const b = this.entryInto(first + 1, x, y);
    if (Math.max(a, b) > this.reach) this.testNode(a < b ? first + 1 : first, x, y);
    if (Math.min(a, b) > this.reach) this.testNode(a < b ? first : first + 1, x, y);
  }

  /** The greatest x at which the ray may meet an edge of a node, or `-Infinity`. */
  private entryInto(node: number, x: number, y: number): number {
    const { boxes, oriented } = this.tree;
    const at = 4 * node;
    if (boxes[at] >= x || boxes[at + 1] > y || boxes[at + 3] <= y) return -Infinity;
    return Math.min(boxes[at + 2], oriented?.rightmostAt(node, x, y, WELD_DISTANCE) ?? x);
  }

  private testEdges(from: number, to: number, pointX: number, pointY: number): void {
    const { lines } = this;
    const { x, y, group } = lines;
    for (let edge = from; edge < to; edge++) {
      if (group[edge] === END || y[edge] > pointY === y[edge + 1] > pointY) continue;
      if (sideOf(lines, edge, pointX, pointY) >= 0) continue;
      if (this.nearest !== NONE && !isRightOf(lines, edge, this.nearest)) continue;
      const share = (pointY - y[edge]) / (y[edge + 1] - y[edge]);
      this.nearest = edge;
      this.reach = x[edge] + share * (x[edge + 1] - x[edge]) - WELD_DISTANCE;
    }
  }
}

/** Positive if a point lies on the -x side of the line of an edge that is not level. The sign is exact. */
function sideOf({ x, y }: Lines, edge: number, pointX: number, pointY: number): number {
  return (
    Math.sign(y[edge + 1] - y[edge]) * orient2d(x[edge], y[edge], x[edge + 1], y[edge + 1], pointX, pointY)
  );
}

/** Which of two edges that span one height lies further along +x. Of two that coincide, it is the earlier. */
function isRightOf(lines: Lines, edge: number, other: number): boolean {
  const { x, y } = lines;
  const low = y[edge] < y[edge + 1] ? edge : edge + 1;
  // The lower end that is the higher of the two lies beside the other edge.
  if (y[low] < Math.min(y[other], y[other + 1])) return !isRightOf(lines, other, edge);
  const high = 2 * edge + 1 - low;
  return (sideOf(lines, other, x[low], y[low]) || sideOf(lines, other, x[high], y[high]) || edge - other) < 0;
}

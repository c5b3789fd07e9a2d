import type { Box } from '../../math/bounds.js';
import { orient2d } from '../../math/orientation.js';

/** The label of a half-edge that is no edge of the figure. */
export const UNLABELLED = -1;

/**
 * A planar subdivision as a doubly connected edge list. Half-edges are numbers. Each has its face on
 * its left, and `edge ^ 1` is its twin, which runs the other way.
 */
export class HalfEdgeMesh {
  /** By vertex: its position, and one half-edge that leaves it. */
  readonly xs: number[] = [];
  readonly ys: number[] = [];
  readonly outgoing: number[] = [];
  /** By half-edge: the vertex that it leaves (-1 once it is removed), and its neighbours round its face. */
  readonly origin: Int32Array;
  readonly next: Int32Array;
  readonly previous: Int32Array;
  /** By half-edge: the index of the figure's edge that it runs along, in the same direction. */
  readonly labels: Int32Array;
  private readonly unused: number[] = [];
  private halfEdgeCount = 0;

  /**
   * Starts as a box cut into two triangles, with room for `capacity` vertices within it.
   * Half-edges 0, 2, 4 and 6 run counter-clockwise round the box.
   */
  constructor({ minX, minY, maxX, maxY }: Box, capacity: number) {
    // The triangles start with five edges, and each vertex adds three.
    const size = 2 * (5 + 3 * capacity);
    this.origin = new Int32Array(size);
    this.next = new Int32Array(size);
    this.previous = new Int32Array(size);
    this.labels = new Int32Array(size).fill(UNLABELLED);
    this.xs.push(minX, maxX, maxX, minX);
    this.ys.push(minY, minY, maxY, maxY);
    for (let corner = 0; corner < 4; corner++) this.outgoing.push(this.addEdge(corner, (corner + 1) % 4));
    for (let edge = 0; edge < 8; edge += 2) {
      this.link(edge, (edge + 2) % 8);
      this.link(((edge + 2) % 8) ^ 1, edge ^ 1);
    }
    this.connect(0, 4);
  }

  destination(edge: number): number {
    return this.origin[edge ^ 1];
  }

  /** Whether an edge must stay: it is a side of the box, or an edge of the figure. */
  isFixed(edge: number): boolean {
    return edge < 8 || this.labels[edge] !== UNLABELLED || this.labels[edge ^ 1] !== UNLABELLED;
  }

  /** Positive if three vertices turn left. The sign is exact. */
  turn(a: number, b: number, c: number): number {
    const { xs, ys } = this;
    return orient2d(xs[a], ys[a], xs[b], ys[b], xs[c], ys[c]);
  }

  /** Splits the face of two half-edges, from the origin of one to that of the other. The new half-edge leads on to `to`. */
  connect(from: number, to: number): number {
    const edge = this.addEdge(this.origin[from], this.origin[to]);
    const beforeTo = this.previous[to];
    this.link(this.previous[from], edge);
    this.link(edge, to);
    this.link(beforeTo, edge ^ 1);
    this.link(edge ^ 1, from);
    return edge;
  }

  /** Adds a vertex within a half-edge's face, joined to that half-edge's origin. Gives the half-edge that leaves the vertex. */
  addVertex(from: number, x: number, y: number): number {
    const edge = this.addEdge(this.origin[from], this.xs.length);
    this.xs.push(x);
    this.ys.push(y);
    this.outgoing.push(edge ^ 1);
    this.link(this.previous[from], edge);
    this.link(edge, edge ^ 1);
    this.link(edge ^ 1, from);
    return edge ^ 1;
  }

  /** Joins the faces on the two sides of an edge that is not fixed. The next edge to be added gets its number. */
  remove(edge: number): void {
    const { origin, next, previous, outgoing } = this;
    const twin = edge ^ 1;
    outgoing[origin[edge]] = next[twin];
    outgoing[origin[twin]] = next[edge];
    this.link(previous[edge], next[twin]);
    this.link(previous[twin], next[edge]);
    origin[edge] = origin[twin] = -1;
    this.unused.push(edge & ~1);
  }

  private addEdge(from: number, to: number): number {
    const edge = this.unused.pop() ?? this.halfEdgeCount;
    if (edge === this.halfEdgeCount) this.halfEdgeCount += 2;
    this.origin[edge] = from;
    this.origin[edge + 1] = to;
    return edge;
  }

  private link(edge: number, following: number): void {
    this.next[edge] = following;
    this.previous[following] = edge;
  }
}

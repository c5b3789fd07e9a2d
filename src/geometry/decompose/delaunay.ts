// A constrained Delaunay triangulation. Every decision is an exact predicate on the given points, and
// no point is ever computed, so no triangle can cross an edge of the figure, however thin it is.
import { incircle } from 'robust-predicates';
import { orient2d } from '../../math/orientation.js';
import { HalfEdgeMesh } from './half-edges.js';

/** Add all the points first, and then the edges between them. */
export class Triangulation extends HalfEdgeMesh {
  /** Edges that may have stopped being Delaunay. */
  private readonly suspects: number[] = [];

  /** The vertex at a point strictly within the box, which is added if it is new. It is fast near the last one. */
  insertPoint(x: number, y: number): number {
    const { xs, ys, origin, next } = this;
    let edge = this.locate(x, y);
    let underneath = -1;
    for (let side = 0; side < 3; side++, edge = next[edge]) {
      if (xs[origin[edge]] === x && ys[origin[edge]] === y) return origin[edge];
      if (this.sideOf(edge, x, y) === 0) underneath = edge;
    }
    if (underneath >= 0) {
      edge = next[underneath];
      this.remove(underneath);
    }
    // Join it to each corner of its face, which has three, or four if it lay on an edge.
    let spoke = this.addVertex(edge, x, y);
    const vertex = origin[spoke];
    for (let rest = underneath >= 0 ? 3 : 2; rest > 0; rest--) {
      this.suspects.push(next[spoke]);
      spoke = this.connect(spoke, next[next[spoke]]);
    }
    this.suspects.push(next[spoke]);
    this.legalize(false);
    return vertex;
  }

  /** Makes a path of labelled edges straight from one vertex to another. It must cross no earlier one. */
  insertEdge(from: number, to: number, label: number): void {
    for (let vertex = from; vertex !== to;) {
      const edge = this.edgeToward(vertex, to);
      this.labels[edge] = label;
      vertex = this.destination(edge);
      this.legalize(true);
    }
  }

  private sideOf(edge: number, x: number, y: number): number {
    const { xs, ys, origin } = this;
    return orient2d(xs[origin[edge]], ys[origin[edge]], xs[origin[edge ^ 1]], ys[origin[edge ^ 1]], x, y);
  }

  /** A half-edge of a triangle that holds a point. Crossing any side that hides it gets there, as the triangles are Delaunay. */
  private locate(x: number, y: number): number {
    let edge = this.outgoing[this.outgoing.length - 1];
    if (this.sideOf(edge, x, y) < 0) edge ^= 1;
    for (;;) {
      if (this.sideOf(this.next[edge], x, y) < 0) edge = this.next[edge] ^ 1;
      else if (this.sideOf(this.previous[edge], x, y) < 0) edge = this.previous[edge] ^ 1;
      else return edge;
    }
  }

  /**
   * Flips suspects until no triangle's circle holds the far corner of its neighbour (Lawson). Around
   * a new vertex, only the two sides that face away from it can go wrong, and not `bothWays`.
   */
  private legalize(bothWays: boolean): void {
    const { xs, ys, origin, next, previous, suspects } = this;
    for (let edge = suspects.pop(); edge !== undefined; edge = suspects.pop()) {
      if (this.isFixed(edge)) continue;
      const near = previous[edge];
      const far = previous[edge ^ 1];
      const a = origin[edge];
      const b = origin[edge ^ 1];
      const c = origin[near];
      const d = origin[far];
      if (incircle(xs[a], ys[a], xs[b], ys[b], xs[c], ys[c], xs[d], ys[d]) <= 0) continue;
      suspects.push(far, next[edge ^ 1]);
      if (bothWays) suspects.push(near, next[edge]);
      this.remove(edge);
      this.connect(near, far);
    }
  }

  /** The half-edge from one vertex straight toward another, up to the first vertex on the way. It is made if need be. */
  private edgeToward(from: number, to: number): number {
    const { next, previous } = this;
    // Turn round the vertex to the triangle that the way starts in, or along the first side of.
    let first = this.outgoing[from];
    while (
      this.turn(from, to, this.destination(first)) > 0 ||
      this.turn(from, to, this.origin[previous[first]]) <= 0
    )
      first = previous[first] ^ 1;
    if (this.turn(from, to, this.destination(first)) === 0) return first;

    // Remove each edge that the way crosses, which leaves one long face.
    let crossed = next[first];
    for (;;) {
      const toApex = next[crossed ^ 1];
      const fromApex = previous[crossed ^ 1];
      const side = this.turn(from, to, this.origin[fromApex]);
      this.remove(crossed);
      if (side === 0) {
        const edge = this.connect(first, fromApex);
        this.fill(edge);
        this.fill(edge ^ 1);
        return edge;
      }
      crossed = side > 0 ? toApex : fromApex;
    }
  }

  /** Cuts a face into triangles. Each corner can be seen from `base`, so any convex one is an ear (Toussaint and Avis). */
  private fill(base: number): void {
    const { origin, next, previous } = this;
    for (let edge = next[base]; next[next[next[base]]] !== base;) {
      const following = next[edge];
      if (this.turn(origin[edge], origin[following], this.destination(following)) > 0) {
        const diagonal = this.connect(edge, next[following]);
        this.suspects.push(diagonal);
        edge = previous[diagonal] === base ? diagonal : previous[diagonal];
      } else {
        edge = following;
      }
    }
  }
}

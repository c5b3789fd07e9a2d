// Walks round the faces of a planar graph, and gives their outlines as rings.
import type { Ring } from '../../geometry/ring.js';
import { doubles } from '../../math/doubles.js';
import { STRAIGHT_DISTANCE } from '../../math/tolerance.js';
import { straightened } from '../douglas-peucker.js';
import type { PlanarGraph } from './graph.js';
import { enlarged, NONE } from './lines.js';

export class Tracer {
  /** Whether any of the last rings touch each other. */
  doTouch = false;
  /** How far straightening has moved them from the graph's own lines, at most. */
  stray = 0;
  private readonly graph: PlanarGraph;
  /** For each half-edge: whether it has yet to be walked. */
  private isLeft = new Int32Array(64);
  /** For each node: its place in the path that is being walked, or `NONE`; and how many loops pass through it. */
  private place = new Int32Array(64);
  private uses = new Int32Array(64);

  constructor(graph: PlanarGraph) {
    this.graph = graph;
  }

  /** The loops of the half-edges that pass a test, each with its face on its left. No loop passes a node twice. */
  loopsOf(isWanted: (edge: number) => boolean): number[][] {
    const { graph } = this;
    const { origin, count } = graph;
    const nodeCount = graph.lines.nodes.count;
    if (this.isLeft.length < count) this.isLeft = enlarged(this.isLeft, count);
    if (this.place.length < nodeCount) {
      this.place = enlarged(this.place, nodeCount);
      this.uses = enlarged(this.uses, nodeCount);
    }
    for (let edge = 0; edge < count; edge++) {
      this.isLeft[edge] = +(origin[edge] !== NONE && isWanted(edge));
      if (origin[edge] === NONE) continue;
      this.place[origin[edge]] = NONE;
      this.uses[origin[edge]] = 0;
    }
    const loops: number[][] = [];
    for (let edge = 0; edge < count; edge++) if (this.isLeft[edge]) this.walk(edge, loops);
    return loops;
  }

  /** The points of those loops, without the vertices that lie on a straight edge. */
  ringsOf(loops: readonly number[][]): Ring[] {
    this.doTouch = false;
    this.stray = 0;
    return loops.map((loop) => this.ringOf(loop)).filter((ring) => ring.length > 0);
  }

  /** Takes the sharpest left turn at each node, which keeps apart faces that meet at a point. */
  private walk(start: number, loops: number[][]): void {
    const { graph, isLeft, place, uses } = this;
    const { origin } = graph;
    const path: number[] = [];
    for (let edge = start; ;) {
      isLeft[edge] = 0;
      place[origin[edge]] = path.push(edge) - 1;
      const back = place[origin[edge ^ 1]];
      if (back !== NONE) {
        const loop = path.splice(back);
        // The way there and back along one chain encloses nothing.
        const isReal = loop.length !== 2 || loop[0] !== (loop[1] ^ 1);
        for (const passed of loop) {
          place[origin[passed]] = NONE;
          uses[origin[passed]] += +isReal;
        }
        if (isReal) loops.push(loop);
        if (path.length === 0) return;
      }
      edge ^= 1;
      do edge = graph.nextAround(edge);
      while (!isLeft[edge]);
    }
  }

  private ringOf(loop: number[]): Ring {
    const { vertex, origin, lines } = this.graph;
    const { x, y } = lines;
    const ring = doubles(2 * loop.reduce((sum, edge) => sum + Math.abs(vertex[edge ^ 1] - vertex[edge]), 0));
    let at = 0;
    /** Where loops touch. If such a vertex were dropped, they could cross. */
    let shared: Set<number> | undefined;
    for (const edge of loop) {
      if (this.uses[origin[edge]] > 1) (shared ??= new Set()).add(at);
      const step = edge & 1 ? -1 : 1;
      for (let i = vertex[edge], end = vertex[edge ^ 1]; i !== end; i += step) {
        ring[at++] = x[i];
        ring[at++] = y[i];
      }
    }
    const { corners, stray } = straightened(ring, STRAIGHT_DISTANCE, shared);
    this.doTouch ||= shared !== undefined;
    this.stray = Math.max(this.stray, stray);
    return corners;
  }
}

// The vertex or the side of a convex piece that lies furthest along a normal.
import { type ConvexPiece, SEAM, STRIDE } from '../../geometry/convex-piece.js';
import { POINT } from '../../geometry/placed.js';
import { CONTACT_RADIUS, COPLANAR_ANGLE, UNBOUNDED } from '../../math/tolerance.js';
import { sideAfter } from '../obstacle/grown-polygon.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;

/** Stands for the place of a vertex that has yet to be found. */
export const UNKNOWN = -1;

/** A unit normal, and the rounding noise in lengths along it. */
export interface Axis {
  readonly nx: number;
  readonly ny: number;
  readonly noise: number;
}

/** It is filled in again and again, as V8 allocates each number in a new object apart. */
export class Support {
  /** How far along the normal it lies, and from where to where along (-ny, nx). */
  reach = NaN;
  from = NaN;
  to = NaN;
  /** Whether every other vertex lies too far behind it to touch anything that it does. */
  isDistinct = false;
  /** The places in the piece's edges of its first and last vertices, counter-clockwise. */
  private first = 0;
  private last = 0;

  /** `sign` is 1 to look along the axis, and -1 to look against it. `known` is the place of one of its vertices, or `UNKNOWN`. */
  find({ edges, kind }: ConvexPiece, axis: Axis, sign: number, known: number): void {
    const nx = sign * axis.nx;
    const ny = sign * axis.ny;
    if (edges === POINT.edges) {
      this.reach = this.from = this.to = 0;
      this.isDistinct = true;
      return;
    }
    const size = edges.length;
    let first = known === UNKNOWN ? furthestVertex(edges, nx, ny) : known;
    let last = first;
    const reach = edges[first] * nx + edges[first + 1] * ny;
    let isDistinct = true;
    let left = size - STEP;
    for (; left > 0; left -= STEP) {
      const next = sideAfter(edges, last);
      const behind = reach - (edges[next] * nx + edges[next + 1] * ny);
      if (Math.abs(behind) > axis.noise) {
        isDistinct = behind > CONTACT_RADIUS;
        break;
      }
      last = next;
    }
    for (; left > 0; left -= STEP) {
      const before = (first || size) - STEP;
      const behind = reach - (edges[before] * nx + edges[before + 1] * ny);
      if (Math.abs(behind) > axis.noise) {
        isDistinct &&= behind > CONTACT_RADIUS;
        break;
      }
      first = before;
    }
    // The wall of an arena has no ends of its own.
    const isWall = kind !== 'polygon';
    const start = edges[first + 1] * nx - edges[first] * ny;
    const end = edges[last + 1] * nx - edges[last] * ny;
    this.first = first;
    this.last = last;
    this.reach = reach;
    this.from = isWall ? -UNBOUNDED : start;
    this.to = isWall ? UNBOUNDED : end;
    this.isDistinct = isWall || isDistinct;
    if (!isWall && left === 0) this.spanAll(edges, nx, ny);
  }

  /** The figure's edge that faces along an axis most, or `SEAM` if that is a seam or two do alike. */
  edgeOf(piece: ConvexPiece, { nx, ny }: Axis): number {
    const { edges } = piece;
    const { first, last } = this;
    if (edges.length === STEP) return piece.figureEdgeOf(0);
    const before = (first || edges.length) - STEP;
    if (first !== last) return sideAfter(edges, first) === last ? piece.figureEdgeOf(first / STEP) : SEAM;
    const lead = (edges[first + 2] - edges[before + 2]) * nx + (edges[first + 3] - edges[before + 3]) * ny;
    return Math.abs(lead) > COPLANAR_ANGLE ? piece.figureEdgeOf((lead > 0 ? first : before) / STEP) : SEAM;
  }

  /** All vertices of a segment that lies flat are as far, so none is the first. */
  private spanAll(edges: number[], nx: number, ny: number): void {
    for (let at = 0; at < edges.length; at += STEP) {
      this.from = Math.min(this.from, edges[at + 1] * nx - edges[at] * ny);
      this.to = Math.max(this.to, edges[at + 1] * nx - edges[at] * ny);
    }
  }
}

function furthestVertex(edges: number[], nx: number, ny: number): number {
  let furthest = 0;
  for (let at = STEP; at < edges.length; at += STEP)
    if ((edges[at] - edges[furthest]) * nx + (edges[at + 1] - edges[furthest + 1]) * ny > 0) furthest = at;
  return furthest;
}

// The Minkowski difference of two convex pieces, by one walk round both fans of normals: O(n + m).
import { type ConvexPiece, STRIDE, supportDistance } from '../geometry/convex-piece.js';
import type { Placed } from '../geometry/placed.js';
import { PARALLEL_ANGLE } from '../math/tolerance.js';

/** Triples (nx, ny, c), counter-clockwise. Each says that the obstacle lies where n·t < c. */
export type Planes = number[];

/** How many numbers describe one plane. */
export const PLANE = 3;

/**
 * Which of two parallel normals comes first counter-clockwise from the last one taken: 0 for both,
 * or, if they are opposite as at the tip of a needle, positive for b and negative for a.
 */
export function orderOfParallel(
  ax: number,
  ay: number,
  bx: number,
  by: number,
  lastX: number,
  lastY: number,
): number {
  if (ax * bx + ay * by > 0) return 0;
  return bx * lastX + by * lastY > 0 ? 1 : -1;
}

/** A translation, and a depth to beat there. */
export interface DepthCutoff {
  readonly x: number;
  readonly y: number;
  readonly depth: number;
}

/** Planes are written here and copied out in one go, so no callback can come between. */
const scratch: Planes = [0.5];

/**
 * The planes of a pair of pieces, counter-clockwise, or `null` if the translation of the cutoff is no deeper than it says.
 * Numbers come in objects, as V8 boxes each one that it passes to a call this large.
 */
export function minkowskiPlanes(
  subject: Placed,
  subjectPiece: ConvexPiece,
  solidPiece: ConvexPiece,
  solid: Placed,
  cutoff: DepthCutoff | null,
): Planes | null {
  const a = subjectPiece.edges;
  const b = solidPiece.edges;
  const x = solid.offsetX - subject.offsetX;
  const y = solid.offsetY - subject.offsetY;
  const atX = cutoff ? cutoff.x : 0;
  const atY = cutoff ? cutoff.y : 0;
  const minDepth = cutoff ? cutoff.depth : -Infinity;
  if (solidPiece.kind === 'plane') return [];
  if (solidPiece.kind === 'half-plane') {
    const c = (b[0] + x) * b[2] + (b[1] + y) * b[3] + supportDistance(subjectPiece, -b[2], -b[3]);
    return c - (b[2] * atX + b[3] * atY) > minDepth ? [b[2], b[3], c] : null;
  }
  let size = 0;
  let nx = 1;
  let ny = 0;
  for (let i = subjectPiece.west, j = solidPiece.east, left = a.length + b.length; left > 0;) {
    let turn = b[j + 3] * a[i + 2] - b[j + 2] * a[i + 3];
    if (Math.abs(turn) <= PARALLEL_ANGLE)
      turn = orderOfParallel(-a[i + 2], -a[i + 3], b[j + 2], b[j + 3], nx, ny);
    nx = turn < 0 ? -a[i + 2] : b[j + 2];
    ny = turn < 0 ? -a[i + 3] : b[j + 3];
    const c = (b[j] - a[i] + x) * nx + (b[j + 1] - a[i + 1] + y) * ny;
    if (c - (nx * atX + ny * atY) <= minDepth) return null;
    scratch[size++] = nx;
    scratch[size++] = ny;
    scratch[size++] = c;
    if (turn >= 0) j = j + STRIDE === b.length ? 0 : j + STRIDE;
    if (turn <= 0) i = i + STRIDE === a.length ? 0 : i + STRIDE;
    left -= turn === 0 ? 2 * STRIDE : STRIDE;
  }
  return scratch.slice(0, size);
}

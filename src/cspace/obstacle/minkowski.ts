// The Minkowski difference of two convex pieces, by one walk round both fans of normals: O(n + m).
// It has the sides of both, in the order of their normals, with the subject's turned half round.
import { STRIDE, supportDistance } from '../../geometry/convex-piece.js';
import { PARALLEL_ANGLE } from '../../math/tolerance.js';
import type { PiecePair } from '../piece-pair.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;
const PARALLEL = PARALLEL_ANGLE;

/**
 * Which of two parallel normals comes first counter-clockwise from the last one taken: 0 for both,
 * or, if they are opposite as at the tip of a needle, positive for b and negative for a.
 */
function orderOfParallel(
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

/** A translation, and a depth that it must exceed in an obstacle for that to be worth building. */
export interface DepthCutoff {
  readonly x: number;
  readonly y: number;
  readonly depth: number;
}

/** Sides are written here and copied out in one go. Nothing is read from it that the same call did not write. */
const scratch = [0.5];

/**
 * The sides of the difference of a pair's cores, packed as a piece's edges are, or `null` as soon as
 * one of them shows that the pair misses the cutoff. Numbers come in objects, as V8 boxes each one
 * that it passes to a call this large.
 */
export function minkowskiSides(pair: PiecePair, cutoff: DepthCutoff | null): number[] | null {
  const { subjectPiece, colliderPiece, offsetX: x, offsetY: y } = pair;
  const a = subjectPiece.edges;
  const b = colliderPiece.edges;
  const atX = cutoff ? cutoff.x : 0;
  const atY = cutoff ? cutoff.y : 0;
  const minDepth = cutoff ? cutoff.depth - pair.radii : -Infinity;
  let size = 0;
  let nx = 1;
  let ny = 0;
  let i = subjectPiece.west;
  let j = colliderPiece.east;
  for (let leftOfA = a.length, leftOfB = b.length; leftOfA + leftOfB > 0;) {
    // A piece whose sides are used up gives no more, though its first side may be parallel to the other's last.
    let turn = leftOfA === 0 ? 1 : leftOfB === 0 ? -1 : b[j + 3] * a[i + 2] - b[j + 2] * a[i + 3];
    if (Math.abs(turn) <= PARALLEL) turn = orderOfParallel(-a[i + 2], -a[i + 3], b[j + 2], b[j + 3], nx, ny);
    nx = turn < 0 ? -a[i + 2] : b[j + 2];
    ny = turn < 0 ? -a[i + 3] : b[j + 3];
    const cornerX = b[j] - a[i] + x;
    const cornerY = b[j + 1] - a[i + 1] + y;
    if ((cornerX - atX) * nx + (cornerY - atY) * ny <= minDepth) return null;
    scratch[size++] = cornerX;
    scratch[size++] = cornerY;
    scratch[size++] = nx;
    scratch[size++] = ny;
    if (turn >= 0) {
      j = j + STEP === b.length ? 0 : j + STEP;
      leftOfB -= STEP;
    }
    if (turn <= 0) {
      i = i + STEP === a.length ? 0 : i + STEP;
      leftOfA -= STEP;
    }
  }
  return scratch.slice(0, size);
}

/** Likewise for a half-plane. The one side takes up the radii, as it has no corner to round. */
export function halfPlaneSide(pair: PiecePair): number[] {
  const nx = pair.colliderPiece.edges[2];
  const ny = pair.colliderPiece.edges[3];
  const depth = depthBehindEdge(pair, 0);
  return [depth * nx, depth * ny, nx, ny];
}

/** How far the subject's piece reaches behind the line of an edge of the collider's piece, radii and all. A half-plane has one edge, at 0. */
export function depthBehindEdge(
  { subjectPiece, colliderPiece: { edges }, offsetX, offsetY, radii }: PiecePair,
  index: number,
): number {
  const at = index * STEP;
  const nx = edges[at + 2];
  const ny = edges[at + 3];
  return (
    (edges[at] + offsetX) * nx +
    (edges[at + 1] + offsetY) * ny +
    supportDistance(subjectPiece, -nx, -ny) +
    radii
  );
}

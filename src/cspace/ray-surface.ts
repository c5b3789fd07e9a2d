import { type ConvexPiece, SEAM } from '../geometry/convex-piece.js';
import type { Figure } from '../geometry/figure.js';
import { MIN_NOISE, QUANTUM } from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';
import { NO_EDGE } from './closest-points.js';
import { Line } from './curves.js';
import type { CSpaceObstacle } from './obstacle.js';
import type { Passage } from './ray.js';
import type { Member } from './colliders.js';

/** Where a ray itself meets the surface by which one of its rails entered. */
export interface SurfaceHit extends Member {
  readonly distance: number;
  readonly normal: Vec2;
  /** The edge of the collider's figure: `SEAM` if it has to be looked for, and `NO_EDGE` on a round collider. */
  readonly index: number;
  /** Whether it passes beside the piece, by less than the rail does. */
  readonly isBeside: boolean;
}

export function surfaceHit(passage: Passage, origin: XY, direction: XY): SurfaceHit {
  if (passage.obstacle) return roundSurface(passage.obstacle, passage.enter, direction);
  const { collider, id, piece } = passage;
  const { x: dx, y: dy } = direction;
  const x = collider.offsetX - origin.x;
  const y = collider.offsetY - origin.y;
  const leftOf = (point: XY): number => (point.y + y) * dx - (point.x + x) * dy;

  const { side, index, corner } =
    piece.kind === 'polygon'
      ? sideMet(piece, passage.side, direction, leftOf)
      : edgeMet(piece, collider.figure, leftOf);
  const start = piece.vertexAt(side);
  const { x: nx, y: ny } = piece.normalAt(side);
  const depth = (start.x + x) * nx + (start.y + y) * ny;
  const crossing = Math.abs(depth) <= MIN_NOISE ? 0 : depth / (nx * dx + ny * dy);
  const distance = Math.max(0, corner ? (corner.x + x) * dx + (corner.y + y) * dy : crossing);

  return { collider, id, distance, normal: new Vec2(nx, ny), index, isBeside: corner !== null };
}

/** A side of a piece, its edge in the figure, and the corner that the ray passes if it does not cross that side. */
interface SideMet {
  readonly side: number;
  readonly index: number;
  readonly corner: XY | null;
}

/** A half-plane reaches beyond its own edge, where a collinear edge may be the one that is met. */
function edgeMet(halfPlane: ConvexPiece, figure: Figure, leftOf: (point: XY) => number): SideMet {
  const index = halfPlane.figureEdgeOf(0);
  if (index === SEAM) return { side: 0, index, corner: null };
  const [start, end] = [figure.vertexAt(index), figure.vertexAt(figure.nextEdge(index))];
  const corner = Math.abs(leftOf(start)) < Math.abs(leftOf(end)) ? start : end;
  const miss = leftOf(start) * leftOf(end) > 0 ? Math.abs(leftOf(corner)) : 0;
  return {
    side: 0,
    index: miss < QUANTUM ? index : SEAM,
    corner: miss > MIN_NOISE && miss < QUANTUM ? corner : null,
  };
}

/**
 * The side of a piece that a ray crosses, starting from one that its rail does.
 * A side that faces the ray starts on its left and ends on its right.
 */
function sideMet(piece: ConvexPiece, first: number, direction: XY, leftOf: (point: XY) => number): SideMet {
  const count = piece.edgeCount;
  const step = leftOf(piece.vertexAt(first)) < -MIN_NOISE ? -1 : 1;
  for (let side = first; ;) {
    const next = (side + step + count) % count;
    const corner = piece.vertexAt(step > 0 ? next : side);
    const miss = step * leftOf(corner);
    if (miss <= MIN_NOISE) return { side, index: piece.figureEdgeOf(side), corner: null };
    const normal = piece.normalAt(next);
    const facesRay = normal.x * direction.x + normal.y * direction.y < 0;
    // It misses by more than the rails are apart only if the sides are collinear, and the rail took the wrong one.
    if (!facesRay || miss < QUANTUM) return { side, index: piece.figureEdgeOf(side), corner };
    side = next;
  }
}

function roundSurface(obstacle: CSpaceObstacle, railEntry: number, { x: dx, y: dy }: XY): SurfaceHit {
  const own = obstacle.cover({ curve: new Line(0, 0, dx, dy), from: 0, to: Infinity }, 0).at(-2);
  const distance = own ?? railEntry;
  const [{ nx, ny }] = obstacle.facesAt(distance * dx, distance * dy, -Infinity);
  return {
    collider: obstacle.collider,
    id: obstacle.id,
    distance,
    normal: new Vec2(nx, ny),
    index: NO_EDGE,
    isBeside: own === undefined,
  };
}

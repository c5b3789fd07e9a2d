import { type ConvexPiece, STRIDE, supportDistance } from '../../geometry/convex-piece.js';
import { partsOf, type Placed } from '../../geometry/placed.js';
import { TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import type { Face } from '../obstacle/grown-polygon.js';
import type { PiecePair } from '../piece-pair.js';

// V8 reloads an imported constant on each turn of a loop.
const STEP = STRIDE;

/** Where two pieces meet on a face: from `start` along (-ny, nx) to `end`, on the collider. */
export interface ContactSegment {
  readonly start: Vec2;
  readonly end: Vec2;
}

/** Where a pair of pieces meet on a face of their obstacle, with the subject moved by (x, y). */
export function contactSegment(
  { subject, subjectPiece, collider, colliderPiece }: PiecePair,
  x: number,
  y: number,
  face: Face,
): ContactSegment {
  const { nx, ny } = face;
  // The subject's side runs the other way, so its last corner comes first.
  const moving = extremeSide(subjectPiece, -nx, -ny);
  const movingX = subject.offsetX + x - subject.figure.radius * nx;
  const movingY = subject.offsetY + y - subject.figure.radius * ny;
  const start = cornerOf(subjectPiece, moving.last, movingX, movingY);
  const end = moving.first === moving.last ? start : cornerOf(subjectPiece, moving.first, movingX, movingY);
  if (colliderPiece.kind !== 'polygon') return { start, end };

  const { first, last } = extremeSide(colliderPiece, nx, ny);
  const { edges } = colliderPiece;
  const fixedX = collider.offsetX + collider.figure.radius * nx;
  const fixedY = collider.offsetY + collider.figure.radius * ny;
  const clamped = (point: Vec2): Vec2 => {
    if ((point.y - (edges[first + 1] + fixedY)) * nx - (point.x - (edges[first] + fixedX)) * ny <= 0)
      return cornerOf(colliderPiece, first, fixedX, fixedY);
    if ((point.y - (edges[last + 1] + fixedY)) * nx - (point.x - (edges[last] + fixedX)) * ny >= 0)
      return cornerOf(colliderPiece, last, fixedX, fixedY);
    return point;
  };
  return { start: clamped(start), end: clamped(end) };
}

function cornerOf({ edges }: ConvexPiece, at: number, x: number, y: number): Vec2 {
  return new Vec2(edges[at] + x, edges[at + 1] + y);
}

/** Where in a piece's edges the side that faces a direction starts and ends, counter-clockwise. At a corner, they are the same. */
function extremeSide(piece: ConvexPiece, nx: number, ny: number): Record<'first' | 'last', number> {
  const { edges } = piece;
  const level = supportDistance(piece, nx, ny) - TOUCH_DISTANCE;
  let first = 0;
  let last = 0;
  let least = Infinity;
  let most = -Infinity;
  for (let at = 0; at < edges.length; at += STEP) {
    if (edges[at] * nx + edges[at + 1] * ny < level) continue;
    const along = edges[at + 1] * nx - edges[at] * ny;
    if (along < least) {
      least = along;
      first = at;
    }
    if (along > most) {
      most = along;
      last = at;
    }
  }
  return { first, last };
}

/** The ends of the side of a shape's piece that faces a unit direction, counter-clockwise. At a corner, they are the same. */
export function sideFacing(
  { figure, offsetX, offsetY }: Placed,
  piece: ConvexPiece,
  nx: number,
  ny: number,
): ContactSegment {
  const { first, last } = extremeSide(piece, nx, ny);
  const [x, y] = [offsetX + figure.radius * nx, offsetY + figure.radius * ny];
  return { start: cornerOf(piece, first, x, y), end: cornerOf(piece, last, x, y) };
}

/** Likewise for a whole shape: from the first to the last point that lies furthest along the direction. */
export function shapeSideFacing(shape: Placed, nx: number, ny: number): ContactSegment {
  const corners = partsOf(shape).flatMap((part) => {
    const { start, end } = sideFacing(part, part.figure, nx, ny);
    return [start, end];
  });
  const level =
    corners.reduce((most, { x, y }) => Math.max(most, x * nx + y * ny), -Infinity) - 2 * TOUCH_DISTANCE;
  const furthest = corners
    .filter(({ x, y }) => x * nx + y * ny >= level)
    .sort((a, b) => (a.y - b.y) * nx - (a.x - b.x) * ny);
  return { start: furthest[0], end: furthest[furthest.length - 1] };
}

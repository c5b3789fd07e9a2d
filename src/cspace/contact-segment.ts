import { type ConvexPiece, STRIDE, supportDistance } from '../geometry/convex-piece.js';
import { isRoundArena, type Placed } from '../geometry/placed.js';
import { TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import type { Face } from './core.js';
import type { PiecePair } from './obstacle.js';

/** Where two pieces meet on a face: from `start` along (-ny, nx) to `end`, on the solid. */
export interface ContactSegment {
  readonly start: Vec2;
  readonly end: Vec2;
}

/** Where a pair of pieces meet on a face of their obstacle, with the subject moved by (x, y). */
export function contactSegment(
  subject: Placed,
  x: number,
  y: number,
  { subjectPiece, solidPiece, solid }: PiecePair,
  face: Face,
): ContactSegment {
  const { nx, ny } = face;
  // The subject's side runs the other way.
  const moving = extremeSide(
    subjectPiece,
    subject.figure.radius,
    -nx,
    -ny,
    subject.offsetX + x,
    subject.offsetY + y,
  );
  if (solidPiece.kind === 'half-plane' || isRoundArena(solid))
    return { start: moving.end, end: moving.start };
  const fixed = extremeSide(solidPiece, solid.figure.radius, nx, ny, solid.offsetX, solid.offsetY);
  return { start: clampedTo(fixed, moving.end, face), end: clampedTo(fixed, moving.start, face) };
}

function clampedTo({ start, end }: ContactSegment, point: Vec2, { nx, ny }: Face): Vec2 {
  if ((point.y - start.y) * nx - (point.x - start.x) * ny <= 0) return start;
  return (point.y - end.y) * nx - (point.x - end.x) * ny >= 0 ? end : point;
}

/** The side of a grown piece at (x, y) that faces a direction, counter-clockwise. At a corner, its ends coincide. */
function extremeSide(
  piece: ConvexPiece,
  radius: number,
  nx: number,
  ny: number,
  x: number,
  y: number,
): ContactSegment {
  const { edges } = piece;
  const level = supportDistance(piece, nx, ny) - TOUCH_DISTANCE;
  let first = 0;
  let last = 0;
  let least = Infinity;
  let most = -Infinity;
  for (let i = 0; i < edges.length; i += STRIDE) {
    if (edges[i] * nx + edges[i + 1] * ny < level) continue;
    const along = edges[i + 1] * nx - edges[i] * ny;
    if (along < least) {
      least = along;
      first = i;
    }
    if (along > most) {
      most = along;
      last = i;
    }
  }
  const shiftX = x + radius * nx;
  const shiftY = y + radius * ny;
  return {
    start: new Vec2(edges[first] + shiftX, edges[first + 1] + shiftY),
    end: new Vec2(edges[last] + shiftX, edges[last + 1] + shiftY),
  };
}

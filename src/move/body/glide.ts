// A glide is a move along a boundary path. Its speed is the part of the body's velocity that runs along the path.
import { Arc, type Curve } from '../../cspace/curves.js';
import type { Face } from '../../cspace/obstacle/grown-polygon.js';
import { exponentialOf, lengthOf, logarithmOf } from '../../math/portable.js';
import { dot, Vec2, type XY } from '../../math/vec2.js';
import { motionAlong, type PathSegment, type BoundaryPath } from './walker.js';

/** The motion of a glide, and the share of the time that it takes. */
export interface Glide extends PathSegment {
  readonly share: number;
}

/** The normals of an arc at which a move clears it, or faces it squarely. */
export function stopsOf(move: XY): XY[] {
  const path = Vec2.from(move).normalize();
  return [path.perpendicular(), path.perpendicular().negate(), path.negate()];
}

/** The part of a move that runs along a face. */
export function alongFace({ nx, ny }: Face, { x, y }: XY): Vec2 {
  const along = nx * y - ny * x;
  return new Vec2(-ny * along, nx * along);
}

/** A glide at the speed with which it starts. Along a flat face it goes on past the face's end, into the open. */
export function coast(path: BoundaryPath, move: XY): Glide | null {
  const { curve } = path.span;
  if (!(curve instanceof Arc)) {
    const { x, y } = alongFace(path.face, move);
    const motion = path.location.castStraight(x, y);
    return motion && { path, motion, share: motion.share };
  }
  const length = dot(move, path.tangent);
  const to = curve.parameterAt(length);
  const motion = motionAlong(path, Math.min(path.to, to));
  return motion?.arc
    ? { path, motion, share: motion.arc.to === to ? 1 : curve.lengthBetween(0, motion.arc.to) / length }
    : null;
}

/**
 * A glide that stops at the end of its path, and whose speed changes along an arc. Several short glides end where one long
 * glide would.
 */
export function glide(path: BoundaryPath, move: XY): Glide | null {
  const { curve } = path.span;
  const free = glideOn(curve, path.to, move);
  const motion = motionAlong(path, free.to);
  if (!motion) return null;
  return {
    path,
    motion,
    share:
      motion.arc && motion.share < 1 ? glideOn(curve, motion.arc.to, move).share : motion.share * free.share,
  };
}

/** The parameter, up to `end`, that a body reaches along a curve if nothing is in its way, and the share of the time that this takes. */
export function glideOn(curve: Curve, end: number, move: XY): { to: number; share: number } {
  const speed = dot(move, curve.tangentAt(0));
  if (!(curve instanceof Arc)) return { to: Math.min(end, speed), share: Math.min(1, end / speed) };
  // Let ψ be the angle from the direction opposite to the move, round the centre. The speed is |move| · sin ψ,
  // so tan(ψ / 2) grows by a factor of e in each radius of the move. The arc's parameter is such a tangent too.
  const length = lengthOf(move.x, move.y);
  const against = -dot(move, curve.directionAt(0));
  const start = against > 0 ? speed / (length + against) : (length - against) / speed;
  // In a hollow it nears the point of rest for ever.
  const shrink = 1 / exponentialOf(Math.min(MAX_EXPONENT, length / curve.radius));
  const to = (start * (1 - shrink)) / (shrink + start * start);
  if (to <= end) return { to, share: 1 };
  const growth = (start + end) / (1 - start * end) / start;
  return { to: end, share: start * end < 1 ? Math.min(1, (logarithmOf(growth) * curve.radius) / length) : 1 };
}

/** Past this, the exponential's reciprocal is lost in rounding beside any start. */
const MAX_EXPONENT = 100;

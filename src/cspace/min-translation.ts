import { noiseOf, type Placed } from '../geometry/placed.js';
import {
  LINEAR_SLOP,
  MAX_DETOUR,
  MAX_TRANSLATION,
  NEGLIGIBLE_DEPTH,
  RELATIVE_ROUNDING,
  TOUCH_DISTANCE,
} from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';
import type { Colliders } from './colliders.js';
import { chordOf, Line } from './curves.js';
import type { Push } from './fast-path/convex-pair.js';
import { nearestFree } from './nearest-free/cell-search.js';
import type { ObstacleField } from './nearest-free/field.js';
import type { CSpaceObstacle } from './obstacle/obstacle.js';
import { fieldOf } from './overlap.js';

/** The shortest way out. `vector` is exact, where `normal × depth` would round. */
export interface MinTranslation extends Push {
  readonly vector: Vec2;
}

/**
 * The shortest translation that takes the subject out of all the colliders: `null` if it is clear,
 * and `'trapped'` if there is none within `maxDistance`. Ties go toward `up`, the sign of y.
 */
export function minTranslation(
  subject: Placed,
  colliders: Colliders,
  up = 1,
  maxDistance = MAX_TRANSLATION,
): MinTranslation | 'trapped' | null {
  return minTranslationIn(fieldOf(subject, colliders), noiseOf(subject), up, maxDistance);
}

/** Likewise in any field of obstacles. With `maxTries`, it may give up. */
export function minTranslationIn(
  field: ObstacleField,
  noise: number,
  up: number,
  maxDistance: number,
): MinTranslation | 'trapped' | null;
export function minTranslationIn(
  field: ObstacleField,
  noise: number,
  up: number,
  maxDistance: number,
  maxTries: number,
): MinTranslation | 'trapped' | 'gave-up' | null;
export function minTranslationIn(
  field: ObstacleField,
  noise: number,
  up: number,
  maxDistance: number,
  maxTries = Infinity,
): MinTranslation | 'trapped' | 'gave-up' | null {
  const first = obstacleAt(field, 0, 0, TOUCH_DISTANCE / 2, TOUCH_DISTANCE);
  if (!first) return null;

  // Every way out must leave the first obstacle. So if the shortest way out of that alone is free, no search is needed.
  const exit = first.nearestExit();
  if (exit && exit.depth <= maxDistance) {
    const { depth, nx, ny } = exit;
    const negligible = noise + RELATIVE_ROUNDING * depth;
    if (!field(depth * nx, depth * ny, negligible, 2 * negligible))
      return { depth, normal: new Vec2(nx, ny), vector: new Vec2(depth * nx, depth * ny) };
  }

  // A slot that is too narrow by less than the quantum is still a way out.
  const allowance = Math.max(0, LINEAR_SLOP - 2 * noise);
  let spot = nearestFree(field, first, { noise, allowance, maxDistance, up, maxTries });
  if (!spot || spot === 'gave-up') return spot ?? 'trapped';
  if (spot.overlap > 0) {
    // The spot only just counts as clear, and an exact one may lie a little further.
    // Where an arc closes a slot along a tangent, that is as far as the chord of that overlap.
    const detour = MAX_DETOUR * spot.overlap + chordOf(Math.abs(first.radius), spot.overlap);
    const limits = { noise, allowance: 0, maxDistance: spot.distance + detour, up, maxTries };
    const exact = nearestFree(field, first, limits, spot.distance);
    if (exact && exact !== 'gave-up' && exact.distance <= maxDistance) spot = exact;
  }
  return { depth: spot.distance, normal: new Vec2(spot.nx, spot.ny), vector: new Vec2(spot.x, spot.y) };
}

/** An obstacle that holds a translation at least `minDepth` deep. */
function obstacleAt(
  field: ObstacleField,
  x: number,
  y: number,
  negligible: number,
  minDepth: number,
): CSpaceObstacle | null {
  const overlap = field(x, y, negligible, minDepth);
  return overlap && overlap.depth >= minDepth ? overlap.obstacle : null;
}

/** The least distance along a unit direction that clears: 0 if the subject is clear, and `Infinity` if none does. */
export function distanceOut(subject: Placed, colliders: Colliders, { x: dx, y: dy }: XY): number {
  const field = fieldOf(subject, colliders, 0);
  const curve = new Line(0, 0, dx, dy);
  let distance = 0;
  let obstacle = obstacleAt(field, 0, 0, NEGLIGIBLE_DEPTH, TOUCH_DISTANCE);
  while (obstacle) {
    const exit = dx === 0 && dy === 0 ? Infinity : obstacle.exitOf({ curve, from: distance, to: Infinity });
    // Far along a face that is all but parallel, rounding can leave the exit where it was.
    if (exit > MAX_TRANSLATION || exit <= distance) return Infinity;
    distance = exit;
    obstacle = obstacleAt(field, distance * dx, distance * dy, NEGLIGIBLE_DEPTH, LINEAR_SLOP);
  }
  return distance > 0 ? pastSlightOverlap(field, curve, distance, noiseOf(subject)) : 0;
}

/** A spot on a line may only just count as clear, with an exact one a little further. This gives that one, if so. */
function pastSlightOverlap(field: ObstacleField, curve: Line, from: number, noise: number): number {
  const { dx, dy } = curve;
  const overlap = field(from * dx, from * dy, 2 * noise, 3 * noise);
  if (!overlap) return from;
  const exit = overlap.obstacle.exitOf({ curve, from, to: Infinity });
  const isNear = exit > from && exit - from <= MAX_DETOUR * overlap.depth;
  return isNear && !obstacleAt(field, exit * dx, exit * dy, NEGLIGIBLE_DEPTH, LINEAR_SLOP)
    ? pastSlightOverlap(field, curve, exit, noise)
    : from;
}

import { noiseOf, type Placed } from '../geometry/placed.js';
import {
  LINEAR_SLOP,
  MAX_DETOUR,
  MAX_TRANSLATION,
  NEGLIGIBLE_DEPTH,
  TOUCH_DISTANCE,
} from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';
import type { Push } from './convex-pair.js';
import { chordOf, Line, type Span } from './curves.js';
import { nearestFree } from './nearest-free/cell-search.js';
import type { ObstacleField } from './nearest-free/field.js';
import type { CSpaceObstacle } from './obstacle.js';
import { OverlapFinder } from './overlap-finder.js';
import type { Colliders } from './colliders.js';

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
  return minTranslationIn(
    new OverlapFinder(subject, colliders),
    noiseOf(subject),
    up,
    maxDistance,
    TOUCH_DISTANCE,
  );
}

/** Likewise in any field of obstacles, for an overlap of at least `minDepth`. */
export function minTranslationIn(
  field: ObstacleField,
  noise: number,
  up: number,
  maxDistance: number,
  minDepth: number,
): MinTranslation | 'trapped' | null {
  const first = field.obstacleAt(0, 0, Math.min(LINEAR_SLOP, minDepth / 2), minDepth);
  if (!first) return null;

  // A slot that is too narrow by less than the quantum is still a way out.
  let spot = nearestFree(field, first, {
    noise,
    allowance: Math.max(0, LINEAR_SLOP - 2 * noise),
    maxDistance,
    up,
  });
  if (!spot) return 'trapped';
  if (spot.overlap > 0) {
    // The spot only just counts as clear, and an exact one may lie a little further.
    // Where an arc closes a slot along a tangent, that is as far as the chord of that overlap.
    const detour = MAX_DETOUR * spot.overlap + chordOf(Math.abs(first.radius), spot.overlap);
    const limits = { noise, allowance: 0, maxDistance: spot.distance + detour, up };
    const exact = nearestFree(field, first, limits, spot.distance);
    if (exact && exact.distance <= maxDistance) spot = exact;
  }
  return { depth: spot.distance, normal: new Vec2(spot.nx, spot.ny), vector: new Vec2(spot.x, spot.y) };
}

/** The least distance along a unit direction that clears: 0 if the subject is clear, and `Infinity` if none does. */
export function distanceOut(subject: Placed, colliders: Colliders, { x: dx, y: dy }: XY): number {
  const finder = new OverlapFinder(subject, colliders, 0);
  const curve = new Line(0, 0, dx, dy);
  let distance = 0;
  let obstacle = finder.obstacleAt(0, 0, NEGLIGIBLE_DEPTH, TOUCH_DISTANCE);
  while (obstacle) {
    const exit = dx === 0 && dy === 0 ? Infinity : exitOf(obstacle, { curve, from: distance, to: Infinity });
    // Far along a face that is all but parallel, rounding can leave the exit where it was.
    if (exit > MAX_TRANSLATION || exit <= distance) return Infinity;
    distance = exit;
    obstacle = finder.obstacleAt(distance * dx, distance * dy, NEGLIGIBLE_DEPTH, LINEAR_SLOP);
  }
  return distance > 0 ? pastSlightOverlap(finder, curve, distance, noiseOf(subject)) : 0;
}

/** A spot on a line may only just count as clear, with an exact one a little further. This gives that one, if so. */
function pastSlightOverlap(finder: OverlapFinder, curve: Line, from: number, noise: number): number {
  const { dx, dy } = curve;
  const obstacle = finder.obstacleAt(from * dx, from * dy, noise, 2 * noise);
  if (!obstacle) return from;
  const exit = exitOf(obstacle, { curve, from, to: Infinity });
  const isNear = exit > from && exit - from <= MAX_DETOUR * finder.depth;
  return isNear && !finder.obstacleAt(exit * dx, exit * dy, NEGLIGIBLE_DEPTH, LINEAR_SLOP) ? exit : from;
}

/** Where a span that starts in an obstacle comes out of it. */
function exitOf(obstacle: CSpaceObstacle, span: Span): number {
  const exit = obstacle.cover(span, 0).at(1) ?? span.from;
  if (!obstacle.isHollow) return exit;
  // A line may only touch the inside of a round arena, and go on into the wall. That is an exact fit.
  const [, clearFrom, clearTo] = obstacle.cover(span, NEGLIGIBLE_DEPTH);
  return clearTo < exit ? (clearFrom + clearTo) / 2 : exit;
}

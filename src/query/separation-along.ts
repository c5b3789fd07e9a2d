import { OverlapFinder } from '../cspace/overlap-finder.js';
import type { Solids } from '../cspace/solids.js';
import type { Placed } from '../geometry/placed.js';
import {
  LINEAR_SLOP,
  MAX_TRANSLATION,
  NEGLIGIBLE_DEPTH,
  PARALLEL_ANGLE,
  TOUCH_DISTANCE,
} from '../math/tolerance.js';
import type { XY } from '../math/vec2.js';

/** The least distance along a unit direction that clears: 0 if the subject is clear, and `Infinity` if none does. */
export function separationAlong(subject: Placed, solids: Solids, { x: dx, y: dy }: XY): number {
  const finder = new OverlapFinder(subject, solids);
  let distance = 0;
  let obstacle = finder.obstacleAt(0, 0, NEGLIGIBLE_DEPTH, TOUCH_DISTANCE);
  while (obstacle) {
    const exit = obstacle.exitTime(0, 0, dx, dy, PARALLEL_ANGLE);
    // Far along a face that is all but parallel, rounding can leave the exit where it was.
    if (exit > MAX_TRANSLATION || exit <= distance) return Infinity;
    distance = exit;
    obstacle = finder.obstacleAt(distance * dx, distance * dy, NEGLIGIBLE_DEPTH, LINEAR_SLOP);
  }
  return distance;
}

import type { Placed } from '../loop/figure.js';
import { MAX_COORDINATE, SLACK, TOUCH } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { exitTime, noiseOf } from './blocked-set.js';
import type { Push } from './convex-pair.js';
import type { Solids } from './explore.js';
import { nearestFree } from './nearest-free.js';
import { OverlapFinder } from './overlap.js';

/** The shortest way out. `vector` is exact, where `normal × depth` would round. */
export interface WayOut extends Push {
  readonly vector: Vec2;
}

/** No two places within the limits are this far apart. Beyond it, faces that are all but parallel meet. */
const LONGEST_WAY = 4 * MAX_COORDINATE;

/** When a spot only just counts as clear, an exact one may lie further by this many times its overlap. */
const DETOUR = 30;

/**
 * The shortest translation that takes the subject out of all the solids: `null` if it is clear,
 * and `'trapped'` if there is none within `maxDistance`. Ties go toward `up`, the sign of y.
 */
export function wayOut(
  subject: Placed,
  solids: Solids,
  up = 1,
  maxDistance = LONGEST_WAY,
): WayOut | 'trapped' | null {
  const finder = new OverlapFinder(subject, solids);
  if (finder.depthAt(0, 0, SLACK, TOUCH) < TOUCH) return null;
  const first = finder.planes;
  const noise = noiseOf(subject);

  // A slot that is too narrow by less than the quantum is still a way out.
  let spot = nearestFree(finder, first, noise, Math.max(0, SLACK - 2 * noise), maxDistance, up);
  if (!spot) return 'trapped';
  if (spot.overlap > 0) {
    spot = nearestFree(finder, first, noise, 0, spot.distance + DETOUR * spot.overlap, up) ?? spot;
  }
  return { depth: spot.distance, normal: new Vec2(spot.nx, spot.ny), vector: new Vec2(spot.x, spot.y) };
}

/** The least distance along a unit direction that clears, 0 if clear and `Infinity` if none does. */
export function distanceOut(subject: Placed, solids: Solids, { x: dx, y: dy }: Vec2): number {
  const finder = new OverlapFinder(subject, solids);
  let distance = 0;
  for (
    let enough = TOUCH;
    finder.depthAt(distance * dx, distance * dy, SLACK / 2, enough) >= enough;
    enough = SLACK
  ) {
    const exit = exitTime(finder.planes, dx, dy);
    // Far along a face that is all but parallel, rounding can leave the exit where it was.
    if (exit > LONGEST_WAY || exit <= distance) return Infinity;
    distance = exit;
  }
  return distance;
}

import { noiseOf, type Placed } from '../geometry/placed.js';
import { LINEAR_SLOP, MAX_TRANSLATION, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import type { Push } from './convex-pair.js';
import { nearestFree } from './nearest-free.js';
import { OverlapFinder } from './overlap-finder.js';
import type { Solids } from './solids.js';

/** The shortest way out. `vector` is exact, where `normal × depth` would round. */
export interface MinTranslation extends Push {
  readonly vector: Vec2;
}

/** When a spot only just counts as clear, an exact one may lie further by this many times its overlap. */
const DETOUR = 30;

/**
 * The shortest translation that takes the subject out of all the solids: `null` if it is clear,
 * and `'trapped'` if there is none within `maxDistance`. Ties go toward `up`, the sign of y.
 */
export function minTranslation(
  subject: Placed,
  solids: Solids,
  up = 1,
  maxDistance = MAX_TRANSLATION,
): MinTranslation | 'trapped' | null {
  const finder = new OverlapFinder(subject, solids);
  const first = finder.obstacleAt(0, 0, LINEAR_SLOP, TOUCH_DISTANCE)?.planes;
  if (!first) return null;
  const noise = noiseOf(subject);

  // A slot that is too narrow by less than the quantum is still a way out.
  let spot = nearestFree(finder, first, noise, Math.max(0, LINEAR_SLOP - 2 * noise), maxDistance, up);
  if (!spot) return 'trapped';
  if (spot.overlap > 0) {
    spot = nearestFree(finder, first, noise, 0, spot.distance + DETOUR * spot.overlap, up) ?? spot;
  }
  return { depth: spot.distance, normal: new Vec2(spot.nx, spot.ny), vector: new Vec2(spot.x, spot.y) };
}

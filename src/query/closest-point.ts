import { closestBoundary } from '../cspace/closest-points.js';
import { only } from '../cspace/solids.js';
import { type Placed, pointAt } from '../geometry/placed.js';
import type { Vec2 } from '../math/vec2.js';

/** The point of a solid's boundary that is nearest to (x, y), or `null` if it has no boundary. */
export function closestPoint(solid: Placed, x: number, y: number): Vec2 | null {
  return closestBoundary(pointAt(x, y), only(solid))?.point ?? null;
}

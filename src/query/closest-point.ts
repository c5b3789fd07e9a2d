import { closestBoundary } from '../cspace/closest-points.js';
import { minTranslation } from '../cspace/min-translation.js';
import { only } from '../cspace/solids.js';
import { type Placed, pointAt } from '../geometry/placed.js';
import type { Vec2 } from '../math/vec2.js';

/** The point of a solid's boundary that is nearest to (x, y), or `null` if it has no boundary. */
export function closestPoint(solid: Placed, x: number, y: number): Vec2 | null {
  const subject = pointAt(x, y);
  // Within a grown solid, the arcs round its edges may lie buried in one another.
  const way = solid.figure.radius > 0 ? minTranslation(subject, only(solid)) : null;
  if (way) return way === 'trapped' ? null : way.vector.add({ x, y });
  return closestBoundary(subject, only(solid))?.point ?? null;
}

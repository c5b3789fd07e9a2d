import { closestBoundary } from '../cspace/closest-points.js';
import { minTranslation } from '../cspace/min-translation.js';
import { only } from '../cspace/colliders.js';
import { type Placed, pointAt } from '../geometry/placed.js';
import type { Vec2 } from '../math/vec2.js';

/** The point of a collider's boundary that is nearest to (x, y), or `null` if it has no boundary. */
export function closestPoint(collider: Placed, x: number, y: number): Vec2 | null {
  const subject = pointAt(x, y);
  // Within a grown collider, the arcs round its edges may lie buried in one another.
  const way = collider.figure.radius > 0 ? minTranslation(subject, only(collider)) : null;
  if (way) return way === 'trapped' ? null : way.vector.add({ x, y });
  return closestBoundary(subject, only(collider))?.point ?? null;
}

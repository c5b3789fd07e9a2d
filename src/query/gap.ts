import { closestBoundary, type ClosestPoints } from '../cspace/closest-points.js';
import type { Colliders } from '../cspace/colliders.js';
import { meets } from '../cspace/overlap.js';
import { noiseOf, type Placed } from '../geometry/placed.js';
import { TOUCH_DISTANCE } from '../math/tolerance.js';

/** The shortest line from the subject to the colliders, or `null` if they touch or overlap. */
export function gap(subject: Placed, colliders: Colliders): ClosestPoints | null {
  if (meets(subject, colliders, noiseOf(subject))) return null;
  const closest = closestBoundary(subject, colliders);
  return closest && closest.distance >= TOUCH_DISTANCE ? closest : null;
}

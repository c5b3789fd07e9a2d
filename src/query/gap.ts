import { closestBoundary, type ClosestPoints } from '../cspace/closest-points.js';
import { type Colliders, only } from '../cspace/colliders.js';
import { isFarFrom } from '../cspace/fast-path/convex-pair.js';
import { meets } from '../cspace/overlap.js';
import { noiseOf, type Placed } from '../geometry/placed.js';
import { TOUCH_DISTANCE } from '../math/tolerance.js';

/** The shortest line from the subject to the colliders, or `null` if they touch or overlap. */
export function gap(subject: Placed, colliders: Colliders): ClosestPoints | null {
  return meets(subject, colliders, noiseOf(subject)) ? null : gapOfApart(subject, colliders);
}

/** Likewise for one collider. */
export function gapTo(subject: Placed, collider: Placed): ClosestPoints | null {
  return (isFarFrom(subject, collider) ? gapOfApart : gap)(subject, only(collider));
}

function gapOfApart(subject: Placed, colliders: Colliders): ClosestPoints | null {
  const closest = closestBoundary(subject, colliders);
  return closest && closest.distance >= TOUCH_DISTANCE ? closest : null;
}

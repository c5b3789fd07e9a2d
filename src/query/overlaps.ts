import { circlePush, isCirclePair } from '../cspace/circle-pair.js';
import { only } from '../cspace/colliders.js';
import { convexPush, isConvexPair, isFarFrom } from '../cspace/convex-pair.js';
import { overlapsAny } from '../cspace/overlap.js';
import type { Placed } from '../geometry/placed.js';

export function overlaps(subject: Placed, collider: Placed): boolean {
  if (isCirclePair(subject, collider)) return circlePush(subject, collider) !== null;
  if (isFarFrom(subject, collider)) return false;
  return isConvexPair(subject, collider)
    ? convexPush(subject, collider) !== null
    : overlapsAny(subject, only(collider));
}

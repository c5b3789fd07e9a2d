import { circlePush, isCirclePair } from '../cspace/circle-pair.js';
import { convexPush, isConvexPair, isFarFrom } from '../cspace/convex-pair.js';
import { overlapsAny } from '../cspace/overlap-finder.js';
import { only } from '../cspace/solids.js';
import type { Placed } from '../geometry/placed.js';

export function overlaps(subject: Placed, solid: Placed): boolean {
  if (isCirclePair(subject, solid)) return circlePush(subject, solid) !== null;
  if (isFarFrom(subject, solid)) return false;
  return isConvexPair(subject, solid)
    ? convexPush(subject, solid) !== null
    : overlapsAny(subject, only(solid));
}

import { convexPush, isConvexPair, isFarFrom } from '../cspace/convex-pair.js';
import { OverlapFinder } from '../cspace/overlap-finder.js';
import { only, type Solids } from '../cspace/solids.js';
import type { Placed } from '../geometry/placed.js';
import { LINEAR_SLOP, TOUCH_DISTANCE } from '../math/tolerance.js';

/** Whether the subject penetrates any of the solids. Every query's answer to that is this one. */
export function overlapsAny(subject: Placed, solids: Solids): boolean {
  return new OverlapFinder(subject, solids).depthAt(0, 0, LINEAR_SLOP, TOUCH_DISTANCE, 0) >= TOUCH_DISTANCE;
}

export function overlaps(subject: Placed, solid: Placed): boolean {
  if (isFarFrom(subject, solid)) return false;
  return isConvexPair(subject, solid)
    ? convexPush(subject, solid, false) !== null
    : overlapsAny(subject, only(solid));
}

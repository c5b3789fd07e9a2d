import { only } from '../cspace/colliders.js';
import { circlePush, isCirclePair } from '../cspace/fast-path/circle-pair.js';
import { deepestWall, isConvexArena } from '../cspace/fast-path/convex-arena.js';
import { convexPush, isConvexPair, isFarFrom } from '../cspace/fast-path/convex-pair.js';
import { hasFewPartPairs, somePartPair } from '../cspace/fast-path/few-parts.js';
import { overlapsAny } from '../cspace/overlap.js';
import type { Placed } from '../geometry/placed.js';
import { TOUCH_DISTANCE } from '../math/tolerance.js';

export function overlaps(subject: Placed, collider: Placed): boolean {
  if (isCirclePair(subject, collider)) return circlePush(subject, collider) !== null;
  if (isFarFrom(subject, collider)) return false;
  if (isConvexPair(subject, collider)) return convexPush(subject, collider) !== null;
  if (isConvexArena(collider)) return deepestWall(subject, collider, 0, 0, TOUCH_DISTANCE) !== null;
  if (hasFewPartPairs(subject, collider)) return somePartPair(subject, collider, overlaps);
  return overlapsAny(subject, only(collider));
}

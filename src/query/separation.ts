import { circlePush, isCirclePair } from '../cspace/circle-pair.js';
import type { EdgePoint } from '../cspace/closest-points.js';
import { convexPush, isConvexPair, isFarFrom, type Push } from '../cspace/convex-pair.js';
import { minTranslation } from '../cspace/min-translation.js';
import { only, type Solids } from '../cspace/solids.js';
import { deepestLocalFace } from '../cspace/trapped.js';
import type { Placed } from '../geometry/placed.js';
import { MAX_TRANSLATION } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';

/** A way for the subject to go, or the deepest face that it is in if there is no way out. */
export interface Separation extends Push {
  /** The exact move, if a search found it. `normal × depth` would round. */
  readonly vector?: Vec2;
  readonly trapped?: boolean;
  /** For a trapped subject, that face. It is `null` in a solid that has no boundary. */
  readonly face?: EdgePoint | null;
}

/** The shortest way out of some solids together, or `null` if the subject is clear. One that is longer than `maxDistance` is none. */
export function separationFromAll(
  subject: Placed,
  solids: Solids,
  maxDistance = MAX_TRANSLATION,
): Separation | null {
  const way = minTranslation(subject, solids, 1, maxDistance);
  if (way !== 'trapped') return way;
  const face = deepestLocalFace(subject, solids);
  return { depth: face?.depth ?? Infinity, normal: face?.normal ?? new Vec2(0, 1), trapped: true, face };
}

/** The shortest way out of one solid, or `null` if the subject is clear. */
export function separation(subject: Placed, solid: Placed): Separation | null {
  if (isCirclePair(subject, solid)) return circlePush(subject, solid);
  if (isFarFrom(subject, solid)) return null;
  return isConvexPair(subject, solid) ? convexPush(subject, solid) : separationFromAll(subject, only(solid));
}

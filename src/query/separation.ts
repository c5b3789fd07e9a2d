import type { EdgePoint } from '../cspace/closest-points.js';
import { type Colliders, only } from '../cspace/colliders.js';
import { circlePush, isCirclePair } from '../cspace/fast-path/circle-pair.js';
import { arenaPush, isConvexArena } from '../cspace/fast-path/convex-arena.js';
import { convexPush, isConvexPair, isFarFrom, type Push } from '../cspace/fast-path/convex-pair.js';
import { hasFewPartPairs, pushOfDeepestPair } from '../cspace/fast-path/few-parts.js';
import { minTranslation } from '../cspace/min-translation.js';
import { deepestLocalFace } from '../cspace/trapped.js';
import type { Placed } from '../geometry/placed.js';
import { MAX_TRANSLATION } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';

/** A way for the subject to go, or the deepest face that it is in if there is no way out. */
export interface Separation extends Push {
  /** The exact move, if a search found it. `normal × depth` would round. */
  readonly vector?: Vec2;
  readonly trapped?: boolean;
  /** For a trapped subject, that face. It is `null` in a collider that has no boundary. */
  readonly face?: EdgePoint | null;
}

/** The shortest way out of some colliders together, or `null` if the subject is clear. One that is longer than `maxDistance` is none. */
export function separationFromAll(
  subject: Placed,
  colliders: Colliders,
  maxDistance = MAX_TRANSLATION,
): Separation | null {
  const way = minTranslation(subject, colliders, 1, maxDistance);
  return way === 'trapped' ? trappedIn(subject, colliders) : way;
}

/** The shortest way out of one collider, or `null` if the subject is clear. */
export function separation(subject: Placed, collider: Placed): Separation | null {
  const way = wayOut(subject, collider);
  return way === 'trapped' ? trappedIn(subject, only(collider)) : way;
}

/** Likewise, for a caller that needs no face of a subject that is trapped. */
export function wayOut(subject: Placed, collider: Placed): Separation | 'trapped' | null {
  if (isCirclePair(subject, collider)) return circlePush(subject, collider);
  if (isFarFrom(subject, collider)) return null;
  if (isConvexPair(subject, collider)) return convexPush(subject, collider);
  const push = isConvexArena(collider)
    ? arenaPush(subject, collider)
    : hasFewPartPairs(subject, collider)
      ? pushOfDeepestPair(subject, collider)
      : undefined;
  return push === undefined ? minTranslation(subject, only(collider)) : push;
}

function trappedIn(subject: Placed, colliders: Colliders): Separation {
  const face = deepestLocalFace(subject, colliders);
  return { depth: face?.depth ?? Infinity, normal: face?.normal ?? new Vec2(0, 1), trapped: true, face };
}

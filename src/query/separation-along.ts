import { type Colliders, only } from '../cspace/colliders.js';
import { Line } from '../cspace/curves.js';
import { isConvexPair, isFarFrom } from '../cspace/fast-path/convex-pair.js';
import { distanceOut } from '../cspace/min-translation.js';
import type { DepthCutoff } from '../cspace/obstacle/minkowski.js';
import { obstacleBeyond } from '../cspace/obstacle/obstacle-of.js';
import { PiecePair } from '../cspace/piece-pair.js';
import type { Placed } from '../geometry/placed.js';
import { LINEAR_SLOP, TOUCH_DISTANCE } from '../math/tolerance.js';
import type { Vec2 } from '../math/vec2.js';
import { overlaps } from './overlaps.js';

/** The least distance along a direction of any length that clears: 0 if the subject is clear, and `Infinity` if none does. */
export function separationAlong(subject: Placed, colliders: Colliders, direction: Vec2): number {
  return distanceOut(subject, colliders, direction.normalize());
}

/** Likewise for one collider. Two convex shapes have just one obstacle, so the way ends where it leaves that. */
export function separationAlongOne(subject: Placed, collider: Placed, direction: Vec2): number {
  if (isFarFrom(subject, collider)) return 0;
  if (!isConvexPair(subject, collider))
    return overlaps(subject, collider) ? separationAlong(subject, only(collider), direction) : 0;
  const obstacle = obstacleBeyond(PiecePair.ofWhole(subject, collider), AT_REST);
  if (!obstacle || obstacle.depthAt(0, 0) < TOUCH_DISTANCE) return 0;
  const { x, y } = direction.normalize();
  return x === 0 && y === 0
    ? Infinity
    : obstacle.exitOf({ curve: new Line(0, 0, x, y), from: 0, to: Infinity });
}

/** A pair that is no deeper than this where it stands is clear. */
const AT_REST: DepthCutoff = { x: 0, y: 0, depth: LINEAR_SLOP };

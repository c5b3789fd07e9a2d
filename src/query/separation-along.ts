import { distanceOut } from '../cspace/min-translation.js';
import type { Colliders } from '../cspace/colliders.js';
import type { Placed } from '../geometry/placed.js';
import type { Vec2 } from '../math/vec2.js';

/** The least distance along a direction of any length that clears: 0 if the subject is clear, and `Infinity` if none does. */
export function separationAlong(subject: Placed, colliders: Colliders, direction: Vec2): number {
  return distanceOut(subject, colliders, direction.normalize());
}

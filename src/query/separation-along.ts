import { distanceOut } from '../cspace/min-translation.js';
import type { Solids } from '../cspace/solids.js';
import type { Placed } from '../geometry/placed.js';
import type { Vec2 } from '../math/vec2.js';

/** The least distance along a direction of any length that clears: 0 if the subject is clear, and `Infinity` if none does. */
export function separationAlong(subject: Placed, solids: Solids, direction: Vec2): number {
  return distanceOut(subject, solids, direction.normalize());
}

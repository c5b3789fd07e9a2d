import { closestBoundary, type ClosestPoints } from '../cspace/closest-points.js';
import { meets } from '../cspace/overlap-finder.js';
import type { Solids } from '../cspace/solids.js';
import { noiseOf, type Placed } from '../geometry/placed.js';
import { TOUCH_DISTANCE } from '../math/tolerance.js';

/** The shortest line from the subject to the solids, or `null` if they touch or overlap. */
export function gap(subject: Placed, solids: Solids): ClosestPoints | null {
  if (meets(subject, solids, noiseOf(subject))) return null;
  const closest = closestBoundary(subject, solids);
  return closest && closest.distance >= TOUCH_DISTANCE ? closest : null;
}

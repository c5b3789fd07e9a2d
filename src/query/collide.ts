import { isConvexPair, isFarFrom, type Push, shallowestFace } from '../cspace/convex-pair.js';
import { pickFace } from '../cspace/face-rule.js';
import type { Placed } from '../geometry/placed.js';
import { overlaps } from './overlaps.js';

/** Whether `collide` answers with one of the polygon's faces. Otherwise it is `separation`. */
export function hasFaceRule(subject: Placed, polygon: Placed): boolean {
  return polygon.figure.isConvex && (polygon.isInverted || subject.figure.isConvex);
}

/** The push off the shallowest face of a classic convex polygon or the deepest of a convex arena, or `null` if the subject is clear. */
export function collide(subject: Placed, polygon: Placed): Push | null {
  if (isFarFrom(subject, polygon)) return null;
  if (subject.figure.radius === 0 && isConvexPair(subject, polygon))
    return shallowestFace(subject, polygon, true);
  return overlaps(subject, polygon) ? pickFace(subject, polygon) : null;
}

import { pickFace } from '../cspace/face-rule.js';
import { deepestWall, isConvexArena } from '../cspace/fast-path/convex-arena.js';
import { isConvexPair, isFarFrom, type Push, shallowestFace } from '../cspace/fast-path/convex-pair.js';
import type { Placed } from '../geometry/placed.js';
import { TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { overlaps } from './overlaps.js';

/** Whether `collide` answers with one of the polygon's faces. Otherwise it is `separation`. */
export function hasFaceRule(subject: Placed, polygon: Placed): boolean {
  return polygon.figure.isConvex && (polygon.isInverted || subject.figure.isConvex);
}

/** The push off the shallowest face of a classic convex polygon or the deepest of a convex arena, or `null` if the subject is clear. */
export function collide(subject: Placed, polygon: Placed): Push | null {
  if (isFarFrom(subject, polygon)) return null;
  if (isConvexPair(subject, polygon)) {
    // A round subject can cross the lines of two faces, and yet be clear of their corner.
    const isClear = subject.figure.radius > 0 && !overlaps(subject, polygon);
    return isClear ? null : shallowestFace(subject, polygon, true);
  }
  if (!isConvexArena(polygon)) return overlaps(subject, polygon) ? pickFace(subject, polygon) : null;
  const wall = deepestWall(subject, polygon, 0, 0, TOUCH_DISTANCE);
  if (!wall) return null;
  return wall.isTied ? pickFace(subject, polygon) : { depth: wall.depth, normal: new Vec2(wall.nx, wall.ny) };
}

import type { Colliders } from '../cspace/colliders.js';
import { FastCast } from '../cspace/fast-path/cast.js';
import { type Impact, impactAt } from '../cspace/impact.js';
import { traversePieces } from '../cspace/pairs.js';
import { impactOfBuriedPoint, isBuried } from '../cspace/ray/from-inside.js';
import { RayCast } from '../cspace/ray/ray-cast.js';
import { hitOfEntries } from '../cspace/ray/ray-hit.js';
import { type Placed, pointAt } from '../geometry/placed.js';
import { CORNER_RADIUS } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';

/** The first thing that a ray meets. `direction` is a unit vector, or zero. */
export function raycast(
  colliders: Colliders,
  origin: Placed,
  direction: Vec2,
  maxDistance: number,
): Impact | null {
  const reach = Math.min(maxDistance, Number.MAX_VALUE);
  const { impact } = FastCast.run('ray', origin, colliders, direction, reach);
  return impact === undefined
    ? generalRaycast(colliders, new Vec2(origin.offsetX, origin.offsetY), direction, maxDistance)
    : impact;
}

/** Likewise, without the fast path. */
export function generalRaycast(
  colliders: Colliders,
  origin: Vec2,
  direction: Vec2,
  maxDistance: number,
): Impact | null {
  const castTo = (limit: number): RayCast => {
    const cast = new RayCast(pointAt(origin.x, origin.y), direction.x, direction.y, limit);
    traversePieces(cast.origin, colliders, cast);
    return cast;
  };
  // The rails may go in a little later than the ray does.
  let cast = direction.x === 0 && direction.y === 0 ? null : castTo(maxDistance + CORNER_RADIUS);
  const inside =
    (!cast || cast.startsCovered) &&
    isBuried(origin, colliders) &&
    impactOfBuriedPoint(origin, direction, colliders);
  if (inside || !cast) return inside || null;

  if (!cast.isStopped && cast.overshoot < Infinity) cast = castTo(cast.overshoot);
  const entries = cast.entries();
  const hit = entries && hitOfEntries(cast, entries, colliders);
  if (!hit || hit.distance > maxDistance) return null;
  const { collider, id, index, normal, distance } = hit;
  const point = new Vec2(origin.x + distance * direction.x, origin.y + distance * direction.y);
  return impactAt(distance, { collider, id, index, point, normal });
}

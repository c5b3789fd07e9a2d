import { impactOfBuriedPoint, surfacesAt } from '../cspace/buried-point.js';
import { edgeOfContact } from '../cspace/edges.js';
import type { Impact } from '../cspace/impact.js';
import { traversePieces } from '../cspace/pairs.js';
import { type SurfaceHit, surfaceHit } from '../cspace/ray-surface.js';
import { type Passage, RayCast } from '../cspace/ray.js';
import { only, type Colliders } from '../cspace/colliders.js';
import { SEAM } from '../geometry/convex-piece.js';
import { noiseOf, normalOf, pointAt } from '../geometry/placed.js';
import { winsTie } from '../math/ties.js';
import { ANGLE_NOISE, COPLANAR_ANGLE, CORNER_RADIUS, QUANTUM, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';

/** The first thing that a ray meets. `direction` is a unit vector, or zero. */
export function raycast(
  colliders: Colliders,
  origin: Vec2,
  direction: Vec2,
  maxDistance: number,
): Impact | null {
  if (direction.x === 0 && direction.y === 0) return impactOfBuriedPoint(origin, direction, colliders);
  const subject = pointAt(origin.x, origin.y);
  const cast = new RayCast(subject, direction.x, direction.y, maxDistance);
  traversePieces(subject, colliders, cast);
  const inside = cast.startsCovered ? impactOfBuriedPoint(origin, direction, colliders) : null;
  const entries = cast.entries();
  if (inside || !entries) return inside;
  if (entries[0].enter <= noiseOf(subject)) return impactOnSurface(origin, direction, colliders);

  const { collider, id, distance, normal, index } = firstSurface(entries, origin, direction);
  if (distance > maxDistance) return null;
  const point = new Vec2(origin.x + distance * direction.x, origin.y + distance * direction.y);
  if (index !== SEAM)
    return { time: distance, point, normal, edge: { collider, id, index, point }, startsInside: false };
  // A sliver may lie between this piece and the real edge.
  const edge = edgeOfContact({ collider, id, point, normal }, only(collider, id), colliders);
  return edge && { time: distance, point, normal: normalOf(collider, edge.index), edge, startsInside: false };
}

/** The rails enter by two faces at a corner or a seam. Of those that the ray itself meets, the one that opposes it least. */
function firstSurface([later, earlier]: [Passage, Passage], origin: Vec2, direction: Vec2): SurfaceHit {
  const hit = surfaceHit(later, origin, direction);
  const isSameFace = later.piece === earlier.piece && later.id === earlier.id && later.side === earlier.side;
  // A rail that starts in solid, or entered long before, runs along a wall, and that wall does not stop the ray.
  if (isSameFace || earlier.enter <= 0 || later.enter - earlier.enter > CORNER_RADIUS) return hit;
  const other = surfaceHit(earlier, origin, direction);
  if (hit.isBeside !== other.isBeside) return hit.isBeside ? other : hit;
  if (Math.abs(hit.distance - other.distance) > TOUCH_DISTANCE)
    return hit.distance < other.distance ? hit : other;
  const gentler = other.normal.dot(direction) - hit.normal.dot(direction);
  const [a, b] = [other.normal, hit.normal];
  const isFirst = (other.id - hit.id || other.index - hit.index) < 0;
  return (Math.abs(gentler) > ANGLE_NOISE ? gentler > 0 : winsTie(a.x, a.y, b.x, b.y, 1, isFirst))
    ? other
    : hit;
}

/** For a ray that starts on the surface and goes straight in. */
function impactOnSurface(origin: Vec2, direction: Vec2, colliders: Colliders): Impact | null {
  // Of the faces that stand against the ray, the one that opposes it least.
  const scoreOf = (normal: Vec2): number => {
    const along = normal.dot(direction);
    return along < -COPLANAR_ANGLE ? along : -2 - along;
  };
  const surfaces = surfacesAt(origin, colliders, QUANTUM).sort(
    (a, b) => scoreOf(b.normal) - scoreOf(a.normal),
  );
  const edge = surfaces.at(0);
  if (edge) return { time: 0, point: origin, normal: edge.normal, edge, startsInside: false };
  // Only a crack narrower than the quantum is near.
  return impactOfBuriedPoint(origin, direction, colliders, 0);
}

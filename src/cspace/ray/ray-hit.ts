// The face that a stopped ray hits. A rail that comes out of the open enters by real surface, so its passage carries the face.
import { SEAM } from '../../geometry/convex-piece.js';
import { movedBy, noiseOf, normalOf } from '../../geometry/placed.js';
import { winsTie } from '../../math/ties.js';
import {
  ANGLE_NOISE,
  COPLANAR_ANGLE,
  CORNER_RADIUS,
  MIN_NOISE,
  QUANTUM,
  TOUCH_DISTANCE,
} from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { NO_EDGE } from '../closest-points.js';
import { type Colliders, compareMembers, type Member } from '../colliders.js';
import { liesAlongEdge, surfaceAt } from '../contact/edge.js';
import { closestContact } from '../contact/points.js';
import { Line } from '../curves.js';
import type { CSpaceObstacle } from '../obstacle/obstacle.js';
import type { Passage, RayLine } from './passage.js';

/** Where a ray meets an edge, or with `NO_EDGE` as its index, an arc. */
export interface RayHit extends Member {
  readonly index: number;
  readonly normal: Vec2;
  readonly distance: number;
  /** Whether the ray passes beside the face, by less than its rails do. */
  readonly isBeside: boolean;
}

/** The hit of a ray, from the passages by which its rails entered the solid. It is `null` only if the solid has no surface. */
export function hitOfEntries(ray: RayLine, entries: [Passage, Passage], colliders: Colliders): RayHit | null {
  const [later, earlier] = entries;
  const noise = noiseOf(ray.origin);
  if (!hasFace(ray, later))
    return hitOnSurface(ray, later.enter > noise ? later.enter : 0, entries, colliders);
  const own = hitOnFace(ray, later);
  // At a corner the rails enter by two faces. But a floor that the ray runs along is no rival, though a rail is in it.
  const rival = hasFace(ray, earlier) ? hitOnFace(ray, earlier) : own;
  const isRival = Math.abs(rival.distance - own.distance) <= CORNER_RADIUS && opposes(ray, rival);
  const hit = isRival && isBetter(ray, rival, own) ? rival : own;
  return hit.distance > noise ? hit : hitOnSurface(ray, 0, entries, colliders);
}

/** Whether a passage knows its face. Of edges that are in line, a piece may give any, so the entry has to lie on it. */
function hasFace({ origin, dx, dy }: RayLine, { collider, enter, index }: Passage): boolean {
  if (enter <= noiseOf(origin) || index === SEAM) return false;
  const entry = { x: origin.offsetX + enter * dx, y: origin.offsetY + enter * dy };
  return index === NO_EDGE || liesAlongEdge(collider, index, entry, QUANTUM);
}

function opposes({ dx, dy }: RayLine, { normal }: RayHit): boolean {
  return normal.x * dx + normal.y * dy < -COPLANAR_ANGLE;
}

/** A face that is crossed beats one that is passed, then the nearer wins, and then the one that opposes the ray least. Of two in line, the earlier wins. */
function isBetter({ dx, dy }: RayLine, hit: RayHit, other: RayHit): boolean {
  if (hit.isBeside !== other.isBeside) return other.isBeside;
  if (Math.abs(hit.distance - other.distance) > TOUCH_DISTANCE) return hit.distance < other.distance;
  const [a, b] = [hit.normal, other.normal];
  const gentler = (a.x - b.x) * dx + (a.y - b.y) * dy;
  if (Math.abs(gentler) > ANGLE_NOISE) return gentler > 0;
  const isInLine = Math.abs(a.cross(b)) <= ANGLE_NOISE;
  return isInLine ? (compareMembers(hit, other) || hit.index - other.index) < 0 : winsTie(a.x, a.y, b.x, b.y);
}

function hitOnFace(ray: RayLine, passage: Passage): RayHit {
  const { obstacle, enter } = passage;
  return obstacle ? hitOnArc(ray, passage, obstacle) : hitOnEdge(ray, passage, enter);
}

/** A ray that passes beside an edge meets it level with its nearer end. `along` is where a rail enters the edge. */
function hitOnEdge(
  { origin, dx, dy }: RayLine,
  { collider, id, index }: Member & { readonly index: number },
  along: number,
): RayHit {
  const { figure } = collider;
  const [x, y] = [collider.offsetX - origin.offsetX, collider.offsetY - origin.offsetY];
  const leftOf = (point: XY): number => (point.y + y) * dx - (point.x + x) * dy;
  const [start, end] = [figure.vertexAt(index), figure.vertexAt(figure.nextEdge(index))];
  const corner = Math.abs(leftOf(start)) < Math.abs(leftOf(end)) ? start : end;
  const isBeside = leftOf(start) * leftOf(end) > 0 && Math.abs(leftOf(corner)) > MIN_NOISE;
  const normal = normalOf(collider, index);
  const depth = (start.x + x) * normal.x + (start.y + y) * normal.y;
  const sinking = -(normal.x * dx + normal.y * dy);
  const crossing = Math.abs(depth) <= MIN_NOISE ? 0 : -depth / sinking;
  const distance = isBeside || sinking <= 0 ? (corner.x + x) * dx + (corner.y + y) * dy : crossing;
  // In a narrow wedge, the ray is stopped where its rails are, which is well before the tip.
  return {
    collider,
    id,
    index,
    normal,
    distance: Math.max(0, Math.min(distance, along + CORNER_RADIUS)),
    isBeside,
  };
}

/** A ray that does not go into the arc by where its rail does, or soon after, meets it level with the rail's entry. */
function hitOnArc(
  { dx, dy }: RayLine,
  { collider, id, index, enter }: Passage,
  obstacle: CSpaceObstacle,
): RayHit {
  const hitAt = (distance: number, isBeside: boolean): RayHit => {
    const [{ nx, ny }] = obstacle.facesAt(distance * dx, distance * dy, -Infinity);
    return { collider, id, index, normal: new Vec2(nx, ny), distance, isBeside };
  };
  const span = { curve: new Line(0, 0, dx, dy), from: 0, to: enter + CORNER_RADIUS };
  const entry = obstacle.cover(span, 0).at(-2);
  const hit = entry === undefined ? null : hitAt(entry, false);
  return hit && hit.normal.x * dx + hit.normal.y * dy < 0 ? hit : hitAt(enter, true);
}

/** The hit at about a distance, if the ray starts on the surface or a passage does not know its face. The faces there are looked up. */
function hitOnSurface(
  ray: RayLine,
  distance: number,
  entries: Passage[],
  colliders: Colliders,
): RayHit | null {
  const { origin, dx, dy } = ray;
  const probe = movedBy(origin, distance * dx, distance * dy);
  const hits = surfaceAt(new Vec2(probe.offsetX, probe.offsetY), colliders, QUANTUM).map((face): RayHit => {
    const hit =
      face.index === NO_EDGE ? { ...face, distance, isBeside: distance > 0 } : hitOnEdge(ray, face, distance);
    return distance > 0 && opposes(ray, hit) ? hit : { ...hit, distance };
  });
  if (hits.length === 0) {
    const closest = closestContact(probe, colliders);
    return closest && { ...closest, distance, isBeside: true };
  }
  const opposing = hits.filter((hit) => opposes(ray, hit));
  // Along a crack, no face opposes the ray by more than rounding.
  if (opposing.length === 0)
    return hits.reduce((a, b) =>
      (b.normal.x - a.normal.x) * dx + (b.normal.y - a.normal.y) * dy < 0 ? b : a,
    );
  // Where two solids touch at a point, the faces of both are there, and the ray goes into one.
  const entered = opposing.filter((hit) => entries.some((entry) => compareMembers(entry, hit) === 0));
  return (entered.length > 0 ? entered : opposing).reduce((best, hit) =>
    isBetter(ray, hit, best) ? hit : best,
  );
}

import { type EdgePoint, NO_EDGE } from '../cspace/closest-points.js';
import type { Colliders } from '../cspace/colliders.js';
import { surfaceAt, type SurfacePoint } from '../cspace/contact/edge.js';
import type { ContactFace } from '../cspace/contact/exposed.js';
import { Line } from '../cspace/curves.js';
import { fastHits, fastImpact } from '../cspace/fast-path/cast.js';
import { type Impact, impactAt } from '../cspace/impact.js';
import { traversePieces } from '../cspace/pairs.js';
import { impactOfBuriedPoint, isBuried } from '../cspace/ray-from-inside.js';
import { type Passage, RayCast } from '../cspace/ray.js';
import { noiseOf, normalOf, pointAt } from '../geometry/placed.js';
import { winsTie } from '../math/ties.js';
import {
  ANGLE_NOISE,
  COPLANAR_ANGLE,
  CORNER_RADIUS,
  MIN_NOISE,
  PARALLEL_ANGLE,
  QUANTUM,
  TOUCH_DISTANCE,
} from '../math/tolerance.js';
import { Vec2, type XY } from '../math/vec2.js';

/** Where a ray meets a face. */
interface Meeting {
  readonly surface: Omit<SurfacePoint, 'point'>;
  readonly distance: number;
  /** Whether it passes beside the face, by less than its rails do. */
  readonly isBeside: boolean;
}

/** The first thing that a ray meets. `direction` is a unit vector, or zero. */
export function raycast(
  colliders: Colliders,
  origin: Vec2,
  direction: Vec2,
  maxDistance: number,
): Impact | null {
  const reach = Math.min(maxDistance, Number.MAX_VALUE);
  const plain = fastImpact(
    fastHits('ray', pointAt(origin.x, origin.y), colliders, direction.x, direction.y, reach),
  );
  return plain === undefined ? generalRaycast(colliders, origin, direction, maxDistance) : plain;
}

/** Likewise, without the filter. */
export function generalRaycast(
  colliders: Colliders,
  origin: Vec2,
  direction: Vec2,
  maxDistance: number,
): Impact | null {
  const fromInside = (): Impact | null => impactOfBuriedPoint(origin, direction, colliders);
  if (direction.x === 0 && direction.y === 0) return isBuried(origin, colliders) ? fromInside() : null;
  const subject = pointAt(origin.x, origin.y);
  const cast = new RayCast(subject, direction.x, direction.y, maxDistance);
  traversePieces(subject, colliders, cast);
  const inside = cast.startsCovered && isBuried(origin, colliders) ? fromInside() : null;
  const entries = cast.entries();
  if (inside || !entries) return inside;

  const meeting = firstMeeting(entries, origin, direction, colliders);
  // Only a crack narrower than the quantum is near.
  if (!meeting) return fromInside();
  const { collider, id, index, normal } = meeting.surface;
  const distance = entries[0].enter <= noiseOf(subject) ? 0 : meeting.distance;
  // From the tip of a slit, a ray may leave between two walls that its rails are still in. It goes on from where one is out.
  const skip =
    distance === 0 && normal.dot(direction) > COPLANAR_ANGLE ? Math.min(entries[0].exit, entries[1].exit) : 0;
  if (skip > 0 && skip < Infinity) {
    const impact = generalRaycast(
      colliders,
      origin.add(direction.scale(skip)),
      direction,
      maxDistance - skip,
    );
    return impact && { ...impact, time: impact.time + skip };
  }
  const point = new Vec2(origin.x + distance * direction.x, origin.y + distance * direction.y);
  return distance > maxDistance ? null : impactAt(distance, { collider, id, index, point, normal });
}

/** Where the ray itself meets the surface by which its rails entered. */
function firstMeeting(
  rails: [Passage, Passage],
  origin: Vec2,
  direction: Vec2,
  colliders: Colliders,
): Meeting | undefined {
  const [later, earlier] = rails;
  const own = later.index >= 0 && later.enter > 0 ? meetingWithEdge(later, origin, direction) : undefined;
  if (own && !own.isBeside && later.id === earlier.id && later.index === earlier.index) return own;

  // At a corner, a seam or an arc, the real surface is looked up where the later rail entered.
  const along = Math.max(0, later.enter);
  const meetings = surfaceAt(origin.add(direction.scale(along)), colliders, QUANTUM).map((surface) =>
    surface.index === NO_EDGE
      ? meetingWithArc(surface, along, direction)
      : meetingWithEdge(surface, origin, direction),
  );
  /** What speaks against a face, the weightiest first. */
  const flawsOf = ({ surface: { id, index, normal }, distance, isBeside }: Meeting): boolean[] => [
    normal.dot(direction) > PARALLEL_ANGLE,
    normal.dot(direction) >= 0,
    // A wall that the ray runs along does not stop it, though the ray may have crossed it long before.
    normal.dot(direction) >= -COPLANAR_ANGLE || Math.abs(along - distance) > CORNER_RADIUS,
    isBeside,
    // Where two solids touch at a point, the faces of both are there, and the ray goes into one.
    !rails.some((rail) => rail.id === id && (rail.index === index || along === 0)),
  ];
  const isBetter = (meeting: Meeting, other: Meeting): boolean => {
    const [flaws, otherFlaws] = [flawsOf(meeting), flawsOf(other)];
    const differing = flaws.findIndex((flaw, i) => flaw !== otherFlaws[i]);
    if (differing >= 0) return otherFlaws[differing];
    if (Math.abs(meeting.distance - other.distance) > TOUCH_DISTANCE)
      return meeting.distance < other.distance;
    const [a, b] = [meeting.surface.normal, other.surface.normal];
    const gentler = a.dot(direction) - b.dot(direction);
    return Math.abs(gentler) > ANGLE_NOISE ? gentler > 0 : winsTie(a.x, a.y, b.x, b.y);
  };
  return meetings.length > 0
    ? meetings.reduce((best, meeting) => (isBetter(meeting, best) ? meeting : best))
    : own;
}

/** A ray that passes beside an edge meets it level with its nearer end. */
function meetingWithEdge(
  { collider, id, index }: Omit<EdgePoint, 'point'>,
  origin: XY,
  { x: dx, y: dy }: XY,
): Meeting {
  const { figure } = collider;
  const [x, y] = [collider.offsetX - origin.x, collider.offsetY - origin.y];
  const leftOf = (point: XY): number => (point.y + y) * dx - (point.x + x) * dy;
  const [start, end] = [figure.vertexAt(index), figure.vertexAt(figure.nextEdge(index))];
  const corner = Math.abs(leftOf(start)) < Math.abs(leftOf(end)) ? start : end;
  const isBeside = leftOf(start) * leftOf(end) > 0 && Math.abs(leftOf(corner)) > MIN_NOISE;
  const normal = normalOf(collider, index);
  const depth = (start.x + x) * normal.x + (start.y + y) * normal.y;
  const sinking = -(normal.x * dx + normal.y * dy);
  const crossing = Math.abs(depth) <= MIN_NOISE ? 0 : -depth / sinking;
  const distance = isBeside || sinking <= 0 ? (corner.x + x) * dx + (corner.y + y) * dy : crossing;
  return { surface: { collider, id, index, normal }, distance: Math.max(0, distance), isBeside };
}

/** The face is seen from `along` the ray. One that passes beside it meets it there. */
function meetingWithArc(surface: SurfacePoint & ContactFace, along: number, { x: dx, y: dy }: XY): Meeting {
  const { obstacle } = surface.manifold;
  // The wall of a round arena may be passed twice, and the ray goes into the last part.
  const [entry, end] = obstacle
    .cover({ curve: new Line(0, 0, dx, dy), from: -along, to: Infinity }, 0)
    .slice(-2);
  if (entry === undefined) return { surface, distance: along, isBeside: true };
  const [{ nx, ny }] = obstacle.facesAt(entry * dx, entry * dy, -Infinity);
  // A ray that starts a hair within a hollow wall, and never comes out, meets it along the tangent.
  const leaving = entry === -along && end === Infinity ? nx * dx + ny * dy : 0;
  const normal = leaving > 0 ? new Vec2(nx - leaving * dx, ny - leaving * dy).normalize() : new Vec2(nx, ny);
  return { surface: { ...surface, normal }, distance: along + entry, isBeside: false };
}

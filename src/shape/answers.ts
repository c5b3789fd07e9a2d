// Runs the queries that polygons, regions and scenes share, and wraps their plain results.
import { type Placed, pointAt } from '../loop/figure.js';
import { GeometryError } from '../math/error.js';
import { optionsOf, type Point, upperLimit, xOf, yOf } from '../math/input.js';
import type { Segment } from '../math/segment.js';
import { formatPoint, Vec2, vectorOf } from '../math/vec2.js';
import { contactsAt, type MemberContact } from '../query/contacts.js';
import { convexPush, isConvexPair, isFarFrom } from '../query/convex-pair.js';
import { deepestLocalFace, edgeOfExit } from '../query/edges.js';
import { only, type Solids } from '../query/explore.js';
import { pickFace } from '../query/face-pick.js';
import { closestBoundary } from '../query/gap.js';
import type { Impact } from '../query/impact.js';
import { overlaps } from '../query/overlap.js';
import { raycast } from '../query/raycast.js';
import { wayOut, type WayOut } from '../query/separation.js';
import type { Hit, RayOptions, SweepHit } from './hit.js';
import { type EdgeFinder, Penetration, segmentOf } from './penetration.js';
import type { Shape } from './shape.js';

const touchedEdge: EdgeFinder = (subject, solid, penetration) =>
  edgeOfExit(subject, only(solid), penetration);

const pickedEdge: EdgeFinder = (subject, solid) => ({ solid, index: pickFace(subject, solid).index });

/** The answer for a subject that has no way out. */
export function trappedIn<Edge extends Segment | null>(subject: Placed, solids: Solids): Penetration<Edge> {
  const face = deepestLocalFace(subject, solids);
  return Penetration.of(
    face ?? { depth: Infinity, normal: new Vec2(0, 1) },
    true,
    subject,
    subject,
    () => face,
  );
}

export function separationOf<Edge extends Segment | null>(
  subject: Placed,
  solid: Shape,
): Penetration<Edge> | null {
  if (isFarFrom(subject, solid)) return null;
  if (!isConvexPair(subject, solid)) return searchedSeparation(subject, solid);
  const push = convexPush(subject, solid, false);
  return push && Penetration.of(push, false, subject, solid, touchedEdge);
}

function searchedSeparation<Edge extends Segment | null>(
  subject: Placed,
  solid: Shape,
): Penetration<Edge> | null {
  const way = wayOut(subject, only(solid));
  return way === 'trapped'
    ? trappedIn(subject, only(solid))
    : way && Penetration.of(way, false, subject, solid, touchedEdge);
}

/** `collide`, for a collider that is a polygon. */
export function collisionOf<Edge extends Segment | null>(
  subject: Placed,
  solid: Shape,
): Penetration<Edge> | null {
  if (isFarFrom(subject, solid)) return null;
  if (!isConvexPair(subject, solid)) return searchedCollision(subject, solid);
  const push = convexPush(subject, solid, true);
  return push && Penetration.of(push, false, subject, solid, pickedEdge);
}

function searchedCollision<Edge extends Segment | null>(
  subject: Placed,
  solid: Shape,
): Penetration<Edge> | null {
  const picksFace = solid.figure.isConvex && (solid.isInverted || subject.figure.isConvex);
  if (!picksFace) return searchedSeparation(subject, solid);
  return overlaps(subject, solid)
    ? Penetration.of(pickFace(subject, solid), false, subject, solid, pickedEdge)
    : null;
}

/** The subject after its way out. */
export function freed<Subject extends Shape>(
  subject: Subject,
  way: Pick<WayOut, 'vector'> | 'trapped' | null,
): Subject {
  if (way !== 'trapped') return way ? subject.translate(way.vector) : subject;
  const { width, height, center } = subject.bounds;
  throw new GeometryError(
    'no-room',
    `The ${width} × ${height} shape at ${formatPoint(center)} fits nowhere. Shrink or turn it, or test separation().trapped first.`,
  );
}

/** The contacts of a subject. One that overlaps has those that it would have after its way out. */
export function contactsOf(subject: Placed, solids: Solids): MemberContact[] {
  const way = wayOut(subject, solids);
  return way === 'trapped' ? [] : contactsAt(subject, solids, way?.vector.x ?? 0, way?.vector.y ?? 0);
}

export function hitOf<Edge extends Segment | null>(
  { time, point, normal, edge, startsInside }: Impact,
  speed = 1,
): Hit<Edge> {
  return { distance: time * speed, point, normal, edge: segmentOf(edge) as Edge, startsInside };
}

export function sweepHitOf<Edge extends Segment | null>(impact: Impact, delta: Vec2): SweepHit<Edge> {
  return { ...hitOf<Edge>(impact, delta.length), time: impact.time };
}

export function castRay(
  solids: Solids,
  origin: Point,
  direction: Point,
  options: RayOptions | undefined,
): Impact | null {
  const { maxDistance = Infinity } = optionsOf(options);
  return raycast(
    solids,
    vectorOf(origin, 'origin'),
    vectorOf(direction, 'direction').normalize(),
    upperLimit(maxDistance, 'maxDistance'),
  );
}

export function closestPointOf(solid: Shape, point: Point): Vec2 | null {
  return closestBoundary(pointAt(xOf(point, 'point'), yOf(point, 'point')), only(solid))?.point ?? null;
}

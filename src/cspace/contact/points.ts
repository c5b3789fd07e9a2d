// The points at which a subject touches some colliders.
import { movedBy, type Placed } from '../../geometry/placed.js';
import { winsTie } from '../../math/ties.js';
import { ANGLE_NOISE, COPLANAR_ANGLE, QUANTUM } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { sortFew } from '../../spatial/sort.js';
import { closestBoundary, type EdgePoint } from '../closest-points.js';
import type { Colliders } from '../colliders.js';
import type { MinTranslation } from '../min-translation.js';
import { contactAt, type SurfacePoint } from './edge.js';
import { type ContactFace, exposedFaces } from './exposed.js';
import { type ContactManifold, locatorOf, manifoldsAt } from './manifold.js';
import { gentlestFace } from './stopping-face.js';

/** Whether stretches along a face go on from a point both ways, so that it ends none. */
function isMidway(point: Vec2, normal: Vec2, fellows: ContactManifold[]): boolean {
  const along = fellows.filter(
    ({ isCorner, tightest }) =>
      !isCorner && Math.abs(tightest.nx - normal.x) + Math.abs(tightest.ny - normal.y) <= COPLANAR_ANGLE,
  );
  return (
    along.some(({ segment }) => point.distanceTo(segment.start) > QUANTUM) &&
    along.some(({ segment }) => point.distanceTo(segment.end) > QUANTUM)
  );
}

/** A point of an exposed face. */
interface Touch {
  readonly contact: ContactFace;
  readonly point: Vec2;
  readonly normal: Vec2;
}

/** Where the subject, moved by (x, y), touches the colliders, by collider and then by x and y. A shared stretch gives its two ends. */
function touchesAt(subject: Placed, colliders: Colliders, x: number, y: number): Touch[] {
  const all = manifoldsAt(subject, colliders, x, y);
  const touches = all.length === 1 && all[0].faces.length === 1 ? touchesOfLoneFace(all) : touchesAmong(all);
  const idOf = ({ contact }: Touch): number => contact.manifold.obstacle.id;
  return sortFew(touches, (a, b) => idOf(a) - idOf(b) || a.point.x - b.point.x || a.point.y - b.point.y);
}

/** Nothing can repeat or continue the stretch of the only face that is touched. */
function touchesOfLoneFace(manifolds: ContactManifold[]): Touch[] {
  const [contact] = exposedFaces(manifolds);
  if (!contact) return [];
  const normal = new Vec2(contact.face.nx, contact.face.ny);
  return endsOf(contact.manifold).map((point) => ({ contact, point, normal }));
}

function endsOf({ segment: { start, end } }: ContactManifold): Vec2[] {
  return start.equals(end) ? [start] : [start, end];
}

function touchesAmong(all: ContactManifold[]): Touch[] {
  const facesOf = new Map<ContactManifold, ContactFace[]>();
  for (const exposed of exposedFaces(all))
    facesOf.set(exposed.manifold, [...(facesOf.get(exposed.manifold) ?? []), exposed]);
  const manifolds = [...facesOf.keys()];
  const around = locatorOf(manifolds);
  const reported = new Map<ContactManifold, Touch[]>();

  // Edges come first: a corner adds nothing where an edge of the same collider is touched.
  for (const manifold of manifolds.toSorted((a, b) => +a.isCorner - +b.isCorner)) {
    const own: Touch[] = [];
    reported.set(manifold, own);
    for (const point of endsOf(manifold)) {
      const fellows = around(manifold).filter(
        (other) => other.obstacle.id === manifold.obstacle.id && other.reaches(point),
      );
      if (manifold.isCorner && !fellows.every(({ isCorner }) => isCorner)) continue;
      const contact = gentlestFace(
        (manifold.isCorner ? fellows : [manifold]).flatMap((one) => facesOf.get(one) ?? []),
        0,
        0,
      );
      if (!contact) continue;
      const normal = new Vec2(contact.face.nx, contact.face.ny);
      const isRepeat = (touch: Touch): boolean =>
        touch.point.distanceTo(point) <= QUANTUM && touch.normal.equals(normal);
      if (!isMidway(point, normal, fellows) && !fellows.some((other) => reported.get(other)?.some(isRepeat)))
        own.push({ contact, point, normal });
    }
  }
  return [...reported.values()].flat();
}

/** Those points, each with its edge. A collider that only reaches the surface with a corner, between its neighbours' edges, has none there. */
export function contactsAt(subject: Placed, colliders: Colliders, x: number, y: number): SurfacePoint[] {
  return touchesAt(subject, colliders, x, y).flatMap(({ contact, point }) => {
    const found = contactAt(contact, point, colliders);
    return found.id === contact.manifold.obstacle.id ? found : [];
  });
}

/** The nearest point of the colliders, as a contact. */
export function closestContact(subject: Placed, colliders: Colliders): SurfacePoint | null {
  const closest = closestBoundary(subject, colliders);
  if (!closest) return null;
  const { collider, id, index, point, nx, ny } = closest;
  return { collider, id, index, point, normal: new Vec2(-nx, -ny) };
}

/** Of the contacts that the subject has after its way out, the one that faces that way most. */
export function contactOfExit(
  subject: Placed,
  colliders: Colliders,
  { normal, vector }: Omit<MinTranslation, 'depth'>,
): EdgePoint | null {
  const facesMore = (a: Vec2, b: Vec2): boolean => {
    const lead = a.dot(normal) - b.dot(normal);
    return Math.abs(lead) > ANGLE_NOISE ? lead > 0 : winsTie(a.x, a.y, b.x, b.y);
  };
  let touch: Touch | undefined;
  for (const other of touchesAt(subject, colliders, vector.x, vector.y))
    if (!touch || facesMore(other.normal, touch.normal)) touch = other;
  return touch
    ? contactAt(touch.contact, touch.point, colliders)
    : closestBoundary(movedBy(subject, vector.x, vector.y), colliders);
}

// The points at which a subject touches some colliders.
import { movedBy, type Placed } from '../../geometry/placed.js';
import { COPLANAR_ANGLE, QUANTUM } from '../../math/tolerance.js';
import { Vec2 } from '../../math/vec2.js';
import { closestBoundary, type EdgePoint } from '../closest-points.js';
import { type Colliders, only } from '../colliders.js';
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
  const facesOf = new Map<ContactManifold, ContactFace[]>();
  for (const exposed of exposedFaces(all))
    facesOf.set(exposed.manifold, [...(facesOf.get(exposed.manifold) ?? []), exposed]);
  const manifolds = [...facesOf.keys()];
  const around = locatorOf(manifolds);
  const reported = new Map<ContactManifold, Touch[]>();

  // Edges come first: a corner adds nothing where an edge of the same collider is touched.
  for (const manifold of manifolds.toSorted((a, b) => +a.isCorner - +b.isCorner)) {
    const { start, end } = manifold.segment;
    const own: Touch[] = [];
    reported.set(manifold, own);
    for (const point of start.equals(end) ? [start] : [start, end]) {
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
  const idOf = ({ contact }: Touch): number => contact.manifold.obstacle.id;
  return [...reported.values()]
    .flat()
    .sort((a, b) => idOf(a) - idOf(b) || a.point.x - b.point.x || a.point.y - b.point.y);
}

/** Those points, each with an edge of the very collider that is touched there. */
export function contactsAt(subject: Placed, colliders: Colliders, x: number, y: number): SurfacePoint[] {
  return touchesAt(subject, colliders, x, y).map(({ contact, point }) => {
    const { collider, id } = contact.manifold.obstacle;
    const found = contactAt(contact, point, colliders);
    return found.id === id ? found : contactAt(contact, point, only(collider, id));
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
  const touch = touchesAt(subject, colliders, vector.x, vector.y)
    .sort((a, b) => b.normal.dot(normal) - a.normal.dot(normal))
    .at(0);
  return touch
    ? contactAt(touch.contact, touch.point, colliders)
    : closestBoundary(movedBy(subject, vector.x, vector.y), colliders);
}

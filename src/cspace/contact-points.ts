import type { Placed } from '../geometry/placed.js';
import type { Box } from '../math/bounds.js';
import { CONTACT_RADIUS, COPLANAR_ANGLE, QUANTUM } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { Bvh } from '../spatial/bvh.js';
import { closestBoundary } from './closest-points.js';
import { gentlestFace } from './contact-face.js';
import { type ContactManifold, manifoldsAt } from './manifold.js';
import type { Member, Colliders } from './colliders.js';

export interface MemberContact extends Member {
  readonly point: Vec2;
  readonly normal: Vec2;
}

/** Up to this many manifolds, comparing all with all beats an index. */
const FEW_MANIFOLDS = 32;

function boxAround({ segment: { start, end } }: ContactManifold): Box {
  return {
    minX: Math.min(start.x, end.x) - CONTACT_RADIUS,
    minY: Math.min(start.y, end.y) - CONTACT_RADIUS,
    maxX: Math.max(start.x, end.x) + CONTACT_RADIUS,
    maxY: Math.max(start.y, end.y) + CONTACT_RADIUS,
  };
}

/** Makes a function that lists the manifolds at a point. */
function locator(manifolds: ContactManifold[]): (point: Vec2) => ContactManifold[] {
  const tree = manifolds.length > FEW_MANIFOLDS ? Bvh.of(manifolds.map(boxAround)) : null;
  return (point) => {
    const near = tree?.holding(point).map((i) => manifolds[i]) ?? manifolds;
    return near.filter((manifold) => manifold.reaches(point));
  };
}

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

/** Where the subject, moved by (x, y), touches the colliders. A shared stretch gives its two ends. */
export function contactsAt(subject: Placed, colliders: Colliders, x: number, y: number): MemberContact[] {
  const all = manifoldsAt(subject, colliders, x, y);
  // What eclipses an arc lies beside its point, not on it.
  const manifolds = all.filter(
    (manifold) => manifold.tightest.radius <= 0 || manifold.exposes(manifold.tightest, all),
  );
  const manifoldsOn = locator(manifolds);
  const reported = new Map<ContactManifold, MemberContact[]>();

  // Edges come first: a corner adds nothing where an edge of the same collider is touched.
  for (const manifold of manifolds.toSorted((a, b) => +a.isCorner - +b.isCorner)) {
    const { collider, id } = manifold.obstacle;
    const { start, end } = manifold.segment;
    const own: MemberContact[] = [];
    reported.set(manifold, own);
    for (const point of start.equals(end) ? [start] : [start, end]) {
      const here = manifoldsOn(point);
      const fellows = here.filter((other) => other.obstacle.id === id);
      const isOnEdge = (other: ContactManifold): boolean =>
        !other.isCorner && other.exposes(other.tightest, here);
      const face = manifold.isCorner
        ? !fellows.some(isOnEdge) && gentlestFace(fellows, here, 0, 0)?.face
        : isOnEdge(manifold) && manifold.tightest;
      if (!face) continue;
      const normal = new Vec2(face.nx, face.ny);
      if (isMidway(point, normal, fellows)) continue;
      const earlier = fellows.flatMap((other) => reported.get(other) ?? []);
      if (
        earlier.some((contact) => contact.point.distanceTo(point) <= QUANTUM && contact.normal.equals(normal))
      )
        continue;
      own.push({ collider, id, point, normal });
    }
  }
  return [...reported.values()]
    .flat()
    .sort((a, b) => a.id - b.id || a.point.x - b.point.x || a.point.y - b.point.y);
}

/** The nearest point of the colliders, as a contact. */
export function closestContact(subject: Placed, colliders: Colliders): MemberContact | null {
  const closest = closestBoundary(subject, colliders);
  return (
    closest && {
      collider: closest.collider,
      id: closest.id,
      point: closest.point,
      normal: new Vec2(-closest.nx, -closest.ny),
    }
  );
}

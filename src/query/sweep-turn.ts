import { type Colliders, compareMembers, only } from '../cspace/colliders.js';
import { contactAt, type SurfacePoint } from '../cspace/contact/edge.js';
import { type ContactFace, exposedFaces } from '../cspace/contact/exposed.js';
import { manifoldsAt } from '../cspace/contact/manifold.js';
import { closestContact } from '../cspace/contact/points.js';
import { gentlestFace } from '../cspace/contact/stopping-face.js';
import { type Impact, impactAt, impactFromInside } from '../cspace/impact.js';
import { minTranslation } from '../cspace/min-translation.js';
import { type PairVisitor, traversePieces, visitorAt } from '../cspace/pairs.js';
import { PiecePair } from '../cspace/piece-pair.js';
import { angleToBoxOf } from '../cspace/turn-bound.js';
import { angleOfImpact, type Turn } from '../cspace/turn.js';
import { convexPiecesOf, type Placed, pointAt, reachFrom, turnedAbout } from '../geometry/placed.js';
import { ANGLE_NOISE } from '../math/tolerance.js';
import type { Vec2 } from '../math/vec2.js';

/** A pair that a turn brings into contact. `angle` is how far the subject gets, and never negative. */
interface TurnedPair {
  readonly pair: PiecePair;
  readonly angle: number;
}

/** The first pair that the subject, which is clear, turns into. */
export function firstPairOfTurn(
  subject: Placed,
  colliders: Colliders,
  turn: Turn,
  radians: number,
): TurnedPair | null {
  // After a whole turn nothing is new.
  const limit = Math.min(Math.abs(radians), 2 * Math.PI);
  let first: TurnedPair | null = null;
  const offer = (pair: PiecePair): number => {
    const angle = angleOfImpact(pair, turn, limit);
    if (
      angle < (first?.angle ?? Infinity) ||
      (angle === first?.angle && compareMembers(pair, first.pair) < 0)
    )
      first = { pair, angle };
    return first?.angle ?? limit;
  };
  // The wall of a round arena is paired with the corners of the subject's hull, and not with its convex pieces.
  const others = new Map<number, Placed>();
  const reach = reachFrom(subject, turn.pivot);
  let earliest = limit;
  for (const { part, piece } of convexPiecesOf(subject)) {
    const visitor: PairVisitor = {
      x: 0,
      y: 0,
      reach,
      limit: earliest,
      takesAnyOrder: true,
      lowerBound: angleToBoxOf(part, piece, turn),
      visit({ collider, colliderPiece, id }) {
        if (colliderPiece.kind === 'hollow') others.set(id, collider);
        else this.limit = earliest = offer(new PiecePair(part, piece, collider, colliderPiece, id));
      },
    };
    traversePieces(pointAt(turn.pivot.x, turn.pivot.y), colliders, visitor);
  }
  for (const [id, collider] of others) {
    // No corner goes further than its arc is long, or than across its circle.
    const visitor = visitorAt(0, 0, reach * Math.min(limit, 2), offer);
    traversePieces(subject, only(collider, id), visitor);
  }
  return first;
}

/** Of all that a turning subject touches, the point that runs into its face fastest. */
function leadingContact(
  subject: Placed,
  colliders: Colliders,
  { pivot, sense }: Turn,
  id: number,
): SurfacePoint | null {
  const manifolds = manifoldsAt(subject, colliders, 0, 0);
  const exposed = exposedFaces(manifolds);
  let [best, mostSpeed]: [[ContactFace, Vec2] | null, number] = [null, -Infinity];
  for (const manifold of manifolds) {
    const own = exposed.filter((contact) => contact.manifold === manifold);
    for (const point of [manifold.segment.start, manifold.segment.end]) {
      const velocity = point.subtract(pivot).perpendicular().scale(sense);
      const { x, y } = velocity.normalize();
      const met = manifold.blocks(x, y, ANGLE_NOISE) ? gentlestFace(own, x, y) : null;
      // Where it comes in along a tangent, nothing has any speed yet, and the pair that was found stands in.
      const contact = met ?? (manifold.obstacle.id === id ? { manifold, face: manifold.tightest } : null);
      const speed = met ? -velocity.dot([met.face.nx, met.face.ny]) : 0;
      if (contact && speed > mostSpeed) [best, mostSpeed] = [[contact, point], speed];
    }
  }
  return best && contactAt(...best, colliders);
}

/** The first thing that the subject meets as it turns about a pivot. The impact's `angle` has the sign of `radians`. */
export function sweepTurn(
  subject: Placed,
  colliders: Colliders,
  radians: number,
  pivot: Vec2,
): (Impact & { readonly angle: number }) | null {
  const way = minTranslation(subject, colliders);
  if (way) return { ...impactFromInside(subject, colliders, way), angle: 0 };
  const turn = { pivot, sense: Math.sign(radians) };
  const first = radians === 0 ? null : firstPairOfTurn(subject, colliders, turn, radians);
  if (!first) return null;

  const angle = turn.sense * first.angle + 0;
  const turned = turnedAbout(subject, angle, pivot);
  const contact =
    leadingContact(turned, colliders, turn, first.pair.id) ??
    closestContact(turned, only(first.pair.collider, first.pair.id));
  return contact && { ...impactAt(first.angle / Math.abs(radians), contact), angle };
}

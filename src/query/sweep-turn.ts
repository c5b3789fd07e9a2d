import { gentlestFace } from '../cspace/contact-face.js';
import { closestContact, type MemberContact } from '../cspace/contact-points.js';
import { edgeOfContact } from '../cspace/edges.js';
import { type Impact, impactFromInside } from '../cspace/impact.js';
import { manifoldsAt } from '../cspace/manifold.js';
import { minTranslation } from '../cspace/min-translation.js';
import type { PiecePair } from '../cspace/obstacle.js';
import { traversePieces, visitorAt } from '../cspace/pairs.js';
import { only, type Colliders } from '../cspace/colliders.js';
import { angleOfImpact, type Turn } from '../cspace/turn.js';
import type { ConvexPiece } from '../geometry/convex-piece.js';
import { Figure } from '../geometry/figure.js';
import { isRoundArena, type Placed, placed, turnedAbout } from '../geometry/placed.js';
import { boxOfRing, pairsOf, type Ring } from '../geometry/ring.js';
import { cosSin } from '../math/portable.js';
import { ANGLE_NOISE, QUANTUM } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';

/** The box of a turning piece is made of poses this far apart, in radians. */
const POSE_ANGLE = Math.PI / 8;
/** Between two such poses, a point leaves their chord by less than this share of its distance from the pivot. */
const POSE_SAG = 0.02;

/** A box that holds a piece of the subject all through a turn. */
function sweptBox(subject: Placed, piece: ConvexPiece, { pivot, sense }: Turn, angle: number): Placed {
  const arms = pairsOf(piece.toRing()).map(([x, y]) =>
    new Vec2(x + subject.offsetX, y + subject.offsetY).subtract(pivot),
  );
  const count = Math.ceil(angle / POSE_ANGLE) || 1;
  const points: Ring = [];
  for (let pose = 0; pose <= count; pose++) {
    const { cos, sin } = cosSin((sense * angle * pose) / count);
    for (const { x, y } of arms) points.push(cos * x - sin * y, sin * x + cos * y);
  }
  const { minX, minY, maxX, maxY } = boxOfRing(points);
  const margin = subject.figure.radius + POSE_SAG * arms.reduce((most, arm) => Math.max(most, arm.length), 0);
  return placed(Figure.box(maxX - minX, maxY - minY).withRadius(margin), pivot.x + minX, pivot.y + minY);
}

/** The first pair that the subject, which is clear, turns into. `angle` is how far it gets, and never negative. */
export function firstPairOfTurn(
  subject: Placed,
  colliders: Colliders,
  turn: Turn,
  radians: number,
): (PiecePair & { readonly angle: number }) | null {
  // After a whole turn nothing is new.
  const limit = Math.min(Math.abs(radians), 2 * Math.PI);
  let first: (PiecePair & { readonly angle: number }) | null = null;
  const offer = (pair: PiecePair): void => {
    const angle = angleOfImpact(subject, pair, turn, limit);
    if (angle < (first?.angle ?? Infinity)) first = { ...pair, angle };
  };
  const arenas = new Map<number, Placed>();
  for (const subjectPiece of subject.figure.pieces(false).pieces) {
    const visitor = visitorAt(0, 0, QUANTUM, (_, colliderPiece, collider, id) => {
      if (isRoundArena(collider)) arenas.set(id, collider);
      else offer({ subjectPiece, colliderPiece, collider, id });
    });
    traversePieces(sweptBox(subject, subjectPiece, turn, limit), colliders, visitor);
  }
  for (const [id, collider] of arenas)
    for (const subjectPiece of subject.figure.corners.pieces)
      offer({ subjectPiece, colliderPiece: collider.figure, collider, id });
  return first;
}

/** Of all that a turning subject touches, the point that runs into its face fastest. */
function leadingContact(
  subject: Placed,
  colliders: Colliders,
  { pivot, sense }: Turn,
  id: number,
): MemberContact | null {
  const manifolds = manifoldsAt(subject, colliders, 0, 0);
  let [best, mostSpeed]: [MemberContact | null, number] = [null, -Infinity];
  for (const manifold of manifolds) {
    for (const point of [manifold.segment.start, manifold.segment.end]) {
      const velocity = point.subtract(pivot).perpendicular().scale(sense);
      const { x, y } = velocity.normalize();
      const met = manifold.blocks(x, y, ANGLE_NOISE)
        ? gentlestFace([manifold], manifolds, x, y)?.face
        : undefined;
      // Where it comes in along a tangent, nothing has any speed yet, and the pair that was found stands in.
      const face = met ?? (manifold.obstacle.id === id ? manifold.tightest : null);
      const speed = met ? -velocity.dot([met.nx, met.ny]) : 0;
      if (!face || speed <= mostSpeed) continue;
      mostSpeed = speed;
      best = {
        collider: manifold.obstacle.collider,
        id: manifold.obstacle.id,
        point,
        normal: new Vec2(face.nx, face.ny),
      };
    }
  }
  return best;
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
    leadingContact(turned, colliders, turn, first.id) ??
    closestContact(turned, only(first.collider, first.id));
  if (!contact) return null;
  const edge = edgeOfContact(contact, only(contact.collider, contact.id), colliders);
  return {
    time: first.angle / Math.abs(radians),
    angle,
    point: contact.point,
    normal: contact.normal,
    edge,
    startsInside: false,
  };
}

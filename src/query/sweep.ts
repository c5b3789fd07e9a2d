import { stoppingFace } from '../cspace/contact-face.js';
import { edgeOfContact, edgeOfLoneContact } from '../cspace/edges.js';
import { type Impact, impactFromInside } from '../cspace/impact.js';
import { type ContactManifold, manifoldsAmong } from '../cspace/manifold.js';
import { minTranslation } from '../cspace/min-translation.js';
import type { CSpaceObstacle } from '../cspace/obstacle.js';
import { obstacleOf } from '../cspace/obstacles.js';
import { type PairVisitor, passesBeside, traversePieces } from '../cspace/pairs.js';
import { allOf, only, type Colliders } from '../cspace/colliders.js';
import type { ConvexPiece } from '../geometry/convex-piece.js';
import type { Placed } from '../geometry/placed.js';
import { finite } from '../math/input.js';
import { PARALLEL_ANGLE, QUANTUM, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { Path } from '../spatial/traverse-path.js';

/** One front-to-back pass, which keeps every obstacle that the subject comes within the quantum of before it is stopped. */
class SweepCast extends Path implements PairVisitor {
  readonly obstacles: CSpaceObstacle[] = [];
  startsInside = false;
  private readonly subject: Placed;

  constructor(subject: Placed, delta: Vec2) {
    super(0, 0, delta.x, delta.y, QUANTUM, 1);
    this.subject = subject;
  }

  visit(subjectPiece: ConvexPiece, colliderPiece: ConvexPiece, collider: Placed, id: number): void {
    if (passesBeside(this, this.subject, subjectPiece, collider, colliderPiece)) return;
    const obstacle = obstacleOf(this.subject, subjectPiece, colliderPiece, collider, id);
    const time = this.timeTo(obstacle, 1);
    this.obstacles.push(obstacle);
    this.startsInside ||= time === 0 && obstacle.depthAt(0, 0) >= TOUCH_DISTANCE;
    this.limit = this.startsInside ? -Infinity : Math.min(this.limit, time);
  }

  timeTo(obstacle: CSpaceObstacle, horizon: number): number {
    return obstacle.entryTime(0, 0, this.dx, this.dy, TOUCH_DISTANCE, horizon);
  }
}

/** The first thing that the subject meets as it moves by `delta`. */
export function sweep(subject: Placed, colliders: Colliders, delta: Vec2): Impact | null {
  finite(delta.length, 'The length of delta');
  const cast = new SweepCast(subject, delta);
  traversePieces(subject, colliders, cast);
  const way = cast.startsInside ? minTranslation(subject, colliders) : null;
  if (way) return impactFromInside(subject, colliders, way);
  const time = Math.max(0, cast.limit);
  if (time === 1) return null;

  const manifolds = manifoldsAmong(subject, cast.obstacles, time * delta.x, time * delta.y);
  return plainImpact(manifolds, time) ?? carefulImpact(manifolds, time, cast);
}

/** The usual case: one face of one piece is touched, so there is no seam to rule out and nothing to choose. */
function plainImpact(manifolds: ContactManifold[], time: number): Impact | null {
  if (manifolds.length > 1 || manifolds[0].faces.length > 1) return null;
  const { obstacle, tightest, point } = manifolds[0];
  const normal = new Vec2(tightest.nx, tightest.ny);
  const edge = edgeOfLoneContact(obstacle, point, normal);
  return edge && { time, point, normal, edge, startsInside: false };
}

function carefulImpact(manifolds: ContactManifold[], time: number, cast: SweepCast): Impact {
  const { x: dx, y: dy } = new Vec2(cast.dx, cast.dy).normalize();
  const timeOf = ({ obstacle }: ContactManifold): number => cast.timeTo(obstacle, 1 + QUANTUM);
  // A face that is only grazed must not stand in for the one that stops the move.
  const blockers = manifolds.filter(
    (manifold) => manifold.blocks(dx, dy, PARALLEL_ANGLE) && timeOf(manifold) < Infinity,
  );
  // Along the tangent of an arc, no face stands against the move yet.
  if (blockers.length === 0) blockers.push(manifolds.reduce((a, b) => (timeOf(b) < timeOf(a) ? b : a)));
  const { manifold, face } = stoppingFace(blockers, manifolds, dx, dy);
  const { collider, id } = manifold.obstacle;
  const { point } = manifold;
  const normal = new Vec2(face.nx, face.ny);
  // A neighbour that hides an edge at the contact is touched too.
  const touched = allOf(manifolds.map(({ obstacle }) => only(obstacle.collider, obstacle.id)));
  const edge = edgeOfContact({ collider, id, point, normal }, only(collider, id), touched);
  return { time, point, normal, edge, startsInside: false };
}

import { type Colliders, only } from '../cspace/colliders.js';
import { contactAt } from '../cspace/contact/edge.js';
import { type ContactFace, exposedFaces } from '../cspace/contact/exposed.js';
import { type ContactManifold, manifoldsAmong } from '../cspace/contact/manifold.js';
import { stoppingFace } from '../cspace/contact/stopping-face.js';
import { FastCast } from '../cspace/fast-path/cast.js';
import { fastImpactFromInside } from '../cspace/fast-path/facing.js';
import { type Impact, impactAt, impactFromInside } from '../cspace/impact.js';
import { minTranslation } from '../cspace/min-translation.js';
import { obstacleOf } from '../cspace/obstacle/obstacle-of.js';
import type { CSpaceObstacle } from '../cspace/obstacle/obstacle.js';
import { type PairVisitor, traversePieces } from '../cspace/pairs.js';
import type { PiecePair } from '../cspace/piece-pair.js';
import type { Placed } from '../geometry/placed.js';
import { PARALLEL_ANGLE, QUANTUM, TOUCH_DISTANCE } from '../math/tolerance.js';
import { Vec2 } from '../math/vec2.js';
import { Path } from '../spatial/traverse-path.js';

/** One front-to-back pass, which keeps every obstacle that the subject comes within the quantum of before it is stopped. */
class SweepCast extends Path implements PairVisitor {
  readonly obstacles: CSpaceObstacle[] = [];
  startsInside = false;

  constructor(delta: Vec2) {
    super(0, 0, delta.x, delta.y, QUANTUM, 1);
  }

  visit(pair: PiecePair): void {
    const obstacle = obstacleOf(pair);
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
  const { impact } = FastCast.run('sweep', subject, colliders, delta, 1);
  return impact === undefined ? generalSweep(subject, colliders, delta) : impact;
}

/** Likewise for one collider. */
export function sweepAgainst(subject: Placed, collider: Placed, delta: Vec2): Impact | null {
  return fastImpactFromInside(subject, collider) ?? sweep(subject, only(collider), delta);
}

/** Gives the same answer as `sweep`, but never takes the fast path. */
export function generalSweep(subject: Placed, colliders: Colliders, delta: Vec2): Impact | null {
  const cast = new SweepCast(delta);
  traversePieces(subject, colliders, cast);
  const way = cast.startsInside ? minTranslation(subject, colliders) : null;
  if (way) return impactFromInside(subject, colliders, way);
  const time = Math.max(0, cast.limit);
  if (time === 1) return null;

  const manifolds = manifoldsAmong(cast.obstacles, time * delta.x, time * delta.y);
  const contact = stoppingContact(manifolds, cast);
  return impactAt(time, contactAt(contact, contact.manifold.point, colliders));
}

function stoppingContact(manifolds: ContactManifold[], cast: SweepCast): ContactFace {
  const { x: dx, y: dy } = new Vec2(cast.dx, cast.dy).normalize();
  const timeOf = ({ obstacle }: ContactManifold): number => cast.timeTo(obstacle, 1 + QUANTUM);
  // A face that is only grazed must not stand in for the one that stops the move.
  const blockers = manifolds.filter(
    (manifold) => manifold.blocks(dx, dy, PARALLEL_ANGLE) && timeOf(manifold) < Infinity,
  );
  // Along the tangent of an arc, no face stands against the move yet.
  if (blockers.length === 0) blockers.push(manifolds.reduce((a, b) => (timeOf(b) < timeOf(a) ? b : a)));
  return stoppingFace(blockers, exposedFaces(manifolds), dx, dy);
}

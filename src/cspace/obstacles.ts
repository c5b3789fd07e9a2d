import type { ConvexPiece } from '../geometry/convex-piece.js';
import { isRoundArena, type Placed } from '../geometry/placed.js';
import { depthBehind } from './core.js';
import { type DepthCutoff, halfPlaneSide, minkowskiSides } from './minkowski.js';
import { CSpaceObstacle } from './obstacle.js';
import { HollowObstacle, RoundObstacle } from './round-obstacle.js';

/** The obstacle of a pair of pieces, or `null` if it plainly misses the cutoff. */
export function obstacleBeyond(
  subject: Placed,
  subjectPiece: ConvexPiece,
  colliderPiece: ConvexPiece,
  collider: Placed,
  id: number,
  cutoff: DepthCutoff | null,
): CSpaceObstacle | null {
  if (colliderPiece.kind !== 'polygon') {
    const sides =
      colliderPiece.kind === 'plane' ? [] : halfPlaneSide(subject, subjectPiece, colliderPiece, collider);
    const misses = cutoff && sides.length > 0 && depthBehind(sides, 0, cutoff.x, cutoff.y) <= cutoff.depth;
    return misses ? null : new CSpaceObstacle(sides, subjectPiece, colliderPiece, collider, id);
  }
  const isHollow = isRoundArena(collider);
  const sides = minkowskiSides(subject, subjectPiece, colliderPiece, collider, isHollow ? null : cutoff);
  if (!sides) return null;
  if (isHollow)
    return new HollowObstacle(sides, collider.figure.radius - subject.figure.radius, {
      subjectPiece,
      colliderPiece,
      collider,
      id,
    });
  const radius = subject.figure.radius + collider.figure.radius;
  return radius === 0
    ? new CSpaceObstacle(sides, subjectPiece, colliderPiece, collider, id)
    : new RoundObstacle(sides, radius, { subjectPiece, colliderPiece, collider, id });
}

/** The obstacle of a pair of pieces. */
export function obstacleOf(
  subject: Placed,
  subjectPiece: ConvexPiece,
  colliderPiece: ConvexPiece,
  collider: Placed,
  id: number,
): CSpaceObstacle {
  // Only a cutoff can turn a pair down.
  return obstacleBeyond(subject, subjectPiece, colliderPiece, collider, id, null) as CSpaceObstacle;
}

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
  solidPiece: ConvexPiece,
  solid: Placed,
  id: number,
  cutoff: DepthCutoff | null,
): CSpaceObstacle | null {
  if (solidPiece.kind !== 'polygon') {
    const sides = solidPiece.kind === 'plane' ? [] : halfPlaneSide(subject, subjectPiece, solidPiece, solid);
    const misses = cutoff && sides.length > 0 && depthBehind(sides, 0, cutoff.x, cutoff.y) <= cutoff.depth;
    return misses ? null : new CSpaceObstacle(sides, subjectPiece, solidPiece, solid, id);
  }
  const isHollow = isRoundArena(solid);
  const sides = minkowskiSides(subject, subjectPiece, solidPiece, solid, isHollow ? null : cutoff);
  if (!sides) return null;
  if (isHollow)
    return new HollowObstacle(sides, solid.figure.radius - subject.figure.radius, {
      subjectPiece,
      solidPiece,
      solid,
      id,
    });
  const radius = subject.figure.radius + solid.figure.radius;
  return radius === 0
    ? new CSpaceObstacle(sides, subjectPiece, solidPiece, solid, id)
    : new RoundObstacle(sides, radius, { subjectPiece, solidPiece, solid, id });
}

/** The obstacle of a pair of pieces. */
export function obstacleOf(
  subject: Placed,
  subjectPiece: ConvexPiece,
  solidPiece: ConvexPiece,
  solid: Placed,
  id: number,
): CSpaceObstacle {
  // Only a cutoff can turn a pair down.
  return obstacleBeyond(subject, subjectPiece, solidPiece, solid, id, null) as CSpaceObstacle;
}

import type { ConvexPiece } from '../../geometry/convex-piece.js';
import type { Placed } from '../../geometry/placed.js';
import { FlatObstacle } from './flat.js';
import { depthBehind } from './grown-polygon.js';
import { HollowObstacle } from './hollow.js';
import { type DepthCutoff, halfPlaneSide, minkowskiSides } from './minkowski.js';
import type { CSpaceObstacle } from './obstacle.js';
import { RoundObstacle } from './round.js';

/** The obstacle of a pair of pieces, or `null` if it plainly misses the cutoff. */
export function obstacleBeyond(
  subject: Placed,
  subjectPiece: ConvexPiece,
  colliderPiece: ConvexPiece,
  collider: Placed,
  id: number,
  cutoff: DepthCutoff | null,
): CSpaceObstacle | null {
  const { kind } = colliderPiece;
  if (kind === 'plane' || kind === 'half-plane') {
    const sides = kind === 'plane' ? [] : halfPlaneSide(subject, subjectPiece, colliderPiece, collider);
    const misses = cutoff && sides.length > 0 && depthBehind(sides, 0, cutoff.x, cutoff.y) <= cutoff.depth;
    return misses ? null : new FlatObstacle(sides, subjectPiece, colliderPiece, collider, id);
  }
  const sides = minkowskiSides(
    subject,
    subjectPiece,
    colliderPiece,
    collider,
    kind === 'polygon' ? cutoff : null,
  );
  if (!sides) return null;
  const radius = subject.figure.radius + collider.figure.radius;
  if (radius === 0) return new FlatObstacle(sides, subjectPiece, colliderPiece, collider, id);
  const pair = { subjectPiece, colliderPiece, collider, id };
  return kind === 'polygon'
    ? new RoundObstacle(sides, radius, pair)
    : new HollowObstacle(sides, collider.figure.radius - subject.figure.radius, pair);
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

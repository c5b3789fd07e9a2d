import type { PiecePair } from '../piece-pair.js';
import { FlatObstacle } from './flat.js';
import { depthBehind } from './grown-polygon.js';
import { HollowObstacle } from './hollow.js';
import { type DepthCutoff, halfPlaneSide, minkowskiSides } from './minkowski.js';
import type { CSpaceObstacle } from './obstacle.js';
import { RoundObstacle } from './round.js';

/** The obstacle of a pair of pieces, or `null` if it plainly misses the cutoff. */
export function obstacleBeyond(pair: PiecePair, cutoff: DepthCutoff | null): CSpaceObstacle | null {
  const { kind } = pair.colliderPiece;
  if (kind === 'plane' || kind === 'half-plane') {
    const sides = kind === 'plane' ? [] : halfPlaneSide(pair);
    const misses = cutoff && sides.length > 0 && depthBehind(sides, 0, cutoff.x, cutoff.y) <= cutoff.depth;
    return misses ? null : new FlatObstacle(sides, pair);
  }
  const sides = minkowskiSides(pair, kind === 'polygon' ? cutoff : null);
  if (!sides) return null;
  if (kind === 'hollow') return new HollowObstacle(sides, pair);
  return pair.radii === 0 ? new FlatObstacle(sides, pair) : new RoundObstacle(sides, pair);
}

/** The obstacle of a pair of pieces. */
export function obstacleOf(pair: PiecePair): CSpaceObstacle {
  // Only a cutoff can turn a pair down.
  return obstacleBeyond(pair, null) as CSpaceObstacle;
}

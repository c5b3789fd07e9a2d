import { ContactManifold } from '../../cspace/contact/manifold.js';
import { obstacleOf } from '../../cspace/obstacle/obstacle-of.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { type Placed, POINT, pointAt } from '../../geometry/placed.js';
import { LINEAR_SLOP, QUANTUM, TOUCH_DISTANCE } from '../../math/tolerance.js';
import type { MoveContext } from './context.js';
import type { ObstacleCache } from './obstacle-cache.js';
import type { BoundaryPath } from './walker.js';

/** Whether a way runs on solid, as every way along a wall does. */
export function isOnSolid({
  location: { cache },
  manifold: { obstacle },
  face,
  span,
  to,
}: BoundaryPath): boolean {
  if (!cache.oneWays.includes(obstacle)) return true;
  if (face.radius === 0) return cache.spec.context.isSolidFace(obstacle.id, face);
  const { x, y } = span.curve.pointAt(to / 2);
  return holdingAt(cache, obstacle, x, y) !== null;
}

/** The manifold by which one of a cache's one-way obstacles holds a body that comes to (x, y) on its boundary, or `null`. */
export function holdingAt(
  { oneWays, spec }: ObstacleCache,
  obstacle: CSpaceObstacle,
  x: number,
  y: number,
): ContactManifold | null {
  return obstacle.depthAt(x, y) < TOUCH_DISTANCE
    ? manifoldFromFront(spec.subject, obstacle, x, y, oneWays, spec.context)
    : null;
}

/**
 * The manifold by which a piece of a one-way item holds the subject at (x, y) from the front, or `null`.
 * `floors` are the one-way obstacles around. The subject may be within some, and a face that lies
 * against one of those is a seam.
 */
export function manifoldFromFront(
  subject: Placed,
  obstacle: CSpaceObstacle,
  x: number,
  y: number,
  floors: readonly CSpaceObstacle[],
  context: MoveContext,
): ContactManifold | null {
  const manifolds = obstacle
    .conesAt(x, y, LINEAR_SLOP)
    .map((faces) => new ContactManifold(subject, obstacle, x, y, faces));
  const manifold = manifolds.find(({ faces }) =>
    faces.some((face) => context.isSolidFace(obstacle.id, face)),
  );
  if (!manifold) return null;
  const isSeam = floors.some(
    (other) =>
      other !== obstacle &&
      other.depthAt(x, y, LINEAR_SLOP) >= TOUCH_DISTANCE &&
      covers(other, manifold, context),
  );
  return isSeam ? null : manifold;
}

/** Whether a piece that the subject is within lies against a contact, and belongs to the same floor. */
function covers(
  { collider, colliderPiece, id }: CSpaceObstacle,
  manifold: ContactManifold,
  context: MoveContext,
): boolean {
  // The top of another item still holds, as a bridge does under a crate or a ladder. Its mere corner
  // does not, as that is where the tiles of a slope join.
  const isSameFloor =
    id === manifold.obstacle.id ||
    ((context.isDropping || isOnCorner(manifold)) && !context.world.traitsOf(id).isLadder);
  if (!isSameFloor) return false;
  const { x, y } = manifold.point;
  return obstacleOf(pointAt(x, y), POINT, colliderPiece, collider, id).depthAt(0, 0) > -QUANTUM;
}

/** Whether the subject touches the solid's piece on none of its sides. */
function isOnCorner({ obstacle, tightest }: ContactManifold): boolean {
  return !obstacle.featureOf(tightest).isSide;
}

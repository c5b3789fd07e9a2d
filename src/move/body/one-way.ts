// The one-way rule. A one-way item blocks a body that comes to one of its solid faces from the front, whether the body
// moves or turns, or the item moves. A body that is already inside the item passes on through.
import { only, where } from '../../cspace/colliders.js';
import { ContactManifold } from '../../cspace/contact/manifold.js';
import { closestContact, contactsAt } from '../../cspace/contact/points.js';
import { sideFacing } from '../../cspace/contact/segment.js';
import type { Face } from '../../cspace/obstacle/grown-polygon.js';
import { obstacleOf } from '../../cspace/obstacle/obstacle-of.js';
import type { CSpaceObstacle } from '../../cspace/obstacle/obstacle.js';
import { overlapsAny } from '../../cspace/overlap.js';
import { PiecePair } from '../../cspace/piece-pair.js';
import { POINT, pointAt } from '../../geometry/placed.js';
import { COPLANAR_ANGLE, LINEAR_SLOP, QUANTUM, TOEHOLD, TOUCH_DISTANCE } from '../../math/tolerance.js';
import { Vec2, type XY } from '../../math/vec2.js';
import { overlaps } from '../../query/overlaps.js';
import { sweepTurn } from '../../query/sweep-turn.js';
import type { Shape } from '../../shape/shape.js';
import type { MoveContext } from './context.js';
import type { ObstacleCache } from './obstacle-cache.js';
import type { BoundaryPath } from './walker.js';

/** What the rule depends on. The world must be of the same time as the pieces that are judged. */
export type OneWayContext = Pick<MoveContext, 'world' | 'slopes' | 'passesFloors' | 'isDropping'>;

/** Whether a face of a one-way item blocks a body that comes from its front. A body can drop only through items that face up. */
function isSolidFace(
  id: number,
  face: Pick<Face, 'nx' | 'ny'>,
  { world, slopes, passesFloors }: OneWayContext,
): boolean {
  const { facing } = world.traitsOf(id);
  if (!facing) return !passesFloors && slopes !== null && slopes.isFloor(face);
  const isDroppedThrough = passesFloors && slopes?.isFloor({ nx: facing.x, ny: facing.y });
  return !isDroppedThrough && face.nx * facing.x + face.ny * facing.y > COPLANAR_ANGLE;
}

/** Whether a path runs along a solid face. That is always so for a wall, but a one-way item has open sides. */
export function isOnSolid({
  location: { cache },
  manifold: { obstacle },
  face,
  span,
  to,
}: BoundaryPath): boolean {
  if (!cache.oneWays.includes(obstacle)) return true;
  if (face.radius === 0) return isSolidFace(obstacle.id, face, cache.spec.context);
  const { x, y } = span.curve.pointAt(to / 2);
  return holdingAt(cache, obstacle, x, y) !== null;
}

/** Whether a path runs along a side of a one-way item that is open to every body. */
export function isOnOpenSide({
  location: { cache, context },
  manifold: { obstacle },
  face,
}: BoundaryPath): boolean {
  return cache.oneWays.includes(obstacle) && !isSolidFace(obstacle.id, face, context);
}

/** The manifold by which one of a cache's one-way obstacles holds a body that comes to (x, y) on its boundary, or `null`. */
export function holdingAt(
  { oneWays, spec }: ObstacleCache,
  obstacle: CSpaceObstacle,
  x: number,
  y: number,
): ContactManifold | null {
  return obstacle.depthAt(x, y) < TOUCH_DISTANCE
    ? manifoldFromFront(obstacle, x, y, oneWays, spec.context)
    : null;
}

/**
 * The manifold by which a piece of a one-way item holds the subject at (x, y) from the front, or `null`.
 * `floors` are the one-way obstacles around. The subject may be within some, and a face that lies
 * against one of those is a seam.
 */
function manifoldFromFront(
  obstacle: CSpaceObstacle,
  x: number,
  y: number,
  floors: readonly CSpaceObstacle[],
  context: OneWayContext,
): ContactManifold | null {
  const manifolds = obstacle
    .conesAt(x, y, TOUCH_DISTANCE)
    .map((faces) => new ContactManifold(obstacle, x, y, faces));
  const manifold = manifolds.find(({ faces }) =>
    faces.some((face) => isSolidFace(obstacle.id, face, context)),
  );
  if (!manifold) return null;
  const isSeam = floors.some(
    (other) =>
      other !== obstacle &&
      other.depthAt(x, y, LINEAR_SLOP) >= TOUCH_DISTANCE &&
      (covers(other, manifold, context) || isThroughSameFloor(other, manifold)),
  );
  return isSeam ? null : manifold;
}

/**
 * Of some one-way items, those that block a turn, because the shape is in front of their solid side. That is judged where the
 * turn meets them, or else where the shape is nearest to them. The tiles of one floor are judged together.
 */
export function oneWaysBlockingTurn(
  shape: Shape,
  radians: number,
  pivot: Vec2,
  ids: readonly number[],
  context: MoveContext,
): number[] {
  const blocks = (floor: number[]): boolean => {
    const tiles = where(context.world, (id) => floor.includes(id));
    if (overlapsAny(shape, tiles)) return false;
    // The closest points of two shapes that touch are the same point, so only a contact has a direction there.
    const { normal } =
      sweepTurn(shape, tiles, radians, pivot) ??
      contactsAt(shape, tiles, 0, 0).at(0) ??
      closestContact(shape, tiles) ??
      {};
    return !!normal && isSolidFace(floor[0], { nx: normal.x, ny: normal.y }, context);
  };
  let floors: number[][] = [];
  for (const id of ids) {
    const joined = floors.filter((floor) => floor.some((other) => areSideBySide(id, other, context)));
    floors = [...floors.filter((floor) => !joined.includes(floor)), [id, ...joined.flat()]];
  }
  return floors.filter(blocks).flat();
}

/** Whether two one-way items touch and face the same way, and neither lies flat on the other's solid side. */
function areSideBySide(a: number, b: number, context: MoveContext): boolean {
  const { world } = context;
  const [facingA, facingB] = [a, b].map((id) => world.traitsOf(id).facing ?? Vec2.ZERO);
  const [shapeA, shapeB] = [world.shapeOf(a), world.shapeOf(b)];
  if (!facingA.equals(facingB) || overlaps(shapeA, shapeB)) return false;
  const contacts = contactsAt(shapeA, only(shapeB), 0, 0);
  const onSolidSide = contacts.filter(({ normal: { x, y } }) =>
    [1, -1].some((sign) => isSolidFace(a, { nx: sign * x, ny: sign * y }, context)),
  );
  // Two sides that lie flat on each other touch at two points. The tiles of a slope may join at a single corner.
  return contacts.length > 0 && onSolidSide.length < 2;
}

/** A piece of a moving one-way item as it stands before a substep and after it, and the body's move as that piece sees it. */
export interface Approach {
  readonly before: CSpaceObstacle;
  readonly after: CSpaceObstacle;
  readonly move: XY;
}

/** The approaches in which a subject meets the piece from its front. That is judged as they both stood before the substep. */
export function metFromFront(approaches: readonly Approach[], context: OneWayContext): Approach[] {
  const isMet = ({ before, move: { x, y } }: Approach, passed: CSpaceObstacle[]): boolean => {
    // Look where the subject enters the piece, or else where its move ends.
    const time = Math.min(1, before.entryTime(0, 0, x, y, 0, 1));
    return (
      before.depthAt(0, 0) < TOUCH_DISTANCE &&
      !!manifoldFromFront(before, time * x, time * y, passed, context)
    );
  };
  // Only a piece that the body is passing through can cover the face of another piece.
  const passed = approaches.filter((approach) => !isMet(approach, [])).map(({ before }) => before);
  return approaches.filter((approach) => isMet(approach, passed));
}

/** Whether a push after a substep would take the subject into a piece, and leave it just behind a solid face. */
export function isPushedInto({ before, after }: Approach, { x, y }: XY, context: OneWayContext): boolean {
  return (
    after.depthAt(x, y) >= TOUCH_DISTANCE &&
    Math.max(before.depthAt(0, 0), after.depthAt(0, 0)) < TOUCH_DISTANCE &&
    isSolidFace(after.id, after.nearestFaceAt(x, y), context)
  );
}

/** Whether a piece that the subject is within lies against a contact, and belongs to the same floor. */
function covers(
  { collider, colliderPiece, id }: CSpaceObstacle,
  manifold: ContactManifold,
  context: OneWayContext,
): boolean {
  // The top of another item still holds the body, as a bridge does under a crate or a ladder. A mere corner does not,
  // because the tiles of a slope join at their corners.
  const isSameFloor =
    id === manifold.obstacle.id ||
    ((context.isDropping || isOnCorner(manifold)) && !context.world.traitsOf(id).isLadder);
  if (!isSameFloor) return false;
  const { x, y } = manifold.point;
  return (
    obstacleOf(new PiecePair(pointAt(x, y), POINT, collider, colliderPiece, id)).depthAt(0, 0) > -QUANTUM
  );
}

/**
 * Whether the subject is well inside a piece that reaches exactly as far as a contact, along its normal. That piece is then another
 * tile of the same floor. So a car with one wheel through a floor is not held by its other wheel.
 */
function isThroughSameFloor(
  other: CSpaceObstacle,
  { x, y, tightest: { nx, ny }, point }: ContactManifold,
): boolean {
  const { start } = sideFacing(other.collider, other.colliderPiece, nx, ny);
  return Math.abs(start.subtract(point).dot([nx, ny])) <= QUANTUM && other.depthAt(x, y) >= TOEHOLD;
}

/** Whether the subject touches the solid's piece only at one of its corners. */
function isOnCorner({ obstacle, tightest, isCorner }: ContactManifold): boolean {
  return isCorner || !obstacle.featureOf(tightest).isSide;
}
